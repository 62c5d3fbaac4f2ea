"""What is known of a client's terminal, and turning styled text into what it can show."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hogwarts_mud.engine.panel import LEAST_COLUMNS
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.layout import text_width
from hogwarts_mud.text.style import PLAIN, Line, Style
from hogwarts_mud.visits.preferences import Capability, Preferences

LEAST_SCREEN, USUAL_SCREEN = (LEAST_COLUMNS, 20), (80, 24)
_LARGEST = (300, 120)
ENVIRONMENT_NAMES = ("LC_ALL", "LC_CTYPE", "LANG", "NO_COLOR", "COLORTERM")

# A terminal with 256 colours gets _RICH on a background of ours. On its own, which may be light or
# dark, it gets _MID_TONES, each with a contrast of about 3 to 1 or more on both white and black.
_MID_TONES = {"red": 167, "green": 34, "yellow": 136, "blue": 33, "magenta": 170, "cyan": 31}
_MID_TONES |= {"grey": 244, "typed": 31}
_BASIC = {"black": 0, "red": 1, "green": 2, "yellow": 3, "blue": 4, "magenta": 5, "cyan": 6}
_BASIC |= {"white": 7, "typed": 6, "stone": 7, "crimson": 1}
_BASIC |= dict.fromkeys(("night", "tile", "slate", "boards", "moss", "earth", "plum", "brick"), 0)
_RICH = {"black": 16, "red": 203, "green": 114, "yellow": 220, "blue": 75, "magenta": 177}
_RICH |= {"cyan": 80, "white": 255, "grey": 245, "typed": 80, "stone": 180, "crimson": 88}
_RICH |= {"night": 233, "tile": 238, "slate": 236, "boards": 17}
_RICH |= {"moss": 22, "earth": 58, "plum": 53, "brick": 52}

_ASCII = str.maketrans("─│╭╮╰╯═║╔╗╚╝·•▲■×✓≡»’‘“”–—", "-|++++=|####.*^#x!H>''\"\"--")
_ASCII |= str.maketrans("▁▂▃▄▅▆▇█←→┬", "__--==##<>+")
_ASCII |= str.maketrans("∩◎▒◇◆┼", "Do%sS+")
_ASCII |= str.maketrans("●○…└┘↖↗↘↙", "*.~++\\/\\/")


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
        self.columns = min(max(columns, 20), _LARGEST[0]) if columns else USUAL_SCREEN[0]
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
        can_show: Capability = "screen" if self.fits_a_screen else "lines"
        if self.edits_lines:
            can_show = "pictures"
        return Preferences("screen", colour, unicode, can_show=can_show, columns=self.columns)


def wants_unicode(environment: Mapping[str, str], otherwise: bool) -> bool:
    locale = next(filter(None, map(environment.get, ENVIRONMENT_NAMES[:3])), None)
    return otherwise if locale is None else "utf8" in locale.lower().replace("-", "")


def _attributes(style: Style, colour: bool, rich: bool) -> tuple[str, ...]:
    """The codes for bold, reverse, foreground and background. One that is off is ""."""
    ink, ground = style.foreground or ("white" if style.background else ""), style.background
    bold, reverse = "1" if style.bold else "", "7" if style.reverse else ""
    if not colour:
        return bold, "7" if ink == "black" else reverse, "", ""  # a piece is black
    if rich and ground:
        return bold, reverse, f"38;5;{_RICH[ink]}", f"48;5;{_RICH[ground]}"
    if rich:
        return bold, reverse, f"38;5;{_MID_TONES[ink]}" if ink in _MID_TONES else "", ""
    if ink == "black":
        bold = ""  # bold black is grey on many terminals
    foreground = "90" if ink == "grey" else f"3{_BASIC[ink]}" if ink else ""
    return bold, reverse, foreground, f"4{_BASIC[ground]}" if ground else ""


@lru_cache(maxsize=4096)
def _style_change(old: Style, new: Style, colour: bool, rich: bool) -> str:
    """The escape code that leads from one style to another."""
    pairs = [*zip(_attributes(old, colour, rich), _attributes(new, colour, rich), strict=True)]
    if any(was and not wanted for was, wanted in pairs):
        codes = ["0", *(wanted for _, wanted in pairs if wanted)]
    else:
        codes = [wanted for was, wanted in pairs if was != wanted]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def encode(styled: Line, colour: bool, rich: bool) -> str:
    parts, current = [], PLAIN
    for text, style in styled:
        if text and style is not current:
            parts.append(_style_change(current, style, colour, rich))
            current = style
        parts.append(text)
    return "".join(parts) + _style_change(current, PLAIN, colour, rich)


def to_ascii(text: str) -> str:
    """Replaces each other character with ASCII of the same width, so that nothing shifts."""

    def nearest(character: str) -> str:
        bare = fold(character)
        if len(bare) == 1 == text_width(character) and bare.isalpha() and bare.isascii():
            return bare.upper() if character.isupper() else bare
        return "?" * text_width(character)

    text = text.translate(_ASCII)
    return text if text.isascii() else "".join(c if c.isascii() else nearest(c) for c in text)
