"""For programs: one JSON object a line, with no prompt and no echo."""

import json

from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.objects import as_json
from hogwarts_mud.terminal.output import Output


class JsonOutput(Output):
    def __init__(self, newline: str) -> None:
        self._newline = newline
        self._lines: list[str] = []

    def show(self, message: m.Message) -> None:
        if found := as_json(message):
            self._lines.append(json.dumps(found) + self._newline)

    def frame(self) -> str:
        lines, self._lines = self._lines, []
        return "".join(lines)
