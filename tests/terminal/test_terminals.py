"""The keys that real terminals send, and the modes that they are left in."""

import re

import pytest


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("\x1bOp\x1bOq\x1bOy\x1bOn\x1bOk\x1bOm\x1bOj\x1bOo\x1bOl\x1bOX\x1bO ", "019.+-*/,= "),
        ("\x1b[[A\x1b[[E", ""),  # F1 and F5 on the Linux console
        ("\x1b[8$", ""),  # rxvt's Shift-End
        ("\x1b[3$", ""),  # and Shift-Delete
        ("\x1b[23$\x1b[8^\x1b[8@", ""),
        ("\x1b[7~\x1b[8~", ""),  # its Home and End
        ("\x1bO2P\x1bO1;5Q", ""),  # Shift-F1 in Konsole, Ctrl-F2 in an old GNOME Terminal
        ("\x1b[?1;2$y", ""),  # a report, in which $ is not the end
    ],
)
@pytest.mark.parametrize("split", [False, True])
async def test_a_key_is_itself_or_nothing(hogwarts, keys, typed, split):
    ann = await hogwarts.connect("Ann", "screen")
    for packet in f"say a{keys}bc\x1bOM" if split else [f"say a{keys}bc\r"]:
        await ann.press(packet)
    assert f"You say: a{typed}bc" in ann.rows


async def test_a_line_that_drops_after_any_frame_leaves_only_the_alternate_screen_and_the_mouse(
    hogwarts,
):
    ann = await hogwarts.connect("Ann", "screen")
    for keys in ("look\r", "play mystery\r", "sa", "y é\r", "help\r", "\x0c"):
        await ann.press(keys)
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", ann.output))
        assert modes == {b"1049": b"h", b"1000": b"h", b"1006": b"h", b"7": b"h", b"25": b"h"}
        assert ann.rows and ann.display.cursor.attrs == ann.display.default_char
