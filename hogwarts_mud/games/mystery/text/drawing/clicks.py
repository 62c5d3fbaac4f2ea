"""The command that a click on the panel gives, or ""."""

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import marks
from hogwarts_mud.games.mystery.asks import ChooseClassroom, ChoosePlayer, Move, Show
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.text.drawing.arrangement import Pane, TabLayout
from hogwarts_mud.games.mystery.text.drawing.checklist import card_at
from hogwarts_mud.games.mystery.text.drawing.players import player_at
from hogwarts_mud.games.mystery.text.drawing.scale import Scale
from hogwarts_mud.games.mystery.text.drawing.sheet import Form
from hogwarts_mud.games.mystery.view import MysteryView

# What each mark becomes. A note in words is not lost to a click: the prompt asks for a new one.
_NEXT_FOR_A_CARD = {"": " no", "no": " yes", "yes": ""}
_NEXT_FOR_A_CELL = {"": " has", "has": " lacks", "lacks": " maybe", "maybe": " clear"}


def command_at(
    view: MysteryView, ask: Ask | None, voice: Voice, layout: TabLayout, row: int, column: int
) -> str:
    for top, left, pane in layout.panes():
        if 0 <= row - top < pane.rows and 0 <= column - left < pane.columns:
            return _in_pane(view, ask, voice, pane, row - top, column - left)
    return ""


def _in_pane(
    view: MysteryView, ask: Ask | None, voice: Voice, pane: Pane, row: int, column: int
) -> str:
    if isinstance(pane.plan, Scale):
        cell = pane.plan.cell_at(row, column)
        return "" if cell is None else _on_the_board(view, ask, voice, cell)
    if isinstance(pane.plan, Form):
        return _on_a_card(ask, voice, *pane.plan.at(row, column))
    if pane.kind == "checklist":
        return _on_a_card(ask, voice, card_at(view.cards, pane.columns, row, column), None)
    if pane.kind == "players":
        seat = player_at(len(view.seats), pane.rows, pane.columns, row, column)
        return _on_a_player(ask, voice, seat) if seat else ""
    return ""


def _on_a_card(ask: Ask | None, voice: Voice, card: str, seat: Seat | None) -> str:
    if not card:
        return ""
    if voice.unfinished:
        return f"{voice.unfinished} {card}"
    if seat:  # by number, since a name such as Potter could be read as part of the card's
        mark = voice.marks.get(marks.cell(card, seat), "")
        return f"mark {card} {seat}{_NEXT_FOR_A_CELL[mark]}"
    if isinstance(ask, Show) and card in ask.choices:
        return f"show {card}"
    return f"mark {card}{_NEXT_FOR_A_CARD.get(voice.marks.get(card, ''), ' ')}"


def _on_a_player(ask: Ask | None, voice: Voice, seat: Seat) -> str:
    if isinstance(ask, ChoosePlayer) and str(seat) in ask.choices:
        return f"choose {voice.names[seat]}"
    if isinstance(ask, Move) and ask.ghost and seat in ask.ghost.bumpable:
        return f"ghost {voice.names[seat]}"
    return ""


def _on_the_board(view: MysteryView, ask: Ask | None, voice: Voice, cell: int) -> str:
    board, square = view.board, view.board.names[cell]
    for room in board.rooms.values():
        if room.area >> cell & 1:
            return _on_a_room(ask, room.id)
    for seat, place in view.hats.items():
        if place == square:
            return _on_a_player(ask, voice, seat)
    if not isinstance(ask, Move) or not board.is_square(square):
        return ""
    if square == view.ghost:
        return "ghost " if ask.ghost_can_move else ""
    for_the_hat = ask.hat is not None and ask.hat.allows(cell)
    for_the_ghost = ask.ghost is not None and (ask.ghost.allows(cell) or not ask.hat_can_move)
    return f"ghost {square}" if for_the_ghost and not for_the_hat else f"move {square}"


def _on_a_room(ask: Ask | None, room: str) -> str:
    if isinstance(ask, ChooseClassroom):
        return f"choose {room}"
    if not isinstance(ask, Move):
        return ""
    if room == TRAPDOOR and ask.may_accuse:
        return "accuse "
    return f"move {room}" if ask.hat_can_move else f"ghost {room}"
