"""The hunch that matters to the reader, and their own news, in as many words as fit."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from hogwarts_mud.engine.events import PUBLIC, Seat
from hogwarts_mud.engine.voice import Voice, piece_sign
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.games.mystery.view import Hunch, MysteryView, News
from hogwarts_mud.text.layout import fit, width, wrap
from hogwarts_mud.text.style import BOLD, FAINT, CachedLine, Line, Span, joined, line, listed

ROWS = 2  # in which any hunch fits, from 40 columns
_LABEL = Span("Hunch: ", BOLD)


def draw_hunches(
    view: MysteryView, voice: Voice, is_answering: bool, rows: int, columns: int
) -> list[Line]:
    """The hunch being answered, or else the reader's last. Rows to spare have the latest too."""
    latest = view.hunches[-1] if view.hunches else None
    shown = [view.own_hunch if view.seat and not is_answering else latest]
    if rows >= 2 * ROWS and latest is not shown[0]:
        shown.append(latest)
    # A hunch changes only by gaining answers.
    stages = [(each, len(each.showed), len(each.shown)) if each else None for each in shown]
    has_news = not shown[0] or (rows > 1 and view.news.peeked_by and not is_answering)
    reader = view.seat, {**voice.names}, voice.programs, view.news if has_news else None
    return view.panel_cache.of(_hunches, view.cards, *reader, stages, rows, columns)


def _hunches(
    cards: Cards,
    seat: Seat | None,
    names: dict[Seat, str],
    programs: frozenset[Seat],
    news: News | None,
    stages: list[tuple[Hunch, int, int] | None],
    rows: int,
    columns: int,
) -> list[Line]:
    voice, drawn = Voice(seat or PUBLIC, names, programs=programs), list[Line]()
    each = rows // len(stages)
    for stage in stages:
        lines = [_peek(voice, news)] if news and news.peeked_by else []
        if stage:
            lines += _fitted(cards, voice, stage[0], each - len(lines), columns)
        elif news and news.card:
            lines.append(_last_card(cards, voice, news))
        elif not seat:
            lines.append(line(Span("The last hunch will stay here.", FAINT)))
        drawn += [CachedLine(fit(text, columns)) for text in lines[:each]]
        drawn += [_blank(columns)] * (each - len(lines))
        news = None
    return drawn + [_blank(columns)] * (rows - len(drawn))


@lru_cache(maxsize=256)
def _blank(columns: int) -> Line:
    return CachedLine(fit((), columns))


def _peek(voice: Voice, news: News) -> Line:
    assert news.peeked_by
    if news.was_chased:
        return line("The Ghost chased you. ", voice.name(news.peeked_by), " saw a card.")
    return line(voice.name(news.peeked_by), " saw one of your cards.")


def _last_card(cards: Cards, voice: Voice, news: News) -> Line:
    card = cards.hints[news.card]
    if news.holder is None:
        return line("Your newest card: ", Span(card.name, BOLD), ".")
    return line("You saw ", voice.whose(news.holder), " card: ", Span(card.short, BOLD), ".")


def _fitted(cards: Cards, voice: Voice, hunch: Hunch, rows: int, columns: int) -> list[Line]:
    for asked, answers in _wordings(cards, voice, hunch):
        first, second = width(asked), width(answers)
        if rows > 1 and max(first, second) <= columns:
            return [asked, answers]
        if first + second < columns:
            return [line(asked, " " if first else "", answers)]
        if first + second <= rows * columns:
            lines = wrap(line(asked, " " if first and second else "", answers), columns)
            if len(lines) <= rows:
                return lines
    named = ", ".join(cards.hints[card].short for card in hunch.cards)
    if len(_LABEL.text + named) > columns:
        named = named.partition(", ")[2]  # the professor, whom the asker did not choose
    return [line(_LABEL, named)]


def _wordings(cards: Cards, voice: Voice, hunch: Hunch) -> Iterator[tuple[Line, Line]]:
    """What was asked and what was answered, from the plainest wording to the shortest."""
    names = {card: cards.hints[card].short for card in hunch.cards}
    named = line(", ".join(names.values()), ".")
    whose = line(Span("Your", BOLD)) if hunch.asker == voice.viewer else voice.whose(hunch.asker)
    asked = line(whose, Span(" hunch: ", BOLD), named)
    showed = [s for s, answer in hunch.showed.items() if answer and s not in hunch.shown]
    had_none = [seat for seat, answer in hunch.showed.items() if not answer]

    def name(seat: Seat) -> Span:
        return voice.name(seat, "You")

    def hat(seat: Seat) -> Span:
        return piece_sign(seat, voice.viewer if isinstance(voice.viewer, int) else None)

    def group(seats: list[Seat], who: Callable[[Seat], Span], did: str) -> list[Line]:
        if not seats:
            return []
        *most, last = map(who, sorted(seats, key=lambda seat: seat != voice.viewer))
        if who is hat:
            return [line(joined(" ", [*most, last]), did)]
        return [line(joined(", ", most), " and " if most else "", last, did)]

    def shows(who: Callable[[Seat], Span], verb: str) -> list[Line]:
        seen = (line(who(s), verb, Span(names[c], BOLD), ".") for s, c in hunch.shown.items())
        return [*seen, *group(showed, who, " showed a card.")]

    whole = shows(name, " showed ")
    yield asked, joined(" ", [*whole, *group(had_none, name, " had none.")])
    rest = ["No one else did." if whole else "No one had any."] if had_none else []
    if rest:
        yield asked, joined(" ", [*whole, *rest])
    for who in (name, hat):
        answers = joined(" ", shows(who, " has ") or rest)
        yield from ((asked, answers), (line(_LABEL, named), answers))
    if hunch.shown and not showed:
        others = [names[card] for card in names if card not in hunch.shown.values()]
        not_shown = [f"Not shown: {listed(others)}."] if others else []
        yield (), joined(" ", [*shows(hat, " has "), *not_shown])
