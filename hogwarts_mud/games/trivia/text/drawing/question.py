"""The latest question, with its choices, who said what, and its answer."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hogwarts_mud.engine.events import PUBLIC, Seat, Viewer
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia.text.drawing.phrases import cut, packed, shortened
from hogwarts_mud.games.trivia.text.summaries import outcome
from hogwarts_mud.games.trivia.text.wording import letters
from hogwarts_mud.games.trivia.view import Asked, Reply, TriviaView
from hogwarts_mud.text.layout import fit, width, wrap
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    GOOD,
    PLAIN,
    RULE,
    TITLE,
    CachedLine,
    Line,
    Span,
    Style,
    joined,
    line,
)

CHOICE_LETTER = Style("cyan", bold=True)
_GAP = Span("  ")


class QuestionPane(NamedTuple):
    heading: Line | None  # for a rule above the rows, if there is room for one
    rows: Sequence[Line]
    is_cut: bool = False


_NONE_YET = QuestionPane((), [CachedLine([Span("Each question will be shown here.", FAINT)])])


def question_pane(view: TriviaView, voice: Voice, columns: int, rows: int) -> QuestionPane:
    """Draws the latest question in at most this many rows, its rule included."""
    if not view.asked:
        return _NONE_YET
    asked = view.asked[-1]
    # Everyone who has no part in it is shown the same.
    viewer = voice.viewer if voice.viewer in (asked.seat, asked.caller) else PUBLIC
    return view.panel_cache.of(
        _pane,
        (asked.seat, asked.category, asked.question, asked.final, asked.choices, asked.caller),
        asked.answer,
        asked.replies,
        viewer,
        tuple(voice.names.items()),
        voice.programs,
        columns,
        rows,
    )


@lru_cache(maxsize=256)
def _pane(
    as_put: tuple[Seat, str | None, str, bool, tuple[str, ...], Seat | None],
    answer: str | None,
    replies: tuple[Reply, ...],
    viewer: Viewer,
    names: tuple[tuple[Seat, str], ...],
    programs: frozenset[Seat],
    columns: int,
    rows: int,
) -> QuestionPane:
    asked = Asked(*as_put, answer=answer, replies=replies)
    voice = Voice(viewer, dict(names), programs=programs)
    topic = ": ".join(filter(None, ["Final question" if asked.final else "", asked.category]))
    heading = _heading(topic or "Question", voice.name(asked.seat))
    text = Span(asked.question, PLAIN if answer else BOLD)
    choices, result = _choices(asked.choices, answer), outcome(asked, voice)
    question, told = _wrapped(text, columns), _run_together([result], columns)
    if len(form := [*question, *_packed(choices, columns), *told]) < rows:
        return QuestionPane(heading, form)
    if answer is None:
        name = line(Span("For ", FAINT), voice.name(asked.seat), Span(": ", FAINT))
        for form in _forms(line(name, text), [*choices, result], columns):
            if len(form) <= rows:
                break
        return QuestionPane(None, cut(form, columns, rows), len(form) > rows)
    if len(form := [*question, *told]) < rows:  # the choices no longer matter
        return QuestionPane(heading, form)
    if len(form) == rows:
        return QuestionPane(None, form)
    if len(last := told) > rows // 2:
        last = cut(wrap(outcome(asked, voice, briefly=True), columns), columns, rows // 2)
    first = cut(question, columns, rows - len(last))
    return QuestionPane(None, [*first, *last], is_cut=True)


def _forms(question: Line, rest: list[Line], columns: int) -> Iterator[list[Line]]:
    """Ways to lay out an open question, the roomiest first. Only the last breaks a short choice."""
    *start, end = wrap(question, columns)
    rest = [*filter(None, rest)]
    yield [*map(CachedLine, [*start, end, *packed(rest, _GAP, columns)])]
    yield [*map(CachedLine, [*start, *packed([end, *rest], _GAP, columns)])]
    yield _run_together([question, *rest], columns)


def _run_together(parts: list[Line], columns: int) -> list[Line]:
    whole = joined(_GAP, filter(None, parts))
    return [*map(CachedLine, wrap(whole, columns))] if whole else []


@lru_cache(maxsize=1024)
def _heading(topic: str, name: Span) -> Line:
    return CachedLine((Span(topic, TITLE), Span(", for ", FAINT), name))


@lru_cache(maxsize=1024)
def _wrapped(text: Span, columns: int) -> tuple[Line, ...]:
    return tuple(map(CachedLine, wrap((text,), columns)))


@lru_cache(maxsize=1024)
def _packed(choices: tuple[Line, ...], columns: int) -> tuple[Line, ...]:
    return tuple(map(CachedLine, packed(choices, _GAP, columns)))


@lru_cache(maxsize=1024)
def _choices(choices: tuple[str, ...], answer: str | None) -> tuple[Line, ...]:
    if not choices:
        return ()
    other = PLAIN if answer is None else FAINT
    label = CHOICE_LETTER if answer is None else FAINT
    return tuple(
        CachedLine((Span(f"{letter}) ", label), Span(choice, GOOD if choice == answer else other)))
        for letter, choice in zip(letters(choices), choices, strict=True)
    )


@lru_cache(maxsize=2048)
def heading_rule(heading: Line, note: Line, columns: int) -> Line:
    """A rule with the heading at its left, and the note at its right if that fits too."""
    start = line(RULE, " ", shortened(heading, columns - 4), " ") if heading else ()
    end = line(" ", note, " ", RULE) if note and width(start) + width(note) + 4 <= columns else ()
    return CachedLine((*fit(start, columns - width(end), RULE), *end))
