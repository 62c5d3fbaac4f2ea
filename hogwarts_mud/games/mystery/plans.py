"""Which rooms and hunches could teach a player something. Bots and the listed options share it."""

from collections.abc import Callable, Sequence

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.games.mystery.cards import FACULTY, PILES
from hogwarts_mud.games.mystery.checklist import Sheet
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.view import MysteryView

_SHUT = 1000  # farther than any open room


def worth(view: MysteryView, sheet: Sheet, room: str) -> int:
    """What a visit to the room could teach, from 0 for nothing to 3."""
    if view.deck_size:
        return 3
    professor = view.cards.bit(view.cards.professors[room])
    doubtful = sheet.doubtful
    if professor & doubtful:
        return 3
    if not doubtful & ~view.cards.pile_masks[FACULTY]:
        return 0
    # An opponent who holds the professor can show that card and hide another.
    return 2 if professor & (view.hand | sheet.answers) else 1


def ranked_classrooms(view: MysteryView, sheet: Sheet, hat: HatMoves) -> list[str]:
    """The classrooms, best first: useful ones in reach, then by distance and worth."""

    def rank(room: str) -> tuple[bool, bool, float]:
        value = worth(view, sheet, room)
        steps = hat.layout.distance(hat.place, room) or _SHUT
        if room in hat.classrooms:
            return not value, False, steps / _SHUT - value
        return not value, True, steps - 2 * value

    return sorted((room for room in view.board.classrooms if room not in hat.left), key=rank)


def useful_hunch(view: MysteryView, sheet: Sheet, pick: Callable[[Sequence[str]], str]) -> Action:
    """A hunch of cards that are in doubt. From a solved pile it names the answer."""
    return Action("hunch", tuple(pick(view.cards.ids(sheet.open(pile))) for pile in PILES[1:]))


def blocking_move(view: MysteryView, ghost: GhostMoves) -> tuple[str, Action] | None:
    """A room that an opponent is in, and the move that puts the Ghost on its doorstep."""
    for seat, place in view.hats.items():
        if place in view.board.rooms and place != view.place and seat != view.protected:
            for square in ghost.legal_among([view.board.rooms[place].doorsteps]):
                if action := ghost.plan((), square):
                    return place, action
    return None
