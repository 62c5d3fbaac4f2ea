"""Reading lines, of a bounded length, from a client that sends them whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_PIECE = re.compile(r"[^\r\n\x04]+|[\r\n\x04]")


@dataclass
class LineReader:
    _limit: int
    _line: str = ""
    _skipping: bool = False
    _after_return: bool = False

    @property
    def unfinished(self) -> bool:
        return bool(self._line)

    def read(self, characters: str) -> Iterator[str | None]:
        """Yields lines, ended by CR, LF or both, and None for one that passes the limit."""
        for match in _PIECE.finditer(characters):  # lazily, so that a flood can be cut short
            piece = match[0]
            after_return, self._after_return = self._after_return, piece == "\r"
            if piece in "\r\n":
                whole, self._line, skipped, self._skipping = self._line, "", self._skipping, False
                if not skipped and not (after_return and piece == "\n"):
                    yield _apply_erasures(whole)
            elif piece == "\x04":  # Ctrl-D, which counts only at the start of a line
                if not self._line and not self._skipping:
                    yield "quit"
            elif not self._skipping:
                self._line += piece[: self._limit + 1]
                if len(self._line) > self._limit:
                    self._line, self._skipping = "", True
                    yield None

    def drop_rest_of(self, characters: str) -> None:
        """Drops the unfinished line when the caller stops early, so that half is not run."""
        self._line, self._skipping = "", not characters.endswith(("\r", "\n"))


def _apply_erasures(typed: str) -> str:
    """Applies Backspace and Ctrl-U, which some clients send as they are pressed."""
    typed = typed.rpartition("\x15")[2]
    if "\b" not in typed and "\x7f" not in typed:
        return typed
    kept: list[str] = []
    for character in typed:
        if character not in "\b\x7f":
            kept.append(character)
        elif kept:
            kept.pop()
    return "".join(kept)
