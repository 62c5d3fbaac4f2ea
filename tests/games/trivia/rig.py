"""A game of trivia on the real arbiter, with the pieces, the cards and the die set by hand."""

from dataclasses import replace

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.events import EVERYONE, NOBODY, PUBLIC, TurnBegan, only
from hogwarts_mud.engine.game import SeatInfo
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import CATEGORIES, DIE, Piece
from hogwarts_mud.games.trivia.text.commands import VERBS
from hogwarts_mud.questions.question import Question
from tests.support.world import TRIVIA, names, opening

BOARD, CARDS = TRIVIA.board, TRIVIA.cards
CHARMS = list(CARDS.charms)
SIX = CHARMS[:6]
# Their corners are r1, r15, r25 and r39. Seats 1 and 4 share a house.
HOUSES = ("gryffindor", "ravenclaw", "hufflepuff", "gryffindor", "slytherin", "slytherin")
BOX = [
    Question(
        f"{name} {n}?", "Charlie Weasley", ("Charlie",), ("Bill Weasley", "Percy Weasley"), name
    )
    for name in CATEGORIES.values()
    for n in range(3)
]


def packed(questions):
    return TRIVIA.with_pack("test", [question.stored() for question in questions])


class Loaded:
    """Chance, but for the die and the hat."""

    def __init__(self, chance, dice, hat):
        self._chance, self._dice, self._hat = chance, dice, hat
        self.below, self.shuffled = chance.below, chance.shuffled

    def pick(self, items):
        if items is DIE:
            return self._dice.pop(0)
        return self._hat.pop(0) if items == list(BOARD.houses) else self._chance.pick(items)


def _first_unused(deck, kinds, used):
    cards = []
    for kind in kinds:
        cards.append(next(c for c in deck if deck[c].kind == kind and c not in used))
        used.add(cards[-1])
    return cards


class Rig:
    """Seat 1 starts. Unless told otherwise a spell drawn is Owl Post, and a curse does nothing
    to a player outside a house."""

    def __init__(
        self,
        *places,
        dice=(),
        charms=None,
        hands=None,
        spells=("post", "post"),
        curses=("locked-out",) * 3,
        deck=(),
        hat=(),
        levels=None,
        box=BOX,
        seed=0,
        target="6",
        final="on",
    ):
        adjustments = {"charms": target, "final": final}
        seats, self.game = len(places), packed(box)
        self.dice, self._hat = list(dice), list(hat)
        terms = self.game.terms([SeatInfo(lv, adjustments) for lv in levels or [None] * seats])
        self._set_up = list(
            self._position(places, charms or {}, hands or {}, spells, curses, deck, terms)
        )
        self.witnesses = {v: Witness(self.game, seats, v) for v in (PUBLIC, *names(seats))}
        self.arbiter = Arbiter(self._rules, replace(opening(seats, seed), terms=terms))
        self.events = []
        self._take(self.arbiter.start())
        del self.events[: len(self._set_up) + 1]

    @staticmethod
    def _position(places, charms, hands, spells, curses, deck, terms):
        held = [charm for each in charms.values() for charm in each]
        rest = CHARMS[::-1] * 5
        for charm in (*held, *deck):
            rest.remove(charm)
        used = set()
        dealt = {seat: _first_unused(CARDS.spells, kinds, used) for seat, kinds in hands.items()}
        top = [*(card for each in dealt.values() for card in each)]
        top += _first_unused(CARDS.spells, spells, used)
        cursed = _first_unused(CARDS.curses, curses, set())
        yield e.TermsAgreed(tuple(terms["targets"]), terms["final"], audience=EVERYONE)
        yield e.DecksShuffled(
            (*held, *deck, *rest),
            (*top, *(card for card in CARDS.spells if card not in top)),
            (*cursed, *(card for card in CARDS.curses if card not in cursed)),
            audience=NOBODY,
        )
        yield e.Sorted(HOUSES[: len(places)], audience=EVERYONE)
        rolls = tuple((seat, 6) for seat in names(len(places)))
        yield e.RolledForFirst(rolls, 1, False, audience=EVERYONE)
        for seat, place in enumerate(places, 1):
            piece = Piece(place) if isinstance(place, str) else Piece(*place)
            yield e.Sent(seat, *piece, audience=EVERYONE)
        for seat, each in charms.items():
            yield e.CharmsDrawn(seat, tuple(each), audience=EVERYONE)
        for seat, cards in dealt.items():
            for card in cards:
                yield e.SpellDrawn(seat, audience=EVERYONE)
                yield e.SpellReceived(seat, card, audience=only(seat))

    def _rules(self, start):
        self.rules = rules = self.game.rules(start)
        turn = rules.turn
        rules.set_up = lambda chance: (event for event in self._set_up)
        rules.turn = lambda seat, chance: turn(seat, Loaded(chance, self.dice, self._hat))
        return rules

    def _take(self, record):
        self.ending = record.ending
        self.events += record.events
        for witness in self.witnesses.values():
            witness.observe(record.events)

    def view(self, viewer=PUBLIC):
        return self.witnesses[viewer].view

    def voice(self, seat):
        return Voice(seat, names(len(self.witnesses) - 1))

    @property
    def asked(self):
        return {seat: pending.ask.kind for seat, pending in self.arbiter.pending.items()}

    def offer(self, seat):
        return self.game.text.offer(
            self.view(seat), self.arbiter.pending[seat].ask, self.voice(seat)
        )

    def read(self, seat, typed):
        verb, _, rest = typed.partition(" ")
        verb = next(each.name for each in VERBS if verb in (each.name, *each.aliases))
        ask = self.arbiter.pending[seat].ask
        return self.game.text.read(self.view(seat), ask, self.voice(seat), verb, rest)

    def type(self, seat, *lines):
        for typed in lines:
            self.submit(seat, self.read(seat, typed).action)
        return self

    def submit(self, seat, action):
        self._take(self.arbiter.submit(seat, self.arbiter.pending[seat].id, action, "person"))
        return self

    def wait(self):
        self._take(self.arbiter.expire())
        return self

    def idle(self, *seats):
        """Each takes a turn that ends with no answer, a turn's own roll being loaded for it."""
        for seat in seats:
            self.dice.insert(0, 3)
            turns = len(self.happened(TurnBegan))
            self.type(seat, "roll")
            while len(self.happened(TurnBegan)) == turns:
                self.wait()
        return self

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def place(self, seat):
        return self.view().place(seat)

    def charms(self, seat):
        return self.view().charms[seat]

    def hand(self, seat):
        return [card.kind for card in self.view(seat).hand]

    @property
    def state(self):
        return self.rules._state
