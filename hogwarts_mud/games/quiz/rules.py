"""The rules of a quiz. A turn is one question, which every player answers at once."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import (
    Action,
    Ask,
    Credit,
    Decision,
    Outcome,
    Reaction,
    Rules,
    Steps,
    decide,
)
from hogwarts_mud.engine.events import ALL, EVERYONE, NOBODY, Audience, Event, Seat, only
from hogwarts_mud.engine.record import DAILY, FAMILIARITY, Opening
from hogwarts_mud.games.quiz import asks
from hogwarts_mud.games.quiz import events as e
from hogwarts_mud.games.quiz.scoring import standings, worth
from hogwarts_mud.games.quiz.view import QuizView
from hogwarts_mud.questions.choices import arranged, needs_choices
from hogwarts_mud.questions.judge.verdict import RIGHT, VAGUE, WRONG, judge
from hogwarts_mud.questions.question import DIFFICULTIES, Question

# How often a bot knows the answer, in percent, and the longest that it is held to have taken.
BOTS = {"easy": (20, 30_000), "normal": (45, 20_000), "hard": (80, 12_000)}
_SCOREBOARD_PAUSES = 6
_FEWEST = 5  # answers that earn house points


class QuizRules(Rules):
    def __init__(self, entries: Sequence[Any], usable: Sequence[int], opening: Opening) -> None:
        self._entries, self._unasked = entries, list(usable)
        self._view, terms = QuizView(opening.seats, ALL), opening.terms
        self._questions: int = min(terms["questions"], len(usable))
        self._master: Seat | None = terms["quizmaster"]
        # The lowest are asked first: the least familiar, or in a daily quiz the easiest.
        self._ranks: Sequence[int] = terms.get(FAMILIARITY) or [0] * len(entries)
        if DAILY in terms:
            self._ranks = [DIFFICULTIES.index(Question.restored(q).difficulty) for q in entries]
        self._bots = {seat: BOTS[level] for seat, level in enumerate(terms["bots"], 1) if level}
        self._answered, self._judged_right = Counter[Seat](), Counter[Seat]()

    @property
    def _players(self) -> list[Seat]:
        return [seat for seat, total in enumerate(self._view.totals, 1) if total is not None]

    def admit(self) -> Event:
        seat = len(self._view.totals) + 1
        return e.Joined(seat, audience=self._with_the_master(seat))

    def apply(self, event: Event) -> None:
        self._view.apply(event)
        if isinstance(event, e.QuestionDrawn):
            self._unasked.remove(event.number)
        elif isinstance(event, e.Answered) and event.verdict != VAGUE:
            self._answered[event.seat] += 1
            self._judged_right[event.seat] += event.verdict == RIGHT

    def set_up(self, chance: Chance) -> Steps:
        yield e.QuizOpened(self._questions, self._master, audience=EVERYONE)

    def next_turn(self) -> tuple[Seat, int]:
        return self._master or 1, self._view.round + 1

    def outcome(self) -> Outcome | None:
        if self._view.round < self._questions:
            return None
        places = standings(self._view.totals).values()
        best = tuple(each.seat for each in places if each.place == 1 and each.total)
        return Outcome(best[0]) if len(best) == 1 else Outcome(None, best)

    def credit(self, seat: Seat) -> Credit:
        """A quiz can be as short, as lonely and as kindly marked as its host likes."""
        rivals = [
            each for each, count in self._answered.items() if count >= _FEWEST and each != seat
        ]
        if seat == self._master:
            return Credit("" if rivals else f"nobody answered {_FEWEST} questions")
        if self._answered[seat] < _FEWEST:
            return Credit(f"you answered fewer than {_FEWEST} questions")
        if not rivals:
            return Credit("", f"a win takes a rival who answered {_FEWEST} questions")
        if self._judged_right[seat] < _FEWEST:
            return Credit("", f"a win takes {_FEWEST} answers that the judge marked right")
        return Credit()

    def turn(self, seat: Seat, chance: Chance) -> Steps:
        least = min(self._ranks[each] for each in self._unasked)
        number = chance.pick([each for each in self._unasked if self._ranks[each] == least])
        question = Question.restored(self._entries[number])
        yield e.QuestionDrawn(number, question.answer, audience=NOBODY)
        yield e.QuestionRead(
            self._view.round, question.category, question.as_read, audience=EVERYONE
        )
        choices = tuple(arranged(question, chance.shuffled)) if question.wrong else ()
        knowers = {bot for bot, (knows, _) in self._bots.items() if chance.below(100) < knows}
        put: dict[Seat, Ask]
        if needs_choices(question):
            yield e.ChoicesRead(self._view.round, choices, audience=EVERYONE)
            put = {each: asks.Pick(choices, each in knowers) for each in self._players}
        else:
            put = {each: asks.Answer(bool(choices), each in knowers) for each in self._players}
        given = yield Decision(
            put,
            early={self._master: asks.MayReveal()} if self._master else {},
            judge=lambda action: judge(question, action.args[0]) if action.verb == "answer" else "",
            react=partial(self._react, choices),
        )
        yield e.AnswerRevealed(self._view.round, question.answer, audience=EVERYONE)
        answers = {each.seat: each for each in self._marked(question, given, chance)}
        yield from answers.values()
        yield from self._scoreboard(answers)

    def _with_the_master(self, seat: Seat) -> Audience:
        return only(seat, self._master) if self._master else only(seat)

    def _react(self, choices: tuple[str, ...], seat: Seat, ask: Ask, action: Action) -> Reaction:
        if seat == self._master:
            return Reaction(closes=action.verb == asks.REVEAL.verb)
        if action.verb == asks.CHOICES.verb:
            read = e.ChoicesRead(self._view.round, choices, audience=only(seat))
            return Reaction((read,), asks.Pick(choices))
        if action.verdict == VAGUE and isinstance(ask, asks.Answer) and not ask.again:
            vague = e.Answered(
                seat, action.args[0], VAGUE, False, action.millis, audience=only(seat)
            )
            return Reaction((vague,), asks.Answer(has_choices=False, again=True))
        passed = action.verb == "pass"
        return Reaction((e.AnswerIn(seat, passed, audience=self._with_the_master(seat)),))

    def _marked(
        self, question: Question, given: Mapping[Seat, Action], chance: Chance
    ) -> Iterator[e.Answered]:
        for seat in self._players:
            action = given.get(seat)
            if action is None or action.verb == "pass":
                continue
            typed = action.args[0] if action.args else question.answer
            is_right = action.verdict == RIGHT if action.verdict else typed == question.answer
            picked = action.verb == "pick" or needs_choices(question)
            millis = action.millis
            if seat in self._bots:
                millis = self._bots[seat][1] - chance.below(self._bots[seat][1] // 2)
            verdict, audience = RIGHT if is_right else WRONG, self._with_the_master(seat)
            yield e.Answered(seat, typed, verdict, picked, millis, audience=audience)

    def _scoreboard(self, answers: Mapping[Seat, e.Answered]) -> Steps:
        """Shows the scores, until the interval is over or the quizmaster goes on."""
        before = self._view.totals
        yield self._scored(before, answers)
        if self._master is None:
            if self._view.round < self._questions:
                yield Decision({}, pauses=_SCOREBOARD_PAUSES)
            return
        ask = asks.Proceed(tuple(seat for seat, each in answers.items() if not each.picked))
        while (action := (yield from decide(self._master, ask))).verb == "overrule":
            seat = int(action.args[0])
            if self._view.verdicts[seat] != answers[seat].verdict:  # so this is the second time
                others = tuple(each for each in ask.typists if each != seat)
                ask = asks.Proceed(others, (*ask.settled, seat))
            verdict = WRONG if self._view.verdicts[seat] == RIGHT else RIGHT
            yield e.Overruled(seat, verdict, audience=EVERYONE)
            yield self._scored(before, answers)

    def _scored(self, before: Sequence[int | None], answers: Mapping[Seat, e.Answered]) -> e.Scored:
        right = (each for each in answers.values() if self._view.verdicts[each.seat] == RIGHT)
        won = {each.seat: worth(each.millis, each.picked) for each in right}
        seats = list(enumerate([*before, *self._view.totals[len(before) :]], 1))  # and latecomers
        points = tuple(None if had is None else won.get(seat, 0) for seat, had in seats)
        totals = tuple(None if had is None else had + won.get(seat, 0) for seat, had in seats)
        return e.Scored(points, totals, audience=EVERYONE)
