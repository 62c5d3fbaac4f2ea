"""The arbiter: the only door into a running game.

At most one decision is pending. Every change returns a Record, which the caller must store before
it tells anyone. A refused action changes nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hogwarts_mud.engine.chance import Chance, seed_hash
from hogwarts_mud.engine.decision import PASS, Action, Ask, Decision, Rules, Steps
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
        self._asked: Counter[Seat] = Counter()
        self._rewind((), 0)

    def _rewind(self, events: Iterable[Event], position: int) -> None:
        self._rules = self._new_rules(self._opening)
        self._chance = Chance(self._opening.seed, position)
        self._turn_chance = position
        self._decision: Decision | None = None
        self._held: dict[Seat, Action] = {}
        self._steps = self._whole_game()
        for event in events:
            self._rules.apply(event)

    @property
    def pending(self) -> dict[Seat, Pending]:
        """The seats that have yet to answer."""
        if (decision := self._decision) is None:
            return {}
        return {
            seat: Pending(self._asked[seat], ask, decision.window and seat in decision.asks)
            for seat, ask in {**decision.asks, **decision.early}.items()
            if seat not in self._held
        }

    def start(self) -> Record:
        return self._run(None)

    def submit(self, seat: Seat, decision_id: int, action: Action, by: Actor) -> Record:
        pending = self.pending.get(seat)
        if pending is None or pending.id != decision_id:
            raise Stale("That decision has closed.")
        verdict = ""
        if self._decision and self._decision.judge:
            pending.ask.check(action)
            verdict = self._decision.judge(action)
        judged = action._replace(verdict=verdict)
        return self._answer((Answer(seat, judged, by),), expired=False)

    def expire(self) -> Record:
        """Time has run out: the default is played for each seat that has not answered."""
        early = self._decision.early if self._decision else {}
        late = [(seat, pending) for seat, pending in self.pending.items() if seat not in early]
        return self._answer(tuple(Answer(s, p.ask.default(), "timer") for s, p in late), True)

    def abandon(self) -> Record:
        self._steps = self._end(None, "abandoned")
        return self._run(None)

    def again(self, record: Record) -> Record:
        """What these rules make of a stored record's actions, with the verdicts that it holds."""
        if record.seq == 1:
            return self.start()
        if not record.answers:
            return self.abandon()
        return self.expire() if record.expired else self._answer(record.answers, expired=False)

    def resume(self, records: Sequence[Record]) -> Record | None:
        """Carries on from a game's records, running only the turn in progress again.

        Recorded events always stand. If these rules would play that turn otherwise, it ends where
        it stood, and the record returned begins the next.
        """
        last = records[-1]
        events = [event for record in records for event in record.events]
        agrees = last.ending is None and self._replay_turn(records, events)
        self._seq = last.seq
        self._asked = Counter(seat for record in records for seat in record.asked)
        if agrees:
            return None
        self._rewind(events, last.chance)
        if last.ending:
            return None
        self._steps = self._turns()
        return self._run(None)

    def _replay_turn(self, records: Sequence[Record], events: list[Event]) -> bool:
        began = [(i, event) for i, event in enumerate(events) if isinstance(event, TurnBegan)]
        done = began[-1][0] + 1 if began else 0
        self._rewind(events[:done], records[-1].turn_chance)
        first = 0
        if began:
            turn = began[-1][1]
            self._steps = self._turns(turn.seat)
            first = max(i for i, r in enumerate(records) if any(e is turn for e in r.events))
        again = [self._run(None)]
        try:
            again += [self._answer(r.answers, r.expired) for r in records[first + 1 :]]
        except Refusal:
            return False
        same_asks = [r.asked for r in again] == [r.asked for r in records[first:]]
        return same_asks and [event for r in again for event in r.events] == events[done:]

    def _answer(self, answers: tuple[Answer, ...], expired: bool) -> Record:
        decision, pending = self._decision, self.pending
        if decision is None or any(answer.seat not in pending for answer in answers):
            raise Stale("That decision has closed.")
        for seat, action, _ in answers:
            pending[seat].ask.check(action)
        self._held.update((seat, action) for seat, action, _ in answers)
        given = [self._held[seat] for seat in decision.asks if seat in self._held]
        called = decision.window and any(action != PASS for action in given)
        if called or len(given) == len(decision.asks):
            return self._run(self._held, answers, expired)
        return self._record(answers, expired, [], ())

    def _run(
        self,
        reply: dict[Seat, Action] | None,
        answers: tuple[Answer, ...] = (),
        expired: bool = False,
    ) -> Record:
        """Runs the rules up to the next decision, or to the end."""
        early = self._decision.early if self._decision else {}
        standing = {seat: ask for seat, ask in early.items() if seat not in self._held}
        self._decision, self._held = None, {}
        events = []
        step = self._steps.send(reply)
        while isinstance(step, Event):
            self._rules.apply(step)
            events.append(step)
            if isinstance(step, GameEnded):
                self._steps.close()  # or it and the arbiter would keep each other alive
                return self._record(answers, expired, events, ())
            step = next(self._steps)
        self._decision = step
        asks = {**step.asks, **step.early}
        asked = tuple(seat for seat, ask in asks.items() if standing.get(seat) != ask)
        self._asked.update(asked)
        return self._record(answers, expired, events, asked)

    def _record(
        self,
        answers: tuple[Answer, ...],
        expired: bool,
        events: list[Event],
        asked: tuple[Seat, ...],
    ) -> Record:
        self._seq += 1
        position = self._chance.position
        return Record(
            self._seq, answers, expired, tuple(events), asked, position, self._turn_chance
        )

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
        yield from self._end(outcome.winner, "won" if outcome.winner else "no_winner")

    def _end(self, winner: Seat | None, reason: Reason) -> Steps:
        yield from self._rules.reveal()
        yield GameEnded(winner, reason, self._opening.seed.hex(), audience=EVERYONE)
