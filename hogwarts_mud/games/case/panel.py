"""A case on the full screen: the record above the sheet, or each under a tab."""

from collections.abc import Mapping

from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.case import wording
from hogwarts_mud.games.case.evidence import RIVALS, Hunch
from hogwarts_mud.games.case.view import CaseView
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.games.mystery.marks import cell
from hogwarts_mud.games.mystery.text.drawing import signs
from hogwarts_mud.text.layout import clip, cut_short, fit, width, wrap
from hogwarts_mud.text.style import BOLD, FAINT, GOOD, PLAIN, Line, Span, joined, line

_NAME, _PILE = 13, 20  # columns: a card's sign and name; those and its cells
_QUESTION = 50  # columns before the answers, if there is room
_NEXT_IN_A_CELL = {None: "lacks", "lacks": "has", "has": "maybe", "maybe": "clear"}
_NEXT_ON_A_CARD = {None: "no", "no": "yes"}
_KEY = (
    line(Span("(Card)", FAINT), " yours"),
    line("no: had none"),
    *(
        line(Span(sign, signs.MARKED), f" {meaning}")
        for sign, meaning in {"×": "out", "!": "your pick", "+": "has", "-": "lacks"}.items()
    ),
    line("click to mark"),
)


def panel(view: CaseView, voice: Voice, space: Space) -> Panel:
    across = len(PILES) if space.columns >= _PILE * len(PILES) else 2
    sheet, clicks = _sheet(view, voice.marks, across)
    record, hand = _record(view, space.columns), _hand(view, space.columns)
    gap: list[Line] = [()] if len(record) + len(sheet) + len(hand) + 2 <= space.rows else []
    tabs, tab, top = list[str](), "", [*record, *gap]
    if len(record) + len(sheet) > space.rows:
        pages = _pages(view, space)
        tabs = [*pages, "sheet"]
        tab = space.tab if space.tab in tabs else tabs[0]
        if tab in pages:
            return Panel([(row,) for row in pages[tab]], _KEY[:1], tabs, tab)
        top = []
    rows = [*top, *sheet, *gap]
    if len(rows) + len(hand) > space.rows and width(rows[-1]) < _PILE:
        hand = _hand(view, space.columns - _PILE)  # it starts in the sheet's empty corner
        hand = [line(fit(rows.pop(), _PILE), hand[0]), *(line(" " * _PILE, r) for r in hand[1:])]
    if len(hand) > (room := space.rows - len(rows)):
        hand = [cut_short(hand[0], space.columns)][:room]

    def click(row: int, column: int) -> str:
        return clicks.get((row - len(top), column), "")

    return Panel([(clip(row, space.columns),) for row in rows + hand], _KEY, tabs, tab, click)


def _hand(view: CaseView, columns: int) -> list[Line]:
    held = " ".join(wording.names(view.cards, view.evidence.hand))
    return wrap(line(Span("Yours: ", BOLD), Span(held, FAINT)), columns)


def _pages(view: CaseView, space: Space) -> dict[str, list[Line]]:
    """The record, in as many tabs as it needs. No line is split between two."""
    pages: list[list[Line]] = [[]]
    for each in enumerate(view.evidence.record, 1):
        rows = _rows(view, *each, space.columns)
        if len(pages[-1]) + len(rows) > space.rows:
            pages.append([])
        pages[-1] += rows
    return dict(zip(("record", "more", "rest"), pages, strict=False))


def _record(view: CaseView, columns: int) -> list[Line]:
    return [
        row for each in enumerate(view.evidence.record, 1) for row in _rows(view, *each, columns)
    ]


def _rows(view: CaseView, number: int, hunch: Hunch, columns: int) -> list[Line]:
    """One line of the record: in columns if there is room, or else in two rows."""
    cards, asked = view.cards, list[Line]()
    for card in cards.ids(hunch.cards):
        name, is_yours = cards.hints[card].short, cards.bit(card) & view.evidence.hand
        style = GOOD if cards.bit(card) == hunch.seen else PLAIN
        asked.append(line(Span(f"({name})", FAINT) if is_yours else Span(name, style)))
    start = line(Span(f"{number} ", BOLD), fit(line(wording.player(hunch.asker, "You"), ":"), 6))
    question, answers = line(start, joined(" ", asked)), _answers(view, hunch)
    if (spare := columns - width(question) - width(answers)) > 0:
        return [line(question, " " * max(1, min(spare, _QUESTION - width(question))), answers)]
    if width(question) <= columns:
        return [question, clip(line("  ", answers), columns)]
    return wrap(line(question, "; ", answers), columns, 2)


def _answers(view: CaseView, hunch: Hunch) -> Line:
    if hunch.shower is None:
        return line("nobody else had any")
    passed = [wording.player(seat) for seat in hunch.passed]
    none = line(joined(",", passed), " no; ") if passed else ()
    if hunch.seen:
        seen = Span(wording.names(view.cards, hunch.seen)[0], GOOD)
        return line(none, wording.player(hunch.shower), " has ", seen)
    return line(none, wording.player(hunch.shower), " showed one")


def _sheet(
    view: CaseView, marks: Mapping[str, str], across: int
) -> tuple[list[Line], dict[tuple[int, int], str]]:
    """Its rows, and the command for a click at each row and column."""
    own, rows, clicks = signs.own_signs(marks), list[Line](), dict[tuple[int, int], str]()
    initials = joined(" ", (Span(name[0], wording.player(s).style) for s, name in RIVALS.items()))
    for index, pile in enumerate(PILES):
        left = index % across * _PILE
        if not left:
            top = len(rows)
        block = [line(fit([Span(wording.KINDS[pile], signs.PILE_STYLES[pile])], _NAME), initials)]
        for row, card in enumerate(view.unseen(pile), top + 1):
            command = f"mark {card} {_NEXT_ON_A_CARD.get(marks.get(card), '')}".strip()
            clicks |= {(row, left + column): command for column in range(_NAME - 1)}
            for at, (seat, name) in enumerate(RIVALS.items()):
                value = _NEXT_IN_A_CELL[marks.get(cell(card, seat))]
                for column in (_NAME + 2 * at, _NAME + 2 * at + 1):
                    clicks[row, left + column] = f"mark {card} {name.lower()} {value}"
            block.append(_card_row(view, own, card))
        rows += [()] * (top + len(block) - len(rows))
        for row, drawn in enumerate(block, top):
            rows[row] = line(fit(rows[row], left), drawn)
    return rows, clicks


def _card_row(view: CaseView, own: Mapping[str, str], card: str) -> Line:
    def sign(key: str, blank: str) -> Span:
        return Span(own[key], signs.MARKED) if key in own else Span(blank, FAINT)

    style = FAINT if own.get(card) == signs.RULED_OUT.text else PLAIN
    name = line(sign(card, "?"), " ", Span(view.cards.hints[card].short, style))
    if card in view.solution:
        name = line(signs.ANSWER, " ", Span(view.cards.hints[card].short, GOOD))
    return line(fit(name, _NAME - 1), " ", joined(" ", (sign(cell(card, s), "·") for s in RIVALS)))
