"""The tutorial's tips. Each has one idea, fits three rows of 40 columns, and is given once."""

from collections.abc import Iterator

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.features import Tip
from hogwarts_mud.games.mystery.asks import ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.events import CREST_FACE
from hogwarts_mud.games.mystery.view import MysteryView

HEAD_START = (
    "Welcome! Four cards are hidden under the Trapdoor: work out which, then go and name them. "
    "To keep this game short, you start with most of the other cards, and every way is open."
)
_WELCOME = Tip(
    "Welcome! You are @1. Find the four hidden cards. "
    "As a head start, you hold most others. Type `1`.",
    "Welcome! Four cards are hidden under the Trapdoor. Work out which, then go and name them. "
    "As a head start, you hold most others. You are the yellow hat: tap the first button.",
)
_MOVING = Tip(
    "The classrooms have clues to the hidden cards. Type `1` to head for the best one.",
    "The classrooms have clues to the hidden cards. The first button heads for the best one.",
)
_DRAWING = Tip(
    "Type `1` to draw a hint. Any card that you see is not one of the four hidden cards.",
    "Draw a hint. Any card that you see is not one of the four hidden cards.",
)
_SHEET = Tip(
    "Your sheet rules out each card you see. With your head start, few are left: see `notes`.",
    "Your sheet crosses off each card that you see. With your head start, few are left.",
)
_HUNCH = Tip(
    "Type `1` to test a hunch. If your rival holds a card that you name, you get to see it.",
    "Test the hunch on the first button. If your rival holds a card in it, you get to see that.",
)
_OWN_HUNCH = Tip(
    "You can make your own hunch, too. Type `2`, and pick its cards one at a time.",
    "You can make your own hunch, too, by picking its cards.",
)
_NO_ANSWER = Tip(
    "Your rival had none of those cards. A card that nobody holds must be a hidden one!"
)
_SHOWING = Tip(
    "Your rival named a card that you hold, so you must show it. Type `1`.",
    "Your rival named a card that you hold, so you must show it. Tap it.",
)
_GREEN_CARDS = Tip(
    "You rolled a crest, which plays a green card. Those open ways, or send your hat somewhere."
)
_CHOOSING = Tip(
    "You rolled a crest, and its green card gives you a choice. Type a number.",
    "You rolled a crest, and its green card gives you a choice. Tap one.",
)
_GHOST = Tip(
    "You may move the Ghost instead of your hat. If he catches a rival, you see a card of theirs."
)
_DOUBLES = Tip("Doubles move both your hat and the Ghost. You may skip one of the two moves.")
_SOLVED = Tip(
    "One card is left in each pile: those are the four! Type `1` to race to the Trapdoor.",
    "One card is left in each pile: those are the four! Now race to the Trapdoor.",
)
_ACCUSING = Tip(
    "Type `1` to name the four cards. You get one try: if wrong, you are expelled.",
    "Accuse, to name the four cards. You get one try: if wrong, you are expelled.",
)


def tips(view: MysteryView, ask: Ask) -> Iterator[Tip]:
    if view.round == 1 and isinstance(ask, Move):  # a restart forgets which tips have been given
        yield _WELCOME
    match ask:
        case Move():
            yield from _for_a_move(view, ask)
        case Visit(may_draw=True):
            yield _DRAWING
        case Visit():
            yield from () if view.sheet.solved else (_HUNCH, _OWN_HUNCH)
        case ChooseClassroom() | ChoosePlayer():
            yield _CHOOSING
        case Show():
            yield _SHOWING


def _for_a_move(view: MysteryView, ask: Move) -> Iterator[Tip]:
    """First what has just come up, and then, when nothing has, what has not yet."""
    if view.sheet.solved:
        yield _ACCUSING if ask.may_accuse else _SOLVED
    if CREST_FACE in view.dice:
        yield _GREEN_CARDS
    if ask.hat is None:
        yield _DOUBLES
    if view.round > 1 and not view.sheet.solved:
        yield _SHEET
    if ask.ghost and ask.ghost.bumpable:
        yield _GHOST
    if not view.sheet.solved and _nobody_answered(view):
        yield _NO_ANSWER
    if not view.sheet.solved:
        yield _MOVING
    yield _GHOST


def _nobody_answered(view: MysteryView) -> bool:
    """Whether the player's hunch of the last turn was met with no card."""
    own = (each for each in view.hunches if each.asker == view.seat)
    return any(each.round == view.round - 1 and not any(each.showed.values()) for each in own)
