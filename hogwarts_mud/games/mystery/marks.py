"""A player's own marks: a note on a card, under "CARD", or one cell, under "CARD:SEAT"."""

from collections.abc import Sequence
from contextlib import suppress

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.text.clean import fold, whole_number
from hogwarts_mud.text.match import Names, words
from hogwarts_mud.text.refusals import Illegal, NotUnderstood, Refusal
from hogwarts_mud.text.style import listed

CELL_MARKS = {"has": "has", "lacks": "lacks", "maybe": "may have"}  # each as it is said
_VERDICTS = ("no", "yes")
_LONGEST_NOTE = 60
_USAGE = (
    "It goes `mark CARD NAME has|lacks|maybe`, or `mark CARD no|yes|NOTE`. "
    "Leave out the last part to rub a mark out."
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
    name, note = cards.hints[card].short, " ".join(rest)
    if said in (["has"], ["lacks"]):
        raise NotUnderstood(f"Who {said[0]} {name}? It goes `mark {card} NAME {said[0]}`.")
    seats = {fold(player): seat for seat, player in voice.names.items()}
    if fold(note) in seats and fold(note) not in _VERDICTS:
        seat = seats[fold(note)]
        return _without(voice, cell(card, seat)), f"{name} has no mark for {voice.names[seat]} now."
    if len(note) > _LONGEST_NOTE:
        raise Illegal(f"A mark has at most {_LONGEST_NOTE} characters.")
    if not note:
        return _without(voice, card), f"{name} has no mark now."
    note = fold(note) if fold(note) in _VERDICTS else note
    return {**voice.marks, card: note}, f"{name} is marked. `notes` lists your marks."


def _mark_cells(
    cards: Cards, voice: Voice, named: Sequence[str], player: str, value: str
) -> tuple[dict[str, str], str]:
    seat = player_named(voice, player)
    which = listed(cards.hints[card].short for card in dict.fromkeys(named))
    marks = {**voice.marks, **{cell(card, seat): value for card in named}}
    return marks, f"Marked: {voice.names[seat]} {CELL_MARKS[value]} {which}."


def _without(voice: Voice, key: str) -> dict[str, str]:
    return {each: value for each, value in voice.marks.items() if each != key}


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
        return list(CELL_MARKS)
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
