"""What is known of a client's terminal, and turning styled text into what it can show."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.layout import text_width
from hogwarts_mud.text.style import PLAIN, Line, Style
from hogwarts_mud.visits.preferences import Preferences

LEAST_SCREEN = (80, 24)
_LARGEST = (300, 120)
ENVIRONMENT_NAMES = ("LC_ALL", "LC_CTYPE", "LANG", "NO_COLOR", "COLORTERM")
_RESET = "\x1b[0m"

# On the terminal's own background its own sixteen colours suit its theme, light or dark.
_BASIC = {"black": 0, "red": 1, "green": 2, "yellow": 3, "blue": 4, "magenta": 5, "cyan": 6}
_BASIC |= {"white": 7, "typed": 6, "stone": 7, "crimson": 1}
_BASIC |= dict.fromkeys(("night", "tile", "slate", "boards", "moss", "earth", "plum", "brick"), 0)
_RICH = {"black": 16, "red": 203, "green": 114, "yellow": 220, "blue": 75, "magenta": 177}
_RICH |= {"cyan": 80, "white": 255, "grey": 245, "typed": 80, "stone": 180, "crimson": 88}
_RICH |= {"night": 233, "tile": 238, "slate": 236, "boards": 17}
_RICH |= {"moss": 22, "earth": 58, "plum": 53, "brick": 52}

_ASCII = str.maketrans("─│╭╮╰╯═║╔╗╚╝·•▲■×✓≡»’‘“”–—", "-|++++=|####.*^#x!H>''\"\"--")
_ASCII |= str.maketrans("▁▂▃▄▅▆▇█", "__--==##")


@dataclass
class Terminal:
    kind: str
    environment: Mapping[str, str]
    columns: int = 0
    rows: int = 0
    edits_lines: bool = False  # it sends whole lines and shows them itself, as a MUD client does

    def __post_init__(self) -> None:
        self.resize(self.columns, self.rows)

    def resize(self, columns: int, rows: int) -> None:
        """Takes a new size. 0 is from a client that does not know its own."""
        self.size_known = columns > 0 and rows > 0
        self.columns = min(max(columns, 20), _LARGEST[0]) if columns else LEAST_SCREEN[0]
        self.rows = min(rows, _LARGEST[1])

    @property
    def dumb(self) -> bool:
        return self.kind in ("", "dumb", "unknown")

    @property
    def fits_a_screen(self) -> bool:
        big_enough = self.columns >= LEAST_SCREEN[0] and self.rows >= LEAST_SCREEN[1]
        return big_enough and self.size_known and not self.dumb

    @cached_property
    def rich(self) -> bool:
        named = any(
            word in self.kind for word in ("256", "direct", "kitty", "alacritty", "ghostty")
        )
        return named or bool(self.environment.get("COLORTERM"))

    def preferences(self) -> Preferences:
        old = self.dumb or self.kind.startswith("vt")
        colour = not (
            old or self.kind.endswith(("-m", "-mono")) or self.environment.get("NO_COLOR")
        )
        unicode = wants_unicode(self.environment, otherwise=not old)
        if self.edits_lines:
            return Preferences("screen", colour, unicode, can_show="pictures")
        return Preferences(
            "screen", colour, unicode, can_show="screen" if self.fits_a_screen else "lines"
        )


def wants_unicode(environment: Mapping[str, str], otherwise: bool) -> bool:
    locale = next(filter(None, map(environment.get, ENVIRONMENT_NAMES[:3])), None)
    return otherwise if locale is None else "utf8" in locale.lower().replace("-", "")


def _sgr(style: Style, colour: bool, rich: bool) -> str:
    codes = [code for code, is_on in (("1", style.bold), ("7", style.reverse)) if is_on]
    if not colour:
        codes += ["7"] if style.foreground == "black" else []  # a piece
    elif rich and (style.background or style.foreground == "grey"):
        codes += [f"38;5;{_RICH[style.foreground or 'white']}"]
        codes += [f"48;5;{_RICH[style.background]}"] if style.background else []
    else:
        if style.foreground == "black":
            codes = []  # bold black is grey on many terminals
        if style.foreground:
            codes.append("90" if style.foreground == "grey" else f"3{_BASIC[style.foreground]}")
        codes += [f"4{_BASIC[style.background]}"] if style.background else []
    return f"\x1b[0;{';'.join(codes)}m" if codes else _RESET


@lru_cache(maxsize=4096)
def _change(old: Style, new: Style, colour: bool, rich: bool) -> str:
    """The codes between two styles. If only the background differs, that alone is sent."""
    before, after = _sgr(old, colour, rich), _sgr(new, colour, rich)
    (shared, _, _), (wanted, _, last) = before.rpartition(";48;"), after.rpartition(";48;")
    return "" if before == after else f"\x1b[48;{last}" if shared and shared == wanted else after


def encode(styled: Line, colour: bool, rich: bool) -> str:
    parts, current = [], PLAIN
    for text, style in styled:
        if text and style is not current:
            parts.append(_change(current, style, colour, rich))
            current = style
        parts.append(text)
    return "".join(parts) + _change(current, PLAIN, colour, rich)


def to_ascii(text: str) -> str:
    """Replaces each other character with ASCII of the same width, so that nothing shifts."""

    def nearest(character: str) -> str:
        bare = fold(character)
        if len(bare) == 1 == text_width(character) and bare.isalpha() and bare.isascii():
            return bare.upper() if character.isupper() else bare
        return "?" * text_width(character)

    text = text.translate(_ASCII)
    return text if text.isascii() else "".join(c if c.isascii() else nearest(c) for c in text)
