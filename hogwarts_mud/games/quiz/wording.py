"""A quiz's events and its position, in words."""

from collections.abc import Sequence
from string import ascii_lowercase

from hogwarts_mud.engine.events import Event, GameEnded, Seat, TurnBegan
from hogwarts_mud.engine.voice import Narration, Voice, narrate_common
from hogwarts_mud.games.quiz import events as e
from hogwarts_mud.games.quiz.scoring import Standing, leaders
from hogwarts_mud.games.quiz.view import QuizView
from hogwarts_mud.questions.judge.verdict import RIGHT
from hogwarts_mud.text.style import BAD, BOLD, FAINT, GOOD, TITLE, Line, Span, counted, joined, line

_READ_OUT = 6  # places


def lettered(choices: Sequence[str]) -> dict[str, str]:
    return dict(zip(ascii_lowercase, choices, strict=False))


def _verdict(verdict: str) -> Span:
    return Span(verdict, GOOD if verdict == RIGHT else BAD)


def _choices(choices: Sequence[str]) -> list[Line]:
    return [line(Span(f"{key}) ", BOLD), each) for key, each in lettered(choices).items()]


def narrate(event: Event, voice: Voice) -> Narration:
    match event:
        case e.QuizOpened():
            master = event.quizmaster
            who = line(" ", voice.does(master, "are"), " the quizmaster.") if master else ()
            return Narration(line(f"The quiz has {counted(event.questions, 'question')}.", who))
        case e.Joined():
            return Narration(line(voice.does(event.seat, "play"), " from the next question."))
        case TurnBegan():
            return Narration(line(Span(f"Question {event.round}.", TITLE)), "opens")
        case e.QuestionDrawn():
            return Narration(line(f"The key, in secret: {event.answer}."), "aside")
        case e.QuestionRead():
            category = f"{event.category}: " if event.category else ""
            return Narration(line(category, Span(event.question, BOLD)))
        case e.ChoicesRead():
            return Narration(line("The choices: ", joined("  ", _choices(event.choices))))
        case e.AnswerIn():
            done = " passed." if event.passed else " answered."
            return Narration(line(voice.does(event.seat, "have"), done), "aside")
        case e.AnswerRevealed():
            return Narration(line("The answer: ", Span(event.answer, BOLD), "."), "opens")
        case e.Answered():
            did = voice.does(event.seat, "pick" if event.picked else "answer")
            said = f' "{event.typed}" in {event.millis / 1000:.1f} s: '
            words = line(did, said, _verdict(event.verdict), ".")
            if event.seat == voice.viewer:
                return Narration(words)
            # A quizmaster's screen has room only for those that may need overruling.
            return Narration(words, "aside" if event.picked or event.verdict == RIGHT else "opens")
        case e.Overruled():
            ruling = line(voice.whose(event.seat), " answer is ", _verdict(event.verdict), ".")
            return Narration(line("The quizmaster rules that ", ruling), "opens")
        case e.Scored():
            shown = leaders(event.totals, _READ_OUT, voice.viewer)
            places = joined(", ", (standing(each, event.points, voice) for each in shown))
            return Narration(line("Scores: ", places, "."), "opens")
        case GameEnded(reason="won" | "no_winner") if len(voice.names) == 1:  # nobody to beat
            over = line(Span("That was the last question.", TITLE))
            return narrate_common(event, voice)._replace(line=over)
    return narrate_common(event, voice)


def gained(points: Sequence[int | None], seat: Seat) -> int:
    return (points[seat - 1] or 0) if seat <= len(points) else 0


def standing(each: Standing, points: Sequence[int | None], voice: Voice) -> Line:
    gain = gained(points, each.seat)
    name, more = voice.name(each.seat, "You"), Span(f" (+{gain})", GOOD) if gain else ""
    return line(f"{each.place}. ", name, f" {each.total}", more)


def scoreboard(view: QuizView, voice: Voice, most: int) -> list[Line]:
    return [standing(each, view.points, voice) for each in leaders(view.totals, most, view.seat)]


def question(view: QuizView) -> list[Line]:
    """The question that is open or has just closed, and how it stands for the viewer."""
    if not view.asked:
        return []
    asked = view.asked[-1]
    heading = Span(f"Question {view.round} of {view.questions}", TITLE)
    category = Span(f" · {asked.category}", FAINT) if asked.category else ""
    rows = [line(heading, category), line(Span(asked.question, BOLD))]
    if view.answer is not None:
        verdict = view.verdicts.get(view.seat or 0)
        own = line(" You were ", _verdict(verdict), ".") if verdict else ()
        return [*rows, line("The answer: ", Span(view.answer, GOOD), ".", own)]
    rows += _choices(view.choices)
    if view.seat and view.seat == view.quizmaster:
        rows.append(
            line(Span(f"Answers in: {len(view.answers_in)} of {view.asked_seats - 1}.", FAINT))
        )
    elif view.seat in view.answers_in:
        rows.append(line(Span("Your answer is in.", FAINT)))
    return rows
