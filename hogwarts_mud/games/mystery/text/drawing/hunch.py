"""The reader's last hunch with its answers, in as many words as there is room for."""

from collections.abc import Iterator
from functools import lru_cache

from hogwarts_mud.engine.events import PUBLIC, Seat
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.view import Hunch, MysteryView
from hogwarts_mud.text.layout import fit, width, wrap
from hogwarts_mud.text.style import BOLD, FAINT, CachedLine, Line, Span, joined, line

ROWS = 2  # in which any hunch fits, from 40 columns


def draw_hunches(view: MysteryView, voice: Voice, rows: int, columns: int) -> list[Line]:
    """A spectator has the latest by anyone. So has a player, as well, if there are rows for two."""
    latest = view.hunches[-1] if view.hunches else None
    shown = [view.own_hunch if view.seat else latest]
    if rows >= 2 * ROWS and latest is not shown[0]:
        shown.append(latest)
    # A hunch changes only by gaining answers.
    stages = [(each, len(each.showed), len(each.shown)) if each else None for each in shown]
    reader = view.seat, {**voice.names}
    return view.panel_cache.of(_hunches, view.cards, *reader, stages, rows, columns)


def _hunches(
    cards: Cards,
    seat: Seat | None,
    names: dict[Seat, str],
    stages: list[tuple[Hunch, int, int] | None],
    rows: int,
    columns: int,
) -> list[Line]:
    voice, drawn = Voice(seat or PUBLIC, names), list[Line]()
    each = rows // len(stages)
    for stage in stages:
        if stage:
            lines = _fitted(cards, voice, stage[0], each, columns)
        else:
            lines = [line(Span(f"{'Your' if seat else 'The'} last hunch will stay here.", FAINT))]
        drawn += [CachedLine(fit(text, columns)) for text in lines[:each]]
        drawn += [_blank(columns)] * (each - len(lines))
    return drawn + [_blank(columns)] * (rows - len(drawn))


@lru_cache(maxsize=256)
def _blank(columns: int) -> Line:
    return CachedLine(fit((), columns))


def _fitted(cards: Cards, voice: Voice, hunch: Hunch, rows: int, columns: int) -> list[Line]:
    for asked, answers in _wordings(cards, voice, hunch):
        lines = [line(asked, " ", answers)] if rows == 1 else [asked, *wrap(answers, columns)]
        if len(lines) <= rows and width(lines[0]) <= columns:
            return lines
    return wrap(_tersest(cards, voice, hunch), columns)


def _wordings(cards: Cards, voice: Voice, hunch: Hunch) -> Iterator[tuple[Line, Line]]:
    """What was asked and what was answered, from the plainest wording to the shortest."""
    named = ", ".join(cards.hints[card].short for card in hunch.cards) + "."
    whose = line(Span("Your", BOLD)) if hunch.asker == voice.viewer else voice.whose(hunch.asker)
    in_full = line(whose, Span(" hunch: ", BOLD), named)
    answers = [
        (
            seat,
            Span(cards.hints[hunch.shown[seat]].short, BOLD) if seat in hunch.shown else "a card",
        )
        if showed
        else (seat, "")
        for seat, showed in hunch.showed.items()
    ]
    sentences = (
        line(voice.name(seat, "You"), line(" showed ", card) if card else " had none", ".")
        for seat, card in answers
    )
    yield in_full, (said := joined(" ", sentences))
    listed = joined(", ", (line(voice.name(s, "You"), ": ", card or "none") for s, card in answers))
    yield in_full, listed
    for asked in (line(Span("Hunch: ", BOLD), named), line(named)):
        yield asked, said
        yield asked, listed


def _tersest(cards: Cards, voice: Voice, hunch: Hunch) -> Line:
    """Each card with the hat of whoever showed it, and then the other answers."""
    viewer = voice.viewer if isinstance(voice.viewer, int) else None
    showers = {card: piece_sign(seat, viewer) for seat, card in hunch.shown.items()}
    parts = [line(cards.hints[card].short, showers.get(card, "")) for card in hunch.cards]
    for label, answer in (("showed:", True), ("none:", False)):
        seats = [
            s for s, showed in hunch.showed.items() if showed == answer and s not in hunch.shown
        ]
        if seats:
            parts.append(line(Span(label, FAINT), *(piece_sign(seat, viewer) for seat in seats)))
    return joined(" ", parts)
