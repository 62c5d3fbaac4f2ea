"""The command under a click, and whether it can be run as it stands."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from hogwarts_mud.terminal.screen.body import Body
from hogwarts_mud.terminal.screen.foot import option_at
from hogwarts_mud.terminal.screen.frame_content import FrameContent
from hogwarts_mud.terminal.screen.margins import HINTED
from hogwarts_mud.text.layout import text_width, width
from hogwarts_mud.text.style import TYPED, Line, Row, Span, line

_TO_FILL_IN = re.compile(r"\b[A-Z]+\b|\[|[^\s=]*\|")  # NAME, [SPEED] or on|off


class Click(NamedTuple):
    line: str
    is_whole: bool  # if not, it is left at the prompt


def click_on(
    content: FrameContent, body: Body, prompt: Row, columns: int, row: int, column: int
) -> Click:
    """What a click at this row of the body gives. The prompt is the row after its last."""
    if row == len(body.rows):
        return _from_usage(words_at([line(*prompt)], 0, column))
    command = ""
    if row in body.panel and content.panel and content.panel.click:
        command = content.panel.click(row, column)
    elif content.offer:
        in_the_foot = row - len(body.rows) + len(body.foot.rows)
        command = option_at(body.foot, content.offer, columns, in_the_foot, column)
    if command:
        return Click(command, is_whole=not command.endswith(" "))
    part = 0
    while part < len(body.rows[row]) - 1 and column >= width(body.rows[row][part]):
        column, part = column - width(body.rows[row][part]), part + 1
    pane = [each[part] if part < len(each) else () for each in body.rows]
    click = _from_usage(words_at(pane, row, column))
    return click._replace(is_whole=False) if content.confirms_clicks else click


def _from_usage(usage: str) -> Click:
    """A command as it is written in a sentence. It stops at the first thing to be filled in."""
    if blank := _TO_FILL_IN.search(usage):
        return Click(usage[: blank.start()], False)
    return Click(usage, "=" not in usage.partition(" ")[0])  # `pace=slow` is no command


def words_at(rows: Sequence[Line], row: int, column: int) -> str:
    """The highlighted words at this place, with any part that wrapped to another row."""
    ends = accumulate(text_width(span.text) for span in rows[row])
    span = next((each for each, end in zip(rows[row], ends, strict=True) if column < end), Span(""))
    if span.style not in (TYPED, HINTED):
        return ""
    before, own, after = (_visible(rows, at) for at in (row - 1, row, row + 1))
    # A command alone on its row is an item of a list, and does not go on in the next.
    parts = [*(before[-1:] if own[:1] == [span] and before[1:] else ()), span]
    parts += after[:1] if own[-1:] == [span] and own[1:] else ()
    return " ".join(each.text.strip() for each in parts if each.style == span.style)


def _visible(rows: Sequence[Line], row: int) -> list[Span]:
    return [span for span in rows[row] if span.text.strip()] if 0 <= row < len(rows) else []
