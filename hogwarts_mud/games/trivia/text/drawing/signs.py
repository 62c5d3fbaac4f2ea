"""The board's colours and signs, and the key to them."""

from functools import lru_cache

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice, seat_colour
from hogwarts_mud.games.trivia.board import CATEGORIES, SIGNS, SPELL
from hogwarts_mud.text.style import FAINT, CachedLine, Line, Span, Style, joined, line

_GROUNDS = dict(zip(CATEGORIES, ("moss", "earth", "plum", "boards", "brick"), strict=True))
STYLES = {category: Style("white", ground) for category, ground in _GROUNDS.items()}
STYLES[SPELL] = Style("yellow", "tile", bold=True)
MOVE_END = Style("black", "white", bold=True)
INITIALS = {kind: sign for sign, kind in SIGNS.items()}
NAMES = {kind: kind.title() for kind in CATEGORIES} | {"folk": "Non-magic", SPELL: "*Spell"}
SHORT_NAMES = NAMES | {"creatures": "Beasts", "folk": "Folk", SPELL: "Spell"}
START = "◎"


def _named(kind: str) -> Line:
    name, style = NAMES[kind], STYLES[kind]
    return CachedLine((Span(name[0], style._replace(bold=True)), Span(name[1:], style)))


SPACES_KEY = tuple(map(_named, NAMES))
CATEGORIES_KEY = CachedLine(joined(" ", SPACES_KEY[:-1]))
WHOLE_KEY = CachedLine(joined(" ", SPACES_KEY))
SHORT_NAMES_KEY = tuple(
    CachedLine(line(Span(SHORT_NAMES[kind], STYLES[kind]), Span(f" means {name}", FAINT)))
    for kind, name in CATEGORIES.items()
    if SHORT_NAMES[kind] != NAMES[kind]
)
MOVE_END_KEY = CachedLine(line(Span("[1]", MOVE_END), Span(" where option 1 takes you", FAINT)))


def start_sign(seat: Seat, ground: str = "") -> Span:
    """Marks the place that a piece has just left."""
    return Span(START, Style(seat_colour(seat), ground, bold=True))


def start_key(seat: Seat, voice: Voice, skipped: bool) -> Line:
    return _start_key(seat, voice.name(seat).text, skipped)


@lru_cache(maxsize=256)
def _start_key(seat: Seat, name: str, skipped: bool) -> Line:
    skip = ", skipping a taken space" if skipped else ""
    return CachedLine(line(start_sign(seat), Span(f" where {name} moved from{skip}", FAINT)))
