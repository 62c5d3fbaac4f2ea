"""A game of Mystery with the cards, the pieces and the dice set by hand."""

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import Decision
from hogwarts_mud.engine.events import EVERYONE, NOBODY, PUBLIC, TurnBegan, only
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery import events as e
from tests.support.world import MYSTERY, names, opening

CREST = e.CREST_FACE
SOLUTION = ("binns", "george", "sleeping", "norris")
_FACULTY = ("snape", "mcgonagall", "quirrell", "hooch", "sprout", "pince")


class LoadedDice(Chance):
    def __init__(self, dice):
        super().__init__(b"rig")
        self.dice = list(dice)

    def pick(self, items):
        return self.dice.pop(0) if items is e.DIE else super().pick(items)


class Rig:
    """Seat 1 holds Snape, seat 2 McGonagall, seat 3 Quirrell, and then whatever `hands` adds."""

    def __init__(
        self, hats, ghost="h9", green=(), opened=(), hands=None, protected=None, deck=None
    ):
        seats = len(hats)
        self.rules = MYSTERY.rules(opening(seats, 0))
        self.witnesses = {v: Witness(MYSTERY, seats, v) for v in (PUBLIC, *names(seats))}
        self.events, self.asked, self.ask = [], None, None

        drawn = [(seat, card) for seat, cards in (hands or {}).items() for card in cards]
        placed = {*SOLUTION, *_FACULTY[:seats], *(card for _, card in drawn)}
        rest = [card for card in MYSTERY.cards.hints if card not in placed]
        if deck is not None:
            drawn += [(seats, card) for card in rest[deck:]]
            rest = rest[:deck]
        hint_deck = (*(card for _, card in drawn), *rest)
        early = [*opened, *(["baron"] if protected else [])]
        top = [*early, *green]
        green_deck = (*top, *(card for card in MYSTERY.cards.green if card not in top))

        self.emit(e.CardsHidden(SOLUTION, hint_deck, green_deck, audience=NOBODY))
        self.emit(e.FacultyDealt(len(hint_deck), audience=EVERYONE))
        for seat, place in enumerate(hats, 1):
            self.emit(e.CardReceived(seat, _FACULTY[seat - 1], audience=only(seat)))
            self.emit(e.HatSent(seat, place, audience=EVERYONE))
        for count, (seat, card) in enumerate(drawn, 1):
            self.emit(e.HintDrawn(seat, len(hint_deck) - count, audience=EVERYONE))
            self.emit(e.CardReceived(seat, card, audience=only(seat)))
        for card in early:
            self.emit(e.GreenCardDrawn(protected or 1, card, audience=EVERYONE))
        self.emit(e.GhostMoved(1, ghost, audience=EVERYONE))

    def emit(self, event):
        self.rules.apply(event)
        self.events.append(event)
        for witness in self.witnesses.values():
            witness.observe([event])

    def view(self, viewer=PUBLIC):
        return self.witnesses[viewer].view

    def voice(self, viewer):
        return Voice(viewer, names(len(self.witnesses) - 1))

    def roll(self, *dice, seat=1):
        self.events = []
        self.emit(TurnBegan(seat, 1, audience=EVERYONE))
        self._steps = self.rules.turn(seat, LoadedDice(dice))
        return self._run(None)

    def read(self, typed):
        verb, _, rest = typed.partition(" ")
        intent = MYSTERY.text.read(
            self.view(self.asked), self.ask, self.voice(self.asked), verb, rest
        )
        self.ask.check(intent.action)
        return intent

    def type(self, *lines):
        for typed in lines:
            self._run({self.asked: self.read(typed).action})
        return self

    def _run(self, reply):
        self.asked = self.ask = None
        try:
            while not isinstance(step := self._steps.send(reply), Decision):
                self.emit(step)
                reply = None
            ((self.asked, self.ask),) = step.asks.items()
        except StopIteration:
            pass
        return self

    @property
    def kind(self):
        """What is being asked, or None once the turn is over."""
        return self.ask and self.ask.kind

    @property
    def hats(self):
        return self.view().hats

    @property
    def offer(self):
        return MYSTERY.text.offer(self.view(self.asked), self.ask, self.voice(self.asked))

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def hand(self, seat):
        return set(MYSTERY.cards.ids(self.view(seat).hand))
