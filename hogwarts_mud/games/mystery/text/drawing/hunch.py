"""The reader's last hunch with its answers, in as many words as there is room for."""

from collections.abc import Callable, Iterator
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
    for asked, answers in _wordings(cards, voice, hunch, columns):
        lines = [asked, *wrap(answers, columns)] if rows > 1 else [line(asked, " ", answers)]
        if len(lines) <= rows and width(lines[0]) <= columns:
            return lines
    return wrap(asked, columns)


def _wordings(
    cards: Cards, voice: Voice, hunch: Hunch, columns: int
) -> Iterator[tuple[Line, Line]]:
    """What was asked and what was answered, from the plainest wording to the shortest."""
    names = {card: cards.hints[card].short for card in hunch.cards}
    named = line(", ".join(names.values()), ".")
    whose = line(Span("Your", BOLD)) if hunch.asker == voice.viewer else voice.whose(hunch.asker)
    heading = line(whose, Span(" hunch: ", BOLD))
    seen = {card: seat for seat, card in hunch.shown.items()}
    showed = [s for s, answer in hunch.showed.items() if answer and s not in hunch.shown]
    had_none = [seat for seat, answer in hunch.showed.items() if not answer]

    def name(seat: Seat) -> Span:
        return voice.name(seat, "You")

    def hat(seat: Seat) -> Span:
        return piece_sign(seat, voice.viewer if isinstance(voice.viewer, int) else None)

    def group(seats: list[Seat], who: Callable[[Seat], Span], did: str) -> list[Line]:
        if not seats:
            return []
        *most, last = map(who, seats)
        and_last = line(" and " if most else "", last)
        return [line(joined(", ", most), and_last, did) if who is name else line(*most, last, did)]

    def answers(who: Callable[[Seat], Span], verb: str, none: list[Line]) -> Line:
        shown = (line(who(seat), verb, Span(names[card], BOLD), ".") for card, seat in seen.items())
        return joined(" ", [*shown, *group(showed, who, f"{verb}a card."), *none])

    counted_none = [line(f"{len(had_none)} had none.")] if had_none else []
    for asked in (line(heading, named), line(Span("Hunch: ", BOLD), named), named):
        if width(asked) > columns:
            continue
        yield asked, answers(name, " showed ", group(had_none, name, " had none."))
        yield asked, answers(name, " showed ", counted_none)
        yield asked, answers(name, ": ", group(had_none, name, ": none."))
        yield asked, answers(name, " ", group(had_none, name, " none."))
        yield asked, answers(hat, " ", group(had_none, hat, " none."))
    for before, after, comma in ((" from ", "", ", "), ("(", ")", " ")):
        parts = (
            line(names[c], line(before, hat(seen[c]), after) if c in seen else "") for c in names
        )
        others = [*group(showed, hat, " showed"), *group(had_none, hat, " none")]
        yield joined(comma, [*parts, *others]), ()
