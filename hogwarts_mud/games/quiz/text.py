"""A quiz's commands, offers, reports and panel."""

from collections.abc import Mapping

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.recap import Recap, SeatRecap
from hogwarts_mud.engine.text import GameText, Intent, Offer, Option, Verb
from hogwarts_mud.engine.voice import Narration, Voice
from hogwarts_mud.games.quiz import asks, wording
from hogwarts_mud.games.quiz.view import QuizView
from hogwarts_mud.questions.judge.numbers import is_number, roman, with_digits
from hogwarts_mud.questions.judge.verdict import RIGHT
from hogwarts_mud.text.clean import fold, quoted
from hogwarts_mud.text.layout import clip, wrap
from hogwarts_mud.text.match import Names, words
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import Line, line, listed

_BARE_LINE = "bare line"  # the verb for words typed at the choices without `answer`
_GIVING_UP = ("no idea", "i dont know", "dont know", "idk", "dunno", "give up", "i give up")
_PASS = Option("pass", "`pass`")
_MOST_OFFERED = 6  # overrulings; the rest are typed
_MOST_LOOKED_AT = 10  # places
_SHOWN_WHILE_MARKING = 3  # places, to leave the log room for what was typed


class QuizText(GameText[QuizView]):
    verbs = (
        Verb("answer", "answer WORDS", "Answer. The words alone will do.", is_answer=True),
        Verb("choices", "choices", "See the choices. A right answer then earns half."),
        Verb("pass", "pass", "Give no answer to this question."),
        Verb("reveal", "reveal", "As quizmaster: close the question now.", may_be_text=True),
        Verb("proceed", "proceed", "As quizmaster: go on to the next question.", may_be_text=True),
        Verb("overrule", "overrule NAME", "As quizmaster: reverse the judge's verdict."),
        Verb("scoreboard", "scoreboard", "Everyone's points.", "report"),
    )
    briefing = (
        "Everyone answers every question at once. Type your answer, or see the `choices` for half "
        "the points. The quicker you are right, the more you score."
    )
    rulebook = """
# Quiz Night
Everyone answers every question at once, in secret. The most points win.
A right answer earns 1000 points, and up to 500 more for speed, which run out over 30 seconds.
`choices` shows you the choices, and halves your points. A wrong answer or a `pass` costs nothing.
A question closes when all have answered, or when time runs out.
# The quizmaster
With `quizmaster=on` the host does not answer, and sets the pace.
`reveal` closes a question now, `overrule NAME` reverses the judge, and `proceed` goes on.
# Afterwards
`csv` gives the results, for a spreadsheet.
"""

    def narrate(self, event: Event, voice: Voice) -> Narration:
        return wording.narrate(event, voice)

    def brief(self, view: QuizView) -> str:
        """It is short, as a longer one would cover the first question on a small screen."""
        if view.seat and view.seat == view.quizmaster:
            return "You set the pace: see `rules`."
        return "Be right, and be quick."

    def offer(self, view: QuizView, ask: Ask, voice: Voice) -> Offer:
        about = view.asked[-1].question
        match ask:
            case asks.Answer():
                question = "Be more specific." if ask.again else "Your answer?"
                options = [Option("choices", "`choices` (half the points)")] * ask.has_choices
                hint = "your answer, " + ("`choices` or `pass`" if options else "or `pass`")
                return Offer("answer", question, [*options, _PASS], hint, "answer", about=about)
            case asks.Pick():
                choices = wording.lettered(ask.choices)
                options = [Option(f"answer {each}", each, key) for key, each in choices.items()]
                hint = listed((f"`{key}`" for key in (*choices, "pass")), "or")
                return Offer("pick one", "Which?", [*options, _PASS], hint, _BARE_LINE, about=about)
            case asks.Proceed():
                return _offer_to_proceed(view, ask, voice)
        reveal = Option("reveal", "close the question now")
        return Offer("quizmaster", "They are answering.", [reveal], "`reveal`, or wait")

    def why_not_asked(self, view: QuizView) -> str:
        if view.answer is not None:
            return "This question has closed. Wait for the next."
        if view.seat in view.answers_in:
            return "Your seat has answered this question, and only its first answer counts."
        return "" if view.seat == view.quizmaster else "You play from the next question."

    def read(self, view: QuizView, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
        match verb, ask:
            case "answer", asks.Answer():
                if not rest:
                    raise NotUnderstood("Type your answer after `answer`, or by itself.")
                return Intent(PASS if _gives_up(rest) else Action("answer", (rest,)))
            case _, asks.Pick() if verb in ("answer", _BARE_LINE):
                return Intent(_pick(ask, rest, is_bare=verb == _BARE_LINE))
            case "overrule", asks.Proceed():
                return Intent(Action(verb, (str(Names("player", voice.names).one(rest)),)))
        return Intent(Action(verb))

    def report(self, view: QuizView, ask: Ask | None, voice: Voice, topic: str) -> list[Line]:
        if topic == "scoreboard":
            return wording.scoreboard(view, voice, view.players)
        return [*wording.question(view), *wording.scoreboard(view, voice, _MOST_LOOKED_AT)]

    def panel(self, view: QuizView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
        rows = [row for each in wording.question(view) for row in wrap(each, space.columns)]
        places = max(0, space.rows - len(rows) - 1)
        if isinstance(ask, asks.Proceed) and ask.typists:
            places = min(places, _SHOWN_WHILE_MARKING)
        rows += [(), *wording.scoreboard(view, voice, places)]
        return Panel([(clip(row, space.columns),) for row in rows[: space.rows]])

    def recap(self, public: QuizView, own: Mapping[Seat, QuizView]) -> Recap:
        seats = {
            seat: SeatRecap(line("Quizmaster"))
            if total is None
            else SeatRecap(line(f"Scored {total}"), total, {"score": total})
            for seat, total in enumerate(public.totals, 1)
        }
        return Recap([], seats)


def _offer_to_proceed(view: QuizView, ask: asks.Proceed, voice: Voice) -> Offer:
    onward = "the next question" if view.round < view.questions else "the final result"
    options = [Option("proceed", onward)]
    wrong_first = sorted(ask.typists, key=lambda seat: view.verdicts[seat] == RIGHT)
    for seat in wrong_first[:_MOST_OFFERED]:
        name, verdict = voice.names[seat], "wrong" if view.verdicts[seat] == RIGHT else "right"
        options.append(Option(f"overrule {name}", f"mark {name} {verdict}"))
    return Offer("quizmaster", "Go on?", options, "Enter, or `overrule NAME`", on_enter="proceed")


def _gives_up(typed: str) -> bool:
    return " ".join(words(typed.replace("'", ""))) in _GIVING_UP


def _has_a_number(choice: str) -> bool:
    return any(is_number(word) or roman(word) for word in with_digits(words(choice)))


def _pick(ask: asks.Pick, typed: str, is_bare: bool) -> Action:
    """A choice may itself be a letter. A bare line is then the key, and `answer` the choice."""
    by_key = [wording.lettered(ask.choices).get(typed.lower().rstrip(")."), "")]
    by_words = [typed, *(each for each in ask.choices if fold(each) == fold(typed))]
    for meant in by_key + by_words if is_bare else by_words + by_key:
        if meant in ask.choices:
            return Action("pick", (meant,))
    if _gives_up(typed):
        return PASS
    by_number = {str(number): each for number, each in enumerate(ask.choices, 1)}
    if typed in by_number and not any(map(_has_a_number, ask.choices)):
        return Action("pick", (by_number[typed],))
    raise NotUnderstood(f"{quoted(typed)} is not one of the choices. Type a letter, or `pass`.")
