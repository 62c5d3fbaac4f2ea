"""A player's own marks: a note on a card, under "CARD", or one cell, under "CARD:SEAT"."""

from collections.abc import Sequence
from contextlib import suppress

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.text.clean import fold, quoted, whole_number
from hogwarts_mud.text.match import Names, words
from hogwarts_mud.text.refusals import Illegal, NotUnderstood, Refusal
from hogwarts_mud.text.style import listed

CELL_MARKS = {"has": "has", "lacks": "lacks", "maybe": "may have"}  # each as it is said
_VERDICTS = {"no": "is crossed off", "yes": "is your pick for the answer"}
_ERASERS = ("clear", "none", "off")
_AFTER_A_NAME = {"yes": "has", "no": "lacks", **dict.fromkeys(_ERASERS, "")}
_LONGEST_NOTE = 60
_USAGE = (
    "It goes `mark CARD NAME has|lacks|maybe`, or `mark CARD no|yes|NOTE`. "
    "End with `clear` to rub a mark out."
)


def cell(card: str, seat: Seat) -> str:
    return f"{card}:{seat}"


def player_named(voice: Voice, typed: str) -> Seat:
    seat = whole_number(typed)
    return seat if seat in voice.names and seat else Names("player", voice.names).one(typed)


def mark(cards: Cards, voice: Voice, typed: str) -> tuple[dict[str, str], str]:
    """The player's marks after the command, and what to tell them."""
    if not typed:
        raise NotUnderstood(_USAGE)
    card, rest = _first_card(cards, typed.split())
    said = [fold(word) for word in rest]
    if len(said) > 1 and said[-1] in CELL_MARKS:
        return _mark_cells(cards, voice, [card, *_all_cards(cards, rest[:-2])], *said[-2:])
    if len(said) > 1 and said[-1] in _AFTER_A_NAME:
        with suppress(NotUnderstood):  # then it is a note, such as "surely no"
            named = [card, *_all_cards(cards, rest[:-2])]
            return _mark_cells(cards, voice, named, said[-2], _AFTER_A_NAME[said[-1]])
    name, note = cards.hints[card].short, " ".join(rest)
    if said in (["has"], ["lacks"]):
        raise NotUnderstood(f"Who {said[0]} {name}? It goes `mark {card} NAME {said[0]}`.")
    seats = {fold(player): seat for seat, player in voice.names.items()}
    if fold(note) in seats and fold(note) not in _VERDICTS:
        return _mark_cells(cards, voice, [card], str(seats[fold(note)]), "")
    if fold(note) in _ERASERS:
        cells = (cell(card, seat) for seat in voice.names)
        return _without(voice, card, *cells), f"Rubbed out: all your marks on {name}."
    if len(note) > _LONGEST_NOTE:
        raise Illegal(f"A mark has at most {_LONGEST_NOTE} characters.")
    if not note:
        return _without(voice, card), f"Rubbed out: your mark beside {name}."
    note = fold(note) if fold(note) in _VERDICTS else note
    written = (
        f"{name} {_VERDICTS[note]}" if note in _VERDICTS else f"a note on {name}, {quoted(note)}"
    )
    return {**voice.marks, card: note}, f"Marked: {written}."


def _mark_cells(
    cards: Cards, voice: Voice, named: Sequence[str], player: str, value: str
) -> tuple[dict[str, str], str]:
    seat = player_named(voice, player)
    which = listed(cards.hints[card].short for card in dict.fromkeys(named))
    if not value:
        marks = _without(voice, *(cell(card, seat) for card in named))
        return marks, f"Rubbed out: whether {voice.names[seat]} has {which}."
    marks = {**voice.marks, **{cell(card, seat): value for card in named}}
    return marks, f"Marked: {voice.names[seat]} {CELL_MARKS[value]} {which}."


def _without(voice: Voice, *keys: str) -> dict[str, str]:
    return {each: value for each, value in voice.marks.items() if each not in keys}


def _first_card(cards: Cards, typed: Sequence[str]) -> tuple[str, Sequence[str]]:
    """Splits off the card. A second word joins its name only if whole: "norris no" is a note."""
    if len(typed) > 1:
        for card in cards.hints.values():
            if words(" ".join(typed[:2])) == words(card.name):
                return card.id, typed[2:]
    return cards.names.one(typed[0]), typed[1:]


def _all_cards(cards: Cards, typed: Sequence[str]) -> list[str]:
    found = []
    while typed:
        card, typed = _first_card(cards, typed)
        found.append(card)
    return found


def complete(cards: Cards, voice: Voice, typed: Sequence[str]) -> list[str]:
    """What may follow the words typed after `mark`."""
    if not typed:
        return list(cards.hints)
    players = [fold(name) for name in voice.names.values()]
    if len(typed) > 1 and fold(typed[-1]) in players:
        return [*CELL_MARKS, "clear"]
    with suppress(Refusal):
        return [*players, *(_VERDICTS if len(_all_cards(cards, typed)) == 1 else ())]
    return []


def in_words(cards: Cards, voice: Voice) -> list[str]:
    """A line for each card that has any mark, in the order of the sheet."""
    rows = []
    for card in cards.hints.values():
        marks = [voice.marks[card.id]] if card.id in voice.marks else []
        for seat, name in voice.names.items():
            if value := voice.marks.get(cell(card.id, seat)):
                marks.append(f"{name} {CELL_MARKS[value]} it")
        if marks:
            rows.append(f"{card.short}: {'; '.join(marks)}")
    return rows
