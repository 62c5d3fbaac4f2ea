"""The tutorial's tips. Each is given once, at the first decision that it fits."""

from collections.abc import Iterator

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia.view import TriviaView


def tips(view: TriviaView, ask: Ask) -> Iterator[str]:
    seat = view.seat
    assert seat
    match ask:
        case asks.Roll():
            yield from _before_a_roll(view, seat, ask)
        case asks.Move():
            if any(way.end.place == view.houses[seat] for way in ask.routes):
                yield "Your house is in reach, and needs no exact roll. Type `1` to go in."
            yield "Each space asks its own kind of question. Choose where to land: type a number."
        case asks.Answer():
            yield from _at_a_question(view, seat, ask)
        case asks.Pick():
            yield "Type the letter of your choice."
        case asks.SideAnswer():
            yield (
                "This is the bot's question, but try it too. A right side answer scores a point, "
                "just for fun."
            )
        case asks.MayCall(holds=True):
            yield (
                "You hold the Hermione card. Type `hermione`: if the bot is then wrong, you may "
                "answer and take the charms."
            )
        case asks.Trade():
            yield "In the Entrance Hall you may swap a spare charm for a new one, or `pass`."


def _before_a_roll(view: TriviaView, seat: Seat, ask: asks.Roll) -> Iterator[str]:
    yield (
        "Answer questions for 6 charms, then race home. To give you time, the bot needs 10. "
        "Now press Enter to roll."
    )
    if card := next((card for card in ask.hand if card.effect == "gain_charm"), None):
        yield (
            "Passing a Spell space gave you a spell. Cast it before you roll: "
            f"`cast {card.kind}` brings a free charm."
        )
    if ask.at_home:
        yield "A miss at home costs only a curse. Type `ready` for another final question."
    elif not view.charms_wanted(seat):
        house = view.board.houses[view.houses[seat]]
        corner = house.quarter.replace("north", "top ").replace("south", "bottom ")
        corner = corner.replace("west", "left").replace("east", "right")
        yield f"You have enough charms! Now roll for home: {house.name}, at the {corner} corner."
    elif view.charms[seat]:
        yield "You have charms! Only different ones count, and `hand` lists yours. Roll again."
    else:
        yield "A wrong answer brings a curse, but there is always another question. Roll again."


def _at_a_question(view: TriviaView, seat: Seat, ask: asks.Answer) -> Iterator[str]:
    asked = view.asked[-1]
    if asked.seat != seat:
        yield "The bot was wrong, so your challenge worked. Now the question is yours."
    elif asked.final:
        yield (
            "Get this final question right to win. You may have `choices` here, though not in a "
            "real game."
        )
    else:
        yield "Just type your answer, and press Enter. Your spelling need not be perfect."
        if not ask.no_choices:
            yield "Not sure? Type `choices` to pick from a few. That earns one charm, not two."
