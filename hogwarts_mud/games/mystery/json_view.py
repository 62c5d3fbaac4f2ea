"""Mystery for programs: the board and cards, one viewer's state, and every legal command."""

from collections.abc import Iterator
from typing import Any

from hogwarts_mud.engine.text import Legal
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.asks import Move, Visit
from hogwarts_mud.games.mystery.bits import members
from hogwarts_mud.games.mystery.board import TRAPDOOR, Board
from hogwarts_mud.games.mystery.bumps import ghost_moves
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.events import DIE
from hogwarts_mud.games.mystery.hands import known_hands
from hogwarts_mud.games.mystery.helping import advice_verbs
from hogwarts_mud.games.mystery.moves import HatMoves
from hogwarts_mud.games.mystery.view import Hunch, MysteryView


def _names(board: Board, cells: int) -> list[str]:
    return [board.names[cell] for cell in members(cells)]


def components(board: Board, cards: Cards) -> dict[str, Any]:
    def outline(cells: int) -> dict[str, int]:
        ys, xs = zip(*(divmod(cell, board.columns) for cell in members(cells)), strict=True)
        x, y = min(xs), min(ys)
        return {"x": x, "y": y, "width": max(xs) - x + 1, "height": max(ys) - y + 1}

    def square(cell: int) -> dict[str, Any]:
        (y, x), bit = divmod(cell, board.columns), 1 << cell
        kind = "stairs" if bit & board.stairs else "upstairs" if bit & board.upstairs else "floor"
        links = _names(board, board.walks[cell])
        return {"id": board.names[cell], "x": x, "y": y, "kind": kind, "links": links}

    rooms = [
        {
            "id": room.id,
            "name": room.name,
            "label": room.label,
            **outline(room.area),
            "upstairs": room.upstairs,
            "professor": cards.professors.get(room.id),
            "doors": _names(board, room.doorsteps),
        }
        for room in board.rooms.values()
    ]
    off_the_crest = {name for c in members(board.crest) for name in _names(board, board.walks[c])}
    return {
        "board": {
            "columns": board.columns,
            "rows": board.rows,
            "squares": [square(cell) for cell in members(board.squares)],
            "rooms": rooms,
            "crest": {**outline(board.crest), "links": sorted(off_the_crest)},
            "passages": [
                {**vars(passage), "squares": _names(board, passage.squares)}
                for passage in board.passages.values()
            ],
        },
        "cards": [
            {"id": card.id, "name": card.name, "short": card.short, "kind": card.pile}
            for card in cards.hints.values()
        ],
        "green_cards": [dict(vars(card)) for card in cards.green.values()],
        "die": DIE,
    }


def state(view: MysteryView, voice: Voice) -> dict[str, Any]:
    cards, sheet = view.cards, view.sheet
    hands = known_hands(view)
    holders = {card: seat for seat, hand in hands.items() for card in cards.ids(hand.has)}
    verdicts = dict.fromkeys(cards.ids(sheet.out), "no")
    verdicts |= dict.fromkeys(cards.ids(sheet.answers), "yes")
    return {
        "players": [
            {
                "seat": seat,
                "place": view.hats.get(seat),
                "cards": view.hand_sizes[seat],
                "protected": seat == view.protected,
                "lacks": cards.ids(hands[seat].lacks),
                "has_one_of": [cards.ids(each) for each in hands[seat].has_one_of],
            }
            for seat in view.seats
        ],
        "ghost": view.ghost,
        "dice": view.dice,
        "deck": view.deck_size,
        "opened": sorted(view.opened),
        "hand": cards.ids(view.hand),
        "help": view.help,
        "advice": advice_verbs(view),
        "checklist": {
            card: {"status": verdicts.get(card, "maybe"), "holder": holders.get(card)}
            for card in cards.hints
        },
        "marks": dict(voice.marks),
        "hunches": [_hunch(hunch) for hunch in view.hunches],
    }


def _hunch(hunch: Hunch) -> dict[str, Any]:
    answers = [
        {"seat": seat, "showed": showed, "card": hunch.shown.get(seat)}
        for seat, showed in hunch.showed.items()
    ]
    return {"round": hunch.round, "seat": hunch.asker, "cards": hunch.cards, "answers": answers}


def _distant_rooms(hat: HatMoves) -> list[str]:
    """Those that the hat cannot enter with this roll, and can head for."""
    rooms = [*hat.board.classrooms, *([] if hat.reaches_trapdoor else [TRAPDOOR])]
    return [room for room in rooms if hat.squares and room not in (*hat.classrooms, *hat.left)]


def legal(ask: Move | Visit, voice: Voice) -> Iterator[Legal]:
    piles = [ask.cards.piles[pile] for pile in PILES]
    if isinstance(ask, Visit):
        if ask.may_draw:
            yield Legal("draw")
        yield Legal("hunch", piles[1:])
        return
    if ask.hat and ask.hat.can_move:
        yield Legal("move", [ask.hat.classrooms + _names(ask.hat.board, ask.hat.squares)])
        if distant := _distant_rooms(ask.hat):
            yield Legal("toward", [distant])
    if ghost := ask.ghost:
        for bumped, ends in ghost_moves(ghost):
            names = ([voice.names[seat]] for seat in bumped)
            yield Legal("ghost", [_names(ghost.board, ends), *names])
    if ask.trapped:
        yield Legal("hunch", piles[1:])
    if ask.may_accuse:
        yield Legal("accuse", piles)
    if ask.may_pass:
        yield Legal("pass")
