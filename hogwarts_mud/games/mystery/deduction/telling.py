"""A mark's clues, and the steps from them to the mark, in words for a child."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.bits import mask_of, members, single
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.games.mystery.deduction.proof import Cases, Clue, Crowded, Forced, Scarce, Step
from hogwarts_mud.games.mystery.position import Position
from hogwarts_mud.games.mystery.slots import TRAPDOOR, Slots, Way
from hogwarts_mud.games.mystery.text.wording import solution_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.style import Line, counted, line, listed, plain

MOST_STEPS = 40
_KINDS = ("professor", *PILES[1:])
_TOO_MANY_CASES = (
    "There are too many cases to list. Try each card that could have been shown: "
    "every time, a clue is broken or the cards do not fit the hands."
)


class Mark(NamedTuple):
    card: str  # its short name
    is_there: bool
    where: Line

    def said(self, opposite: bool = False) -> Line:
        return line(self.card, " is " if self.is_there != opposite else " is not ", self.where)


@dataclass(eq=False)
class _Fact:
    """One numbered line. Clues that say the same kind of thing about one hand share it."""

    event: Event
    hand_sizes: dict[Seat, int]
    cards: int = 0
    rounds: list[int] = field(default_factory=list)


def _facts(view: MysteryView, clues: Collection[int]) -> dict[int, _Fact]:
    then, hunch = Position(view.board, view.cards, len(view.seats)), 0
    facts, by_topic = dict[int, _Fact](), dict[object, _Fact]()
    for at, event in enumerate(view.clues):
        then.apply(event)
        if isinstance(event, e.HunchMade):
            hunch = view.cards.mask(event.cards)
        if at not in clues:
            continue
        topic: object = at
        cards = hunch
        match event:
            case e.CardReceived(seat, card):
                topic, cards = ("got", seat), view.cards.bit(card)
            case e.CardShown(seat, asker, card):
                topic, cards = (seat, asker, then.hand_sizes[seat]), view.cards.bit(card)
            case e.Answered(seat, showed=False):
                topic = seat, then.hand_sizes[seat]
        fact = facts[at] = by_topic.setdefault(topic, _Fact(event, {**then.hand_sizes}))
        fact.cards |= cards
        fact.rounds += {then.round} - {*fact.rounds}
    return facts


class Teller:
    def __init__(self, view: MysteryView, voice: Voice, slots: Slots, clues: Sequence[int]) -> None:
        self._view, self._voice, self._slots = view, voice, slots
        events, facts = len(view.clues), _facts(view, set(clues))
        self._facts = list(dict.fromkeys(facts.values()))
        self._numbers = {at: self._facts.index(fact) + 1 for at, fact in facts.items()}
        self._never_held = mask_of(at - events for at in clues if at >= events)

    def gist(self, steps: Sequence[Step] | None, mark: Mark) -> str:
        """The last step in a few words, to follow "because". A plain clue needs none."""
        if not steps or not any(self._steps(steps, "Suppose")):
            return ""
        last = steps[-1]
        if isinstance(last, Cases):
            return f"otherwise {self._what_breaks(last.cases[0][1][-1])}"
        if mark.is_there and _only_bars(last):
            return "it cannot be anywhere else"
        if isinstance(last, Crowded):
            return "other cards leave no space for it"
        if isinstance(last, Forced):
            who = self._showers([last.clue])
            return (
                f"it is the only card that {who} can have shown"
                if who and not _only_bars(last)
                else ""
            )
        if not last.slots and (who := self._showers([each.clue for each in last.clues])):
            return f"{who} must have shown it"
        return "no other card is left to be there" if mark.is_there else "it is needed elsewhere"

    def _what_breaks(self, step: Step) -> str:
        if isinstance(step, Scarce):
            return "there would not be enough cards to go round"
        if isinstance(step, Crowded):
            for seat, hand in self._slots.hands.items():
                if step.slots and not step.slots & ~hand:
                    return f"the cards would not fit in {self._whose(seat)} hand"
        if isinstance(step, Forced) and (who := self._showers([step.clue])):
            return f"{who} would have had nothing to show"
        return "the clues could not all be true"

    def _showers(self, clues: Sequence[Clue]) -> str:
        """Who showed a card in the clues, as in "Bob or Cy", if they are all of that kind."""
        events = [self._view.clues[at] for at, _ in clues if at in self._numbers]
        seats = [each.seat for each in events if isinstance(each, e.Answered) and each.showed]
        names = map(self._who, dict.fromkeys(seats))
        return listed(names, "or") if len(seats) == len(clues) else ""

    def lines(self, steps: Sequence[Step] | None, mark: Mark) -> list[Line]:
        supposing = f"Suppose that {plain(mark.said(opposite=True))}."
        told = [text for text, _ in groupby(self._steps(steps or (), supposing))]
        if steps is None or len(told) > MOST_STEPS:
            told = [supposing, f"  {_TOO_MANY_CASES}"]
        clues = list(self._clues(with_sizes=bool(told)))
        if len(clues) == 1 and not told and not any(map(self._was_dealt_again, self._facts)):
            return [line("  ", clues[0])]
        if steps and mark.is_there and _only_bars(steps[-1]):
            deck = "" if self._slots.deck else ", since the Hint Deck is empty"
            told.append(f"That leaves nowhere else for {mark.card}{deck}.")
        numbered = [line(f"  {number}. ", clue) for number, clue in enumerate(clues, 1)]
        return [*numbered, *map(line, [*self._redeals(), *told]), line("So ", mark.said(), ".")]

    def _was_dealt_again(self, fact: _Fact) -> bool:
        match fact.event:
            case e.CardSeen(_, seat) | e.CardShown(seat) | e.CardReceived(seat) | e.Answered(seat):
                return seat not in self._view.hats
        return False

    def _redeals(self) -> Iterator[str]:
        for event in self._view.clues:
            if isinstance(event, e.Expelled) and event.dealt_to:
                takers = listed(map(self._who, dict.fromkeys(event.dealt_to)))
                yield f"The cards that {self._who(event.seat)} held were dealt to {takers}."

    def _clues(self, with_sizes: bool) -> Iterator[Line]:
        """The size of a hand tells which of its cards a clue is about."""

        def size(seat: Seat) -> str:
            return counted(fact.hand_sizes[seat], "card")

        view, voice, hints = self._view, self._voice, self._view.cards.hints
        for fact in self._facts:
            match fact.event:
                case e.FacultyDealt():
                    yield line("Everyone's first card was a professor.")
                case e.CardReceived(seat):
                    yield line(voice.name(seat, "You"), f" got {self._names(fact.cards)}.")
                case e.CardShown(seat, asker):
                    who = line(voice.name(seat, "You"), f", with {size(seat)}," * with_sizes)
                    shown = self._names(fact.cards)
                    yield line(who, f" showed {shown} to ", voice.name(asker), ".")
                case e.CardSeen(seat, holder, card):
                    saw = line(voice.name(seat, "You"), f" saw {hints[card].short} in ")
                    hand = " hand" + f" of {size(holder)}" * with_sizes
                    yield line(saw, voice.whose(holder), hand, ".")
                case e.Answered(seat, _, showed):
                    had = "showed one" if showed else "had none"
                    rounds = f"round{'s' * (len(fact.rounds) > 1)} {listed(map(str, fact.rounds))}"
                    who = line(f"In {rounds}, ", voice.name(seat))
                    yield line(who, f", with {size(seat)}, {had} of {self._names(fact.cards)}.")
                case e.Accused(seat, cards):
                    solution = solution_words(view.cards, cards)
                    yield line(voice.names[seat], " was wrong that ", solution, ".")
                case e.TrapdoorOpened(cards=cards) | e.MysteryRevealed(cards=cards):
                    yield line(f"The trapdoor was opened: {solution_words(view.cards, cards)}.")
        if self._never_held:
            have = "do not have" if view.seat in view.hats else "never had"
            yield line(f"You {have} {self._names(self._never_held, 'or')}.")

    def _steps(self, steps: Sequence[Step], supposing: str, supposed: int = 0) -> Iterator[str]:
        for step in steps:
            match step:
                case Forced():
                    yield from self._forced(step)
                case Crowded() if not self._goes_without_saying(step, supposed):
                    yield self._crowded(step)
                case Scarce():
                    yield self._scarce(step)
                case Cases(clue, cases):
                    for way, case in cases:
                        yield f"{self._if(clue, way)}:" if clue else supposing
                        hidden = 1 << way[0] if way[1] == TRAPDOOR else supposed
                        yield from (f"  {each}" for each in self._steps(case, "", hidden))

    def _goes_without_saying(self, step: Crowded, supposed: int) -> bool:
        """Whether it is of the viewer's own hand, or of the card that is supposed to be hidden."""
        own = sum(self._slots.received[self._view.seat]) if self._view.seat else 0
        fits = not step.clues and step.cards.bit_count() == step.slots.bit_count()
        return fits and (step.cards == supposed or not step.slots & ~own)

    def _if(self, clue: Clue, way: Way) -> str:
        card, event = self._names(1 << way[0]), self._view.clues[clue.at]
        if isinstance(event, e.Expelled):
            was = "was" if way == clue.demand[0] else "was not"
            return f"If {card} {was} one of {self._whose(event.seat)} cards"
        if isinstance(event, e.Answered):
            return f"If {self._who(event.seat)} showed {card} in clue {self._numbers[clue.at]}"
        return f"If {card} was the mistake in clue {self._numbers[clue.at]}"

    def _forced(self, step: Forced) -> Iterator[str]:
        """Says nothing of a step that only repeats its clue."""
        (at, demand), way = step
        if len(demand) == 1 or at not in self._numbers:
            card = self._names(1 << demand[0][0])
            if way is None:
                yield f"But then there is no place for {card}."
            elif len(demand) > 1 and way == demand[0]:
                yield f"{card} must be one of the cards that were dealt again."
            return
        event, clue = self._view.clues[at], f"clue {self._numbers[at]}"
        others = mask_of(each[0] for each in demand if each != way)
        card = self._names(1 << way[0]) if way else ""
        if isinstance(event, e.Answered):
            who = self._who(event.seat)
            if way:
                not_shown = f"{who} cannot have shown {self._names(others, 'or')}"
                yield f"In {clue}, {not_shown}. So it was {card}."
            else:
                yield f"But then {who} had nothing to show in {clue}."
        elif way:
            yield f"In {clue}, {self._names(others)} were right. So {card} was the mistake."
        else:
            yield f"But then the accusation in {clue} was right."

    def _crowded(self, step: Crowded) -> str:
        room, need = step.slots.bit_count(), step.cards.bit_count() + len(step.clues)
        if not room:
            return f"But then there is no place for {self._names(step.cards & -step.cards)}."
        cards = [self._names(1 << card) for card in members(step.cards)]
        cards += [
            f"one of {self._names(each.cards, 'or')} (clue {self._numbers[each.clue.at]})"
            for each in step.clues
        ]
        if need == room == 1 and step.slots & TRAPDOOR:
            deck = "it cannot be in the Hint Deck" if self._slots.deck else "the Hint Deck is empty"
            hidden = self._places(step.slots)[0]
            return f"Nobody can have {cards[0]}, and {deck}. So it is {hidden}."
        said = f"{listed(cards)} must be {listed(self._places(step.slots))}"
        if need > room:
            return f"But then {said}. That is {need} cards, with room for only {room}."
        return f"{said[0].upper()}{said[1:]}, so no other card fits there."

    def _scarce(self, step: Scarce) -> str:
        have, need = step.cards.bit_count(), step.slots.bit_count() + len(step.clues)
        if not have:
            return f"But then no card can be {self._places(step.slots & -step.slots)[0]}."
        cards, places = self._names(step.cards), self._places(step.slots)
        if need == 1:
            return f"No card but {cards} can be {places[0]}."
        for kind, what in (e.Answered, "shown"), (e.Accused, "wrongly named"):
            ats = [each.clue.at for each in step.clues]
            numbers = [str(self._numbers[at]) for at in ats if type(self._view.clues[at]) is kind]
            s = "s" * (len(numbers) > 1)
            places += [f"the card{s} {what} in clue{s} {listed(numbers)}"] if numbers else []
        said = f"{listed(places)} are {need} different cards, with only {cards} to choose from."
        if have < need:
            return f"But then {said}"
        return f"{said[0].upper()}{said[1:]} So none of those is anywhere else."

    def _places(self, slots: int) -> list[str]:
        """What the cards in the slots are, as in "Bob's 3 cards" and "the hidden spell"."""
        parts = [
            self._in_hand(seat, slots)
            for seat, received in self._slots.received.items()
            if slots & sum(received)
        ]
        if deck := (slots & self._slots.deck).bit_count():
            parts.append(f"the {counted(deck, 'card')} in the Hint Deck")
        return parts + [f"the hidden {_KINDS[pile]}" for pile in members(slots & TRAPDOOR)]

    def _in_hand(self, seat: Seat, slots: int) -> str:
        received, whose = self._slots.received[seat], self._whose(seat)
        numbers = [number for number, slot in enumerate(received, 1) if slot & slots]
        if single(slots & sum(received)):
            return f"{whose} {_ordinal(numbers[0]) if received[1:] else 'only'} card"
        if len(numbers) == len(received):
            return f"{whose} {len(numbers)} cards"
        if numbers[-1] == len(numbers):
            return f"{whose} first {len(numbers)} cards"
        return f"{whose} {listed(map(_ordinal, numbers))} cards"

    def _names(self, cards: int, joiner: str = "and") -> str:
        hints = self._view.cards.hints
        return listed((hints[card].short for card in self._view.cards.ids(cards)), joiner)

    def _who(self, seat: Seat) -> str:
        return self._voice.name(seat).text

    def _whose(self, seat: Seat) -> str:
        return plain(line(self._voice.whose(seat)))


def _only_bars(step: Step) -> bool:
    """Whether the step says where a card is not, rather than where it is."""
    return isinstance(step, Crowded) or (isinstance(step, Forced) and len(step.clue.demand) == 1)


def _ordinal(number: int) -> str:
    return {1: "first", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")
