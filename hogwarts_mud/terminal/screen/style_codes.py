"""A character for each style, so that the styles of a text can be kept and compared as a string."""

from functools import cache

from hogwarts_mud.text.style import Style

STYLE_OF: dict[str, Style] = {}  # our own, so there are few


@cache
def code_of(style: Style) -> str:
    """The style's character, which is never NUL."""
    code = chr(len(STYLE_OF) + 1)
    STYLE_OF[code] = style
    return code
