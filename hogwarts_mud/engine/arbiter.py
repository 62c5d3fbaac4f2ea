"""Runs a game's rules. Every action reaches a running game through the Arbiter.

At most one decision is pending. Every change returns a Record, which the caller must store before
it tells anyone. A refused action changes nothing.

With `hold`, a decision whose closing would end the side question stays open, though nobody is left
to answer it, until `expire` is called without `hold`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from hogwarts_mud.engine.chance import Chance, seed_hash
from hogwarts_mud.engine.decision import PASS, Action, Ask, Credit, Decision, Reaction, Rules, Steps
from hogwarts_mud.engine.events import (
    EVERYONE,
    Event,
    GameBegan,
    GameEnded,
    Reason,
    Seat,
    TurnBegan,
)
from hogwarts_mud.engine.record import Actor, Answer, Opening, Record
from hogwarts_mud.text.refusals import Refusal, Stale


class Pending(NamedTuple):
    id: int  # counted for each seat, so that it tells nothing of the others' decisions
    ask: Ask
    in_window: bool


class Arbiter:
    def __init__(self, new_rules: Callable[[Opening], Rules], opening: Opening) -> None:
        self._new_rules = new_rules
        self._opening = opening
        self._seq = 0
        self._last_ids: Counter[Seat] = Counter()
        self._reset((), 0)

    def _reset(self, events: Iterable[Event], position: int) -> None:
        self._rules = self._new_rules(self._opening)
        self._chance = Chance(self._opening.seed, position)
        self._turn_chance = position
        self._decision: Decision | None = None
        self._given: dict[Seat, Action] = {}
        self._steps = self._whole_game()
        for event in events:
            self._rules.apply(event)

    @property
    def pending(self) -> dict[Seat, Pending]:
        """The seats that have yet to answer."""
        if (decision := self._decision) is None:
            return {}
        return {
            seat: Pending(self._last_ids[seat], ask, decision.window and seat in decision.asks)
            for seat, ask in {**decision.asks, **decision.early}.items()
            if seat not in self._given
        }

    @property
    def side_pending(self) -> dict[Seat, Pending]:
        """The seats that may yet answer the side question."""
        side = self._rules.side_question() if self._decision else None
        return {s: Pending(side.id, ask, False) for s, ask in side.asks.items()} if side else {}

    @property
    def pauses(self) -> int:
        """The length of the interval, if the game is in one."""
        return self._decision.pauses if self._decision else 0

    def credit(self, seat: Seat) -> Credit:
        return self._rules.credit(seat)

    def start(self) -> Record:
        return self._run(None)

    def submit(
        self, seat: Seat, decision_id: int, action: Action, by: Actor, hold: bool = False
    ) -> Record:
        pending = self.pending.get(seat)
        if pending is None or pending.id != decision_id:
            raise Stale("That decision has closed.")
        verdict = ""
        if self._decision and self._decision.judge:
            pending.ask.check(action)
            verdict = self._decision.judge(action)
        judged = action._replace(verdict=verdict)
        return self._answer((Answer(seat, judged, by),), False, hold)

    def submit_side(self, seat: Seat, side_id: int, action: Action) -> Record:
        side, pending = self._rules.side_question(), self.side_pending.get(seat)
        if side is None or pending is None or pending.id != side_id:
            raise Stale("It is too late for that side answer.")
        pending.ask.check(action)
        # The words are not kept, as they may be a private line that was typed at the wrong moment.
        return self._answer_side(Answer(seat, Action(action.verb, (), side.judge(action)), "side"))

    def expire(self, hold: bool = False) -> Record:
        """Plays the default for each seat that has not answered, as time has run out."""
        early = self._decision.early if self._decision else {}
        late = [(seat, pending) for seat, pending in self.pending.items() if seat not in early]
        defaults = tuple(Answer(seat, pending.ask.default(), "timer") for seat, pending in late)
        return self._answer(defaults, True, hold)

    def admit(self) -> Record:
        """Adds a seat. The open decision goes on without it."""
        event = self._rules.admit()
        self._rules.apply(event)
        return replace(self._record([event], ()), admits=True)

    def abandon(self) -> Record:
        return self.stop("abandoned")

    def stop(self, reason: Literal["abandoned", "no_winner"]) -> Record:
        """Ends the game where it stands."""
        self._steps = self._end(None, reason)
        return self._run(None)

    def rerun(self, record: Record) -> Record:
        """Plays a stored record's actions again, keeping the verdicts that it holds."""
        if record.seq == 1:
            return self.start()
        if record.expired:
            return self.expire(record.held)
        if record.answers or record.admits:
            return self._answer_again(record)
        is_unwon = record.ending and record.ending.reason == "no_winner"
        return self.stop("no_winner" if is_unwon else "abandoned")

    def resume(self, records: Sequence[Record]) -> Record | None:
        """Carries on from a game's records, running only the turn in progress again.

        Recorded events always stand. If these rules would play that turn otherwise, it ends where
        it stood, and the record returned begins the next.
        """
        last = records[-1]
        events = [event for record in records for event in record.events]
        agrees = last.ending is None and self._replay_turn(records, events)
        self._seq = last.seq
        self._last_ids = Counter(seat for record in records for seat in record.asked)
        if agrees:
            return None
        self._reset(events, last.chance)
        if last.ending:
            return None
        self._steps = self._turns()
        return self._run(None)

    def _replay_turn(self, records: Sequence[Record], events: list[Event]) -> bool:
        began = [(i, event) for i, event in enumerate(events) if isinstance(event, TurnBegan)]
        done = began[-1][0] + 1 if began else 0
        self._reset(events[:done], records[-1].turn_chance)
        first = 0
        if began:
            turn = began[-1][1]
            self._steps = self._turns(turn.seat)
            first = max(i for i, r in enumerate(records) if any(e is turn for e in r.events))
        again = [self._run(None)]
        try:
            again += map(self._answer_again, records[first + 1 :])
        except Refusal:
            return False
        same_asks = [r.asked for r in again] == [r.asked for r in records[first:]]
        return same_asks and [event for r in again for event in r.events] == events[done:]

    def _answer_again(self, record: Record) -> Record:
        if record.admits:
            return self.admit()
        if record.answers and record.answers[0].by == "side":
            return self._answer_side(record.answers[0])
        return self._answer(record.answers, record.expired, record.held)

    def _answer_side(self, answer: Answer) -> Record:
        side = self._rules.side_question()
        if side is None or answer.seat not in side.asks:
            raise Stale("It is too late for that side answer.")
        event = side.event(answer.seat, answer.action.verdict)
        self._rules.apply(event)
        return replace(self._record([event], ()), answers=(answer,))

    def _answer(self, answers: tuple[Answer, ...], expired: bool, hold: bool) -> Record:
        decision, pending = self._decision, self.pending
        if decision is None or any(answer.seat not in pending for answer in answers):
            raise Stale("That decision has closed.")
        for seat, action, _ in answers:
            pending[seat].ask.check(action)
        if decision.react and not expired:
            ((seat, action, _),) = answers
            reaction = decision.react(seat, pending[seat].ask, action)
            return replace(self._react(decision, seat, action, reaction), answers=answers)
        self._given.update((seat, action) for seat, action, _ in answers)
        actions = [self._given[seat] for seat in decision.asks if seat in self._given]
        interrupted = decision.window and any(action != PASS for action in actions)
        closes = interrupted or len(actions) == len(decision.asks)
        held = hold and closes and not interrupted and self._ends_side_question(decision)
        record = self._run(self._given) if closes and not held else self._record([], ())
        return replace(record, answers=answers, expired=expired, held=held)

    def _react(self, decision: Decision, seat: Seat, action: Action, reaction: Reaction) -> Record:
        for event in reaction.events:
            self._rules.apply(event)
        if reaction.ask:
            self._decision = replace(decision, asks={**decision.asks, seat: reaction.ask})
            self._last_ids[seat] += 1
            return replace(self._record([*reaction.events], (seat,)), private=True)
        self._given[seat] = action
        if reaction.closes or decision.asks.keys() <= self._given.keys():
            record = self._run(self._given)
            return replace(record, events=reaction.events + record.events)
        return replace(self._record([*reaction.events], ()), private=True)

    def _ends_side_question(self, decision: Decision) -> bool:
        asks = {**decision.asks, **decision.early}
        return any(asks[seat].ends_side_question(action) for seat, action in self._given.items())

    def _run(self, reply: dict[Seat, Action] | None) -> Record:
        """Runs the rules up to the next decision, or to the end."""
        early = self._decision.early if self._decision else {}
        still_open = {seat: ask for seat, ask in early.items() if seat not in self._given}
        self._decision, self._given = None, {}
        events = []
        step = self._steps.send(reply)
        while isinstance(step, Event):
            self._rules.apply(step)
            events.append(step)
            if isinstance(step, GameEnded):
                self._steps.close()  # breaks its reference cycle with the arbiter
                return self._record(events, ())
            step = next(self._steps)
        if not isinstance(step, Decision):
            raise TypeError(f"The rules yielded {step!r}. Is `from` missing after a `yield`?")
        self._decision = step
        asks = {**step.asks, **step.early}
        asked = tuple(seat for seat, ask in asks.items() if still_open.get(seat) != ask)
        self._last_ids.update(asked)
        return self._record(events, asked)

    def _record(self, events: list[Event], asked: tuple[Seat, ...]) -> Record:
        """The next record, as yet without the answers that caused it."""
        self._seq += 1
        position = self._chance.position
        return Record(self._seq, (), False, tuple(events), asked, position, self._turn_chance)

    def _whole_game(self) -> Steps:
        yield GameBegan(self._opening.seats, seed_hash(self._opening.seed), audience=EVERYONE)
        yield from self._rules.set_up(self._chance)
        yield from self._turns()

    def _turns(self, in_progress: Seat | None = None) -> Steps:
        if in_progress is not None:
            yield from self._rules.turn(in_progress, self._chance)
        while (outcome := self._rules.outcome()) is None:
            seat, round_number = self._rules.next_turn()
            if round_number > self._opening.rounds:
                yield from self._end(None, "round_limit")
                return
            self._turn_chance = self._chance.position
            yield TurnBegan(seat, round_number, audience=EVERYONE)
            yield from self._rules.turn(seat, self._chance)
        reason: Reason = "won" if outcome.winner else "shared" if outcome.sharers else "no_winner"
        yield from self._end(outcome.winner, reason, outcome.sharers)

    def _end(self, winner: Seat | None, reason: Reason, sharers: tuple[Seat, ...] = ()) -> Steps:
        yield from self._rules.reveal()
        yield GameEnded(winner, reason, self._opening.seed.hex(), sharers, audience=EVERYONE)
