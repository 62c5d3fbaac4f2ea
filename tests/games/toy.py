"""The smallest game: each of two players has a secret number, and guesses at the other's.

It is the worked example of docs/adding-a-game.md, and imports nothing from the tests.
"""

from dataclasses import dataclass

from hogwarts_mud.engine.decision import Action, Ask, Outcome, Rules, decide
from hogwarts_mud.engine.events import ALL, EVERYONE, Event, Seat, TurnBegan, kinds, only
from hogwarts_mud.engine.game import Game
from hogwarts_mud.engine.panel import Panel
from hogwarts_mud.engine.text import GameText, Intent, Offer, Option, Verb
from hogwarts_mud.engine.view import View
from hogwarts_mud.engine.voice import Narration, narrate_common
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import line

NUMBERS = tuple("123456789")


@dataclass(frozen=True)
class Dealt(Event):
    kind = "dealt"
    seat: Seat
    number: str


@dataclass(frozen=True)
class Guessed(Event):
    kind = "guessed"
    seat: Seat
    number: str
    right: bool


@dataclass(frozen=True)
class Guess(Ask):
    kind = "guess"
    untried: tuple[str, ...]

    def check(self, action):
        if action not in [Action("guess", (number,)) for number in self.untried]:
            raise Illegal("`guess` a number from 1 to 9 that you have not tried.")

    def default(self):
        return Action("guess", self.untried[:1])


class ToyView(View):
    def __init__(self, seats, viewer):
        self.round, self.turn, self.winner = 0, None, None
        self.secrets = {}
        self.tried = {1: [], 2: []}

    def apply(self, event):
        match event:
            case TurnBegan():
                self.round, self.turn = event.round, event.seat
            case Dealt():
                self.secrets[event.seat] = event.number
            case Guessed():
                self.tried[event.seat].append(event.number)
                self.winner = event.seat if event.right else None


class ToyRules(Rules):
    def __init__(self, opening):
        self.state = ToyView(opening.seats, ALL)  # the rules are given every event

    def apply(self, event):
        self.state.apply(event)

    def set_up(self, chance):
        for seat in (1, 2):
            yield Dealt(seat, chance.pick(NUMBERS), audience=only(seat))

    def next_turn(self):
        return (2, self.state.round) if self.state.turn == 1 else (1, self.state.round + 1)

    def turn(self, seat, chance):
        untried = tuple(number for number in NUMBERS if number not in self.state.tried[seat])
        (number,) = (yield from decide(seat, Guess(untried))).args
        yield Guessed(seat, number, number == self.state.secrets[3 - seat], audience=EVERYONE)

    def outcome(self):
        return Outcome(self.state.winner) if self.state.winner else None


class ToyText(GameText):
    verbs = (Verb("guess", "guess NUMBER", "Guess your rival's number."),)
    rulebook = "# Hidden Numbers\nTake turns to `guess` your rival's number. Be right first."
    briefing = "Be first to `guess` your rival's number."

    def narrate(self, event, voice):
        match event:
            case Dealt():
                return Narration(line(voice.does(event.seat, "hide"), f" {event.number}."))
            case Guessed():
                result = f" {event.number}: {'right' if event.right else 'wrong'}."
                return Narration(line(voice.does(event.seat, "guess"), result), "opens")
        return narrate_common(event, voice)

    def offer(self, view, ask, voice):
        options = [Option(f"guess {number}", number) for number in ask.untried]
        return Offer("guess", "Which number?", options, "`guess NUMBER`")

    def read(self, view, ask, voice, verb, rest):
        return Intent(Action(verb, (rest,)))

    def report(self, view, ask, voice, topic):
        return [
            line(voice.name(seat, "You"), f": secret {view.secrets.get(seat, '?')}, tried ", *tried)
            for seat, tried in view.tried.items()
        ]

    def panel(self, view, ask, voice, space):
        return Panel([(row,) for row in self.report(view, ask, voice, "look")])


class Toy(Game):
    key = "toy"
    title = "Hidden Numbers"
    seats = range(2, 3)
    levels = ("random",)
    rules_version = 1
    events = kinds(__name__)
    text = ToyText()

    def rules(self, opening):
        return ToyRules(opening)

    def view(self, seats, viewer):
        return ToyView(seats, viewer)

    def bot(self, level, view, ask, random):
        return Action("guess", (random.choice(ask.untried),))
