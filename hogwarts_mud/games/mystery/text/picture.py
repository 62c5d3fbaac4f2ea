"""What `map` shows: the board, and a key to every sign on it."""

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.text.drawing.board import draw_board
from hogwarts_mud.games.mystery.text.drawing.scale import scale_for
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.style import Line, page

_KEY = """
@ is your hat, ▲ or a number another's, and Gh the Ghost. Hats start on the Crest.
• is a square in reach, and ◎ is where the last move began.
∩ is a door, and a room in reach has a double wall. ≡ are stairs.
▒ is a gap and ◇ a secret way, each shut until the green card of its colour is drawn.
Then = is a bridge, and the two ◆ of one letter are a single step apart.
"""
_SHORT_KEY = """
@ you ▲ rival Gh Ghost • in reach ∩ door
◎ moved from  ≡ stairs  ▒ gap  = bridge
◆ secret way to its twin  ◇ still shut
"""
_WIDE = 80  # columns; in fewer, the board and the whole key would not share a page


def picture(view: MysteryView, ask: Ask | None, voice: Voice, columns: int) -> list[Line]:
    board = draw_board(
        view, ask, voice, scale_for(view.board, view.cards, columns, view.board.rows + 1)
    )
    key = page(_KEY if columns >= _WIDE else _SHORT_KEY)
    return [*board, *(row for sentence in key for row in wrap(sentence, columns))]
