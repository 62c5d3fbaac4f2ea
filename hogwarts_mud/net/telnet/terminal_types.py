"""What a client's terminal types say of it (RFC 1091, and the MUD Terminal Type Standard)."""

import re

_ANSI, _UTF_8, _256_COLOURS, _SCREEN_READER, _TRUE_COLOUR = 1, 4, 8, 64, 256
_MOST_NAMES = 3  # MTTS: the client, its terminal, its abilities
_LONGEST_NAME = 40
_MTTS = re.compile(r"mtts (\d{1,9})")
# Any other name is taken for a MUD client's, since lines work everywhere and the screen does not.
_TERMINAL = re.compile(
    r"""ansi|alacritty|cons\d|contour|cygwin|foot|ghostty|gnome|kitty|konsole|linux|mintty|putty
      |rio$|rxvt|screen|st$|sun|tmux|vt|wsvt|.*term|.*color""",
    re.VERBOSE,
)


class TerminalTypes:
    def __init__(self) -> None:
        self._names: list[str] = []
        self._abilities: int | None = None
        self.complete = False

    def add(self, sent: bytes) -> None:
        name = sent[:_LONGEST_NAME].decode("ascii", "replace").strip().lower()
        if mtts := _MTTS.fullmatch(name):
            self._abilities, self.complete = int(mtts[1]), True
        else:
            # Windows' telnet starts as "ansi", and each asking takes it to a poorer emulation.
            self.complete = name in self._names or [*self._names, name] == ["ansi"]
            self._names.append(name)
            self.complete |= len(self._names) == _MOST_NAMES

    @property
    def terminal(self) -> str | None:
        """The type in force, which is the last one named. None unless it is a plain terminal."""
        plain = self._abilities is None and self._names and _TERMINAL.match(self._names[0])
        return self._names[-1] if plain else None

    @property
    def utf_8(self) -> bool:
        return bool((self._abilities or 0) & _UTF_8)

    @property
    def screen_reader(self) -> bool:
        return bool((self._abilities or 0) & _SCREEN_READER)

    def kind_for_lines(self, speaks_gmcp: bool) -> str:
        """The terminal type that has as many colours as the client."""
        if self._abilities is not None:
            rich = bool(self._abilities & (_256_COLOURS | _TRUE_COLOUR))
            colour = rich or bool(self._abilities & _ANSI)
        else:
            rich = any(name.endswith(("256color", "truecolor")) for name in self._names)
            named = bool(set(self._names) - {"", "unknown"})
            colour = (named or speaks_gmcp) and "dumb" not in self._names[:2]
        return "ansi-256color" if rich else "ansi" if colour else "dumb"
