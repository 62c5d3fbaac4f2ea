"""What Tab may add to a command: only words that are legal now."""

from collections.abc import Sequence
from contextlib import suppress

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.asks import ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import GREAT_HALL
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.games.mystery.text.naming import named_cards
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.match import words
from hogwarts_mud.text.refusals import Refusal


def complete(view: MysteryView, ask: Ask, voice: Voice, typed: Sequence[str]) -> list[str]:
    if list(typed) == ["why"]:
        return list(view.cards.hints)
    if len(typed) == 2 and typed[0] == "why":
        return [fold(name) for name in voice.names.values()]
    legal = _legal_words(view, ask, voice, " ".join(typed[1:]))
    return legal.get(typed[0], []) if typed else list(legal)


def _legal_words(view: MysteryView, ask: Ask, voice: Voice, rest: str) -> dict[str, list[str]]:
    """For each verb that is legal now, what may come next."""

    def next_card(piles: Sequence[str]) -> list[str]:
        with suppress(Refusal):
            named = named_cards(view.cards, rest)
            return [card for pile in piles if pile not in named for card in view.cards.piles[pile]]
        return []

    def squares(mask: int) -> list[str]:
        return [view.board.names[square] for square in members(mask)]

    legal: dict[str, list[str]] = {}
    match ask:
        case Move():
            if (hat := ask.hat) and hat.can_move:
                rooms = [room for room in view.board.rooms if room not in (GREAT_HALL, *hat.left)]
                legal["move"] = [] if rest else rooms + squares(hat.squares)
            if (ghost := ask.ghost) and ghost.can_move:
                bumpable = [fold(voice.names[seat]) for seat in ghost.bumpable]
                not_yet_named = [name for name in bumpable if name not in words(rest)]
                legal["ghost"] = not_yet_named + squares(ghost.squares)
            if ask.trapped:
                legal["hunch"] = next_card(PILES[1:])
            if ask.may_accuse:
                legal["accuse"] = next_card(PILES)
            if ask.may_pass:
                legal["pass"] = []
        case Visit():
            legal = {"draw": []} if ask.may_draw else {}
            legal["hunch"] = next_card(PILES[1:])
        case Show():
            legal[ask.verb] = [] if rest else view.cards.ids(view.cards.mask(ask.choices))
        case ChooseClassroom():
            legal[ask.verb] = [] if rest else list(ask.choices)
        case ChoosePlayer():
            legal[ask.verb] = [] if rest else [fold(voice.names[int(s)]) for s in ask.choices]
    return legal
