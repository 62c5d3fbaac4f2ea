"""The tutorial's tips. Each is given once, at the first decision that it fits."""

from collections.abc import Iterator

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.games.mystery.asks import ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.view import MysteryView


def tips(view: MysteryView, ask: Ask) -> Iterator[str]:
    sheet = view.sheet
    match ask:
        case Move() if sheet.solved:
            if ask.may_accuse:
                yield (
                    "The trapdoor is in reach. Type `1` to point the finger. In a real game, be "
                    "sure first: a wrong accusation puts you out. Afterwards, try `play mystery`."
                )
            yield (
                "One card is left in every pile, so you have solved it! Now race to Fluffy's "
                "Trapdoor, upstairs. `1` heads there."
            )
        case Move():
            yield (
                "Four cards are under the Trapdoor, and any that you see is not one. You have a "
                "head start: only those marked ? are in doubt. Type `1` to head for a classroom."
            )
            if view.hunches and view.hunches[-1].asker == view.seat:
                yield (
                    "Your checklist fills itself. A card that was shown is ruled out, and "
                    '"has none" tells you something too. `notes` lists every hunch.'
                )
            if ask.doubles:
                yield "Doubles move both your hat and the Ghost. You may `pass` on one of them."
            if ask.ghost and ask.ghost.bumpable:
                yield (
                    "The Ghost can reach your opponent. Bumping sends them to the Great Hall and "
                    "shows you one of their cards, but it uses your roll."
                )
            yield (
                "A hunch always names the room's own professor, so visit the rooms of those still "
                "in doubt. `move library` heads for any room, and `reach` says what is near."
            )
        case Visit(may_draw=True):
            yield (
                "In a classroom you do one thing. While the Hint Deck lasts, the surest is to "
                "`draw` a card, which rules it out."
            )
        case Visit():
            yield (
                "The deck is empty, so test a hunch: name cards that are in doubt, and an opponent "
                "who holds any must show you one. `1` is a good hunch."
            )
        case ChooseClassroom() | ChoosePlayer():
            yield (
                "A crest on a die plays a green card, and this one gives you a choice. At every "
                "step, a number takes one of the options below, and `1` is a good one."
            )
        case Show():
            yield (
                "Your opponent has named a card of yours, so you must show one. Given a choice, "
                "show one that they have seen before."
            )
