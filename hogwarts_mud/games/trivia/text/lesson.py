"""The tutorial's tips. Each is given once, at the first decision that it fits."""

from collections.abc import Iterator

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.features import Tip
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia.view import TriviaView


def tips(view: TriviaView, ask: Ask) -> Iterator[Tip]:
    seat = view.seat
    assert seat
    match ask:
        case asks.Roll():
            yield from _before_a_roll(view, seat, ask)
        case asks.Move():
            if any(way.end.place == view.houses[seat] for way in ask.routes):
                home = "Your house is in reach, and needs no exact roll."
                yield Tip(f"{home} Type `1` to go in.", f"{home} Tap it to go in.")
            ways = "Each space asks its own kind of question. Choose where to land:"
            yield Tip(f"{ways} type a number.", f"{ways} tap a gold ring.")
        case asks.Answer():
            yield from _at_a_question(view, seat, ask)
        case asks.Pick():
            yield Tip("Type the letter of your choice.", "Tap your choice.")
        case asks.SideAnswer():
            yield Tip(
                "This is the bot's question, but try it too. A right side answer scores a point, "
                "just for fun."
            )
        case asks.MayCall(holds=True):
            then = "if the bot is then wrong, you may answer and take the charms."
            yield Tip(
                f"You hold the Hermione card. Type `hermione`: {then}",
                f"You hold the Hermione card. Play it now: {then}",
            )
        case asks.Trade():
            swap = "In the Entrance Hall you may swap a spare charm for a new one"
            yield Tip(f"{swap}, or `pass`.", f"{swap}.")


def _before_a_roll(view: TriviaView, seat: Seat, ask: asks.Roll) -> Iterator[Tip]:
    aim = "Answer questions for 6 charms, then race home. To give you time, the bot needs 10."
    yield Tip(f"{aim} Now press Enter to roll.", f"{aim} Now roll the die.")
    if card := next((card for card in ask.hand if card.effect == "gain_charm"), None):
        spell = "Passing a Spell space gave you a spell. Cast it before you roll:"
        yield Tip(
            f"{spell} `cast {card.kind}` brings a free charm.",
            f"{spell} tap {card.name}, for a free charm.",
        )
    if ask.at_home:
        miss = "A miss at home costs only a curse."
        yield Tip(
            f"{miss} Type `ready` for another final question.",
            f"{miss} Try another final question.",
        )
    elif not view.charms_wanted(seat):
        house = view.board.houses[view.houses[seat]]
        corner = house.quarter.replace("north", "top ").replace("south", "bottom ")
        corner = corner.replace("west", "left").replace("east", "right")
        yield Tip(
            f"You have enough charms! Now roll for home: {house.name}, at the {corner} corner."
        )
    elif view.charms[seat]:
        count = "You have charms! Only different ones count"
        yield Tip(f"{count}, and `hand` lists yours. Roll again.", f"{count}. Roll again.")
    else:
        yield Tip(
            "A wrong answer brings a curse, but there is always another question. Roll again."
        )


def _at_a_question(view: TriviaView, seat: Seat, ask: asks.Answer) -> Iterator[Tip]:
    asked = view.asked[-1]
    if asked.seat != seat:
        yield Tip("The bot was wrong, so your challenge worked. Now the question is yours.")
    elif asked.final:
        yield Tip(
            "Get this final question right to win. You may have `choices` here, though not in a "
            "real game."
        )
    else:
        yield Tip("Just type your answer, and press Enter. Your spelling need not be perfect.")
        if not ask.no_choices:
            cost = "That earns one charm, not two."
            yield Tip(
                f"Not sure? Type `choices` to pick from a few. {cost}",
                f"Not sure? Ask for the choices, and pick from a few. {cost}",
            )
