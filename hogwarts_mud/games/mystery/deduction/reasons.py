"""`why`: a few clues that are enough for a mark, none of which can be spared."""

from collections.abc import Collection, Iterable, Iterator

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.deal_search import Budget, Deals, NoDeal, OutOfWork
from hogwarts_mud.games.mystery.deduction.proof import Clue, clues_in, proof
from hogwarts_mud.games.mystery.deduction.telling import Mark, Teller
from hogwarts_mud.games.mystery.hands import known_hands
from hogwarts_mud.games.mystery.slots import TRAPDOOR, Slots, Way
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.style import BOLD, Line, Span, line, listed

MOST_WORK = 300_000  # for the sheet, and then for finding the clues that can be spared
_SLICE = 200  # events
_RULES = -1  # in place of a clue's number
_SEEN = (e.CardReceived, e.CardShown, e.CardSeen, e.TrapdoorOpened, e.MysteryRevealed)


def why(view: MysteryView, voice: Voice, card: str, seat: Seat | None = None) -> Sliced[list[Line]]:
    """Explains the card's own mark, or its mark in the seat's column."""
    if view.help != e.SEEN:
        view.full_sheet(MOST_WORK)
    bit, hint = view.cards.bit(card), view.cards.hints[card]
    if seat is None:
        is_there, is_not = view.sheet.answers & bit, view.sheet.out & bit
    else:
        hand = known_hands(view)[seat]
        is_there, is_not = hand.has & bit, hand.lacks & bit
    if not (is_there or is_not):
        return [_in_doubt(view, voice, card, seat)]
    if seat and seat not in view.hats:
        return [line(voice.does(seat, "are"), " expelled, and so without cards.")]

    case = Case(view)
    yield from case.read()
    claim = case.claim(card, seat, bool(is_there))
    needed = yield from case.clues_needed(claim)
    steps = yield from proof(case.clues(needed), case.slots.in_use, claim)

    where = line("in ", voice.whose(seat), " hand") if seat else line("under the trapdoor")
    verdict = line(" is " if is_there else " is not ", where)
    heading = line(Span(hint.name, BOLD), verdict if seat or is_there else " is ruled out")
    teller = Teller(view, voice, case.slots, sorted(needed))
    mark = Mark(hint.short, bool(is_there), where)
    because = (
        f", because {gist}. The clues:" if (gist := teller.gist(steps, mark)) else ", because:"
    )
    return [line(heading, because), *teller.lines(steps, mark)]


def _in_doubt(view: MysteryView, voice: Voice, card: str, seat: Seat | None) -> Line:
    cards = view.cards
    name = Span(cards.hints[card].name, BOLD)
    there = line(" in ", voice.whose(seat), " hand") if seat else ""
    if view.help == e.SEEN:
        return line("You have not seen ", name, there, ". The rest is for you to work out.")
    if seat:
        return line(name, " may or may not be", there, ". Your sheet cannot tell yet.")
    others = cards.ids(view.sheet.open(cards.hints[card].pile) & ~cards.bit(card))
    along = listed(cards.hints[each].short for each in others)
    return line("Your sheet has ", name, f" still in doubt, along with {along}.")


class Case:
    """What each of a view's clues demands. Draws and redeals are taken as given."""

    def __init__(self, view: MysteryView) -> None:
        self._view, self.slots = view, Slots(view.cards, view.seats)
        self._given = [Clue(_RULES, demand) for demand in self.slots.piles()]
        self._clues: dict[int, list[Clue]] = {}
        self._budget = Budget(MOST_WORK)

    def read(self) -> Sliced[None]:
        """After the events come the cards that the viewer never held, each a clue of its own."""
        view, never_held = self._view, self._view.cards.every
        for at, event in enumerate(view.clues):
            clues = [Clue(at, demand) for demand in self.slots.read(event)]
            if isinstance(event, e.Expelled):
                self._given += clues
            elif clues and self._counts(event):
                self._clues[at] = clues
            if isinstance(event, e.CardReceived) and event.seat == view.seat:
                never_held &= ~view.cards.bit(event.card)
            if at % _SLICE == 0:
                yield
        if view.seat and view.help != e.SEEN:
            own = sum(self.slots.received[view.seat])
            for card in members(never_held):
                at = len(view.clues) + card
                self._clues[at] = [Clue(at, ((card, self.slots.in_use[-1] & ~own, own),))]

    def _counts(self, event: Event) -> bool:
        """The viewer's own answers do not, since their hand says it more plainly."""
        if self._view.help == e.SEEN:
            return isinstance(event, _SEEN)
        return not (isinstance(event, e.Answered) and event.seat == self._view.seat)

    def claim(self, card: str, seat: Seat | None, is_there: bool) -> Way:
        place = self.slots.hands[seat] if seat else TRAPDOOR
        slots = place if is_there else self.slots.in_use[-1] & ~place
        return self.slots.among(slots, self._view.cards.bit(card))[0]

    def clues(self, numbers: Collection[int]) -> list[Clue]:
        return self._given + [clue for at in self._plainest(numbers) for clue in self._clues[at]]

    def _plainest(self, numbers: Iterable[int]) -> list[int]:
        """Cards that were seen first, then the latest answers, which tell of the most cards."""
        events = self._view.clues

        def rank(at: int) -> tuple[int, int]:
            return (0, at) if at >= len(events) or isinstance(events[at], _SEEN) else (1, -at)

        return sorted(numbers, key=rank)

    def clues_needed(self, claim: Way) -> Sliced[list[int]]:
        """Starts from the clues of a plain proof, and drops others in ever smaller runs."""
        steps = yield from proof(self.clues(self._clues), self.slots.in_use, claim)
        used = self._clues.keys() & clues_in(steps) if steps else self._clues
        numbers = self._plainest(used)[::-1]
        for run in _halves(len(numbers)):
            start = 0
            while start < len(numbers):
                yield
                rest = numbers[:start] + numbers[start + run :]
                if self._follows(claim, rest):
                    numbers = rest
                else:
                    start += run
        return numbers

    def _follows(self, claim: Way, numbers: Collection[int]) -> bool:
        card, inside, outside = claim
        demands = [((card, outside, inside),), *(clue.demand for clue in self.clues(numbers))]
        deals = Deals.of(len(self._view.cards.hints))
        deals.add_stages(self.slots.in_use)
        try:
            return not deals.search(deals.simplify(demands), self._budget)
        except NoDeal:
            return True
        except OutOfWork:
            return False


def _halves(size: int) -> Iterator[int]:
    while size > 2:
        yield (size := (size + 1) // 2)
    yield 1
