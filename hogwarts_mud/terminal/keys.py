"""From a terminal's characters to keys and runs of text, however they were split into packets.

prompt_toolkit's table names the sequences. Its parser is not used, because its paste buffer and
its cache of prefixes grow with whatever a client sends.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

_TOKEN = re.compile(
    r"""(?P<text>[^\x00-\x1f\x7f]+)
      | \x1b\[[0-9]{1,2}\$  # rxvt's keys with Shift
      | \x1b\[<(?P<mouse>[0-9]{1,3};[0-9]{1,4};[0-9]{1,4})M
      | \x1b\[M(?P<old_mouse>[^\x00-\x1f]{3})
      | (?P<unfinished>\x1b(?:\[\[|\[M[^\x00-\x1f]{0,2}|\[[ -?]{0,32}|O[0-9;]{0,8})?\Z)
      | \x1b\[\[[A-E]  # F1 to F5 on the Linux console
      | \x1b\[[ -?]{0,32}[@-~] | \x1bO[0-9;]{0,8}[ @-~] | \x1b[bdfy\x7f]
      | [\x00-\x1f\x7f]""",
    re.VERBOSE,
)
# Each key with Alt is given the name of one key, so that Esc never waits for a second.
ALT_Y = Keys.ControlShiftInsert
_ALT = {
    "\x1bb": Keys.ControlLeft,
    "\x1bf": Keys.ControlRight,
    "\x1b[1;3D": Keys.ControlLeft,
    "\x1b[1;3C": Keys.ControlRight,
    "\x1by": ALT_Y,
    "\x1bd": Keys.ControlDelete,
    "\x1b\x7f": Keys.ControlW,
}
# The keypad in application mode, which another program may have left on.
_KEYPAD = {f"\x1bO{chr(ord(key) + 64)}": key for key in "\t\r*+,-./0123456789"}
_KEYPAD |= {"\x1bOX": "=", "\x1bO ": " "}
_BUTTONS = {0: 0, 64: -1, 65: 1}  # the left one, and the wheel's two ways


class Mouse(NamedTuple):
    """A click, or a step of the wheel. Rows and columns count from 0."""

    row: int
    column: int
    wheel: int  # -1 is up, and 0 a click


def _mouse(button: int, column: int, row: int) -> Mouse | Keys:
    return Mouse(row - 1, column - 1, _BUTTONS[button]) if button in _BUTTONS else Keys.Ignore


@dataclass
class KeyReader:
    _unfinished: str = ""
    _after_return: bool = False

    def forget_escape(self) -> None:
        """Drops a waiting Esc, which was a key of its own and began no sequence."""
        if self._unfinished == "\x1b":
            self._unfinished = ""

    def read(self, characters: str) -> Iterator[Keys | Mouse | str]:
        """Yields keys and text. A sequence with no name is Keys.Ignore, so that it is counted."""
        characters, self._unfinished = self._unfinished + characters, ""
        for match in _TOKEN.finditer(characters):
            token = _KEYPAD.get(match[0], match[0])
            if match.lastgroup == "unfinished":
                self._unfinished = token
                return
            after_return, self._after_return = self._after_return, token == "\r"
            if match.lastgroup == "mouse":
                yield _mouse(*map(int, match["mouse"].split(";")))
            elif match.lastgroup == "old_mouse":
                yield _mouse(*(ord(character) - 32 for character in match["old_mouse"]))
            elif match.lastgroup == "text" or token.isprintable():
                yield token
            elif token in "\r\n":
                if not (after_return and token == "\n"):
                    yield Keys.Enter
            else:
                key = _ALT.get(token) or ANSI_SEQUENCES.get(token)
                yield key if isinstance(key, Keys) else Keys.Ignore
