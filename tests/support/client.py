"""The far end of one connection. It knows only what it has been sent."""

import json
import re
from collections import defaultdict
from importlib.resources import files
from typing import NamedTuple

import jsonschema_rs
import pyte

from hogwarts_mud.terminal.link import Link
from tests.support.clock import settle

# No object says that one's own answer was taken, or that one has got up. These words do.
_NOT_ASKED = re.compile(
    r"^(Your move is held|You leave table|The host has sent you away|Decision \d+ is not open)",
    re.M,
)
_CONFIRM = re.compile(r"yes`?\s+or\s+`?no")
_STYLE = re.compile(r"\x1b\[[\d;]*m")
SCHEMA = json.loads((files("hogwarts_mud.protocol") / "schema.json").read_text())
VALIDATOR = jsonschema_rs.validator_for(SCHEMA)
violations = []  # raised inside the server they would be taken for its faults, so a fixture checks


class Decision(NamedTuple):
    id: int
    kind: str
    text: str
    options: list[str]
    seconds: int | None


def first_label(client):
    """What a pipe shows as the open decision's first option. No object carries that."""
    rows = re.findall(r"^  1\. (.*)$", client.output.decode(), re.M)
    return rows[-1] if client.decision else ""


class Client(Link):
    """A JSON client reads its objects from its output. Any other is sent them as by GMCP."""

    def __init__(self, admit, size, speaks_json):
        self._output, self.status, self._read = bytearray(), None, 0
        self.decision = None  # the last one sent, until it is answered or closed
        self.table = None  # the id of the last one that it came to
        self.resume = None  # the last code that it was given
        self.on_write = None  # called with each write
        self.wants_objects, self.connected, self._objects = not speaks_json, True, []
        self._by_type = defaultdict(list)  # a long game asks for one type at every move
        if size:
            self.display = pyte.Screen(size[0], size[1] or 24)
            self._stream, self._shown = pyte.ByteStream(self.display), 0
        self.enter = "\r" if size else "\n"
        self.kept, self.admit = {}, admit
        self._far_end = admit(self)

    # What the server calls.

    def write(self, data):
        if not self.connected:
            return
        self._output += data
        for row in () if self.wants_objects else data.splitlines():
            if row.startswith(b"{"):
                self._take(json.loads(row))
        if self.on_write:
            self.on_write(data)

    def send_object(self, found):
        if self.connected:
            self._take(json.loads(json.dumps(found)))

    def keep(self, name, value):
        if self.connected:
            self.kept[name] = value

    def close(self, status):
        if self.connected:
            self.status = status
            self.cut_off()

    def _take(self, found):
        if not VALIDATOR.is_valid(found):
            violations.append((found, next(VALIDATOR.iter_errors(found)).message))
        self._objects.append(found)
        self._by_type[found["type"]].append(found)
        match found:
            case {"type": "decision"}:
                self.decision = Decision(*(found[field] for field in Decision._fields))
            case {"type": "decision_closed"} if self.decision and self.decision.id == found["id"]:
                self.decision = None
            case {"type": "event" | "game_over"}:
                self.decision = None
            case {"type": "table"}:
                self.decision = self.decision if found["id"] == self.table else None
                self.table, self.resume = found["id"], found["resume"] or self.resume
            case {"type": "text" | "error"} if said := _NOT_ASKED.search(found["text"]):
                number = re.search(r"\d+", said[0])
                if self.decision and (not number or int(number[0]) == self.decision.id):
                    self.decision = None

    # Input. These three return at once, so that several things can happen together.

    def feed(self, keys):
        self._far_end.receive(keys if isinstance(keys, bytes) else keys.encode())

    def set_size(self, columns, rows):
        """The window that `rows` reads stays as it is."""
        self._far_end.resize(columns, rows)

    def hang_up(self):
        self.cut_off()
        self._far_end.disconnected()

    def cut_off(self):
        """Nothing more arrives, and the server is not told."""
        self.connected, self.decision = False, None

    async def press(self, keys):
        self.feed(keys)
        await settle()

    async def click_at(self, row, column):
        await self.press("".join(f"\x1b[<0;{column + 1};{row + 1}{end}" for end in "Mm"))

    async def click(self, text):
        await self.click_at(*self.find(text))

    async def resize(self, columns, rows):
        self.display.resize(rows, columns)
        self.set_size(columns, rows)
        await settle()

    async def end_input(self):
        self._far_end.end_of_input()
        await settle()

    async def drop(self):
        self.hang_up()
        await settle()

    async def send(self, *lines):
        """Types each line in turn, and returns what came back."""
        self.news()
        for typed in lines:
            await self._enter(typed)
        return self.news()

    async def _enter(self, typed):
        """Returns whether it is asked to confirm. Only an answer is taken in silence."""
        objects, written = len(self._objects), len(self._output)
        await self.press(typed + self.enter)
        if any(each["type"] != "state" for each in self._objects[objects:]) or not typed.strip():
            return False
        if _CONFIRM.search(_STYLE.sub("", self._output[written:].decode())):
            return True
        self.decision = None
        return False

    async def auto(self):
        """Has a bot make the open decision."""
        return await self.send(f"@{self.decision.id} auto")

    async def first_option(self):
        """Makes the open decision without a bot's help, and confirms it if need be."""
        self.news()
        if await self._enter(f"@{self.decision.id} {self.decision.options[0]}"):
            await self._enter("yes")
        return self.news()

    async def answers(self, *lines):
        """The objects that came back."""
        before = len(self._objects)
        await self.send(*lines)
        return self._objects[before:]

    async def ask(self, *lines):
        """The words that came back, with no styles, wrapping or escapes, whatever the output."""
        return "\n".join(each["text"] for each in await self.answers(*lines) if "text" in each)

    async def refusal(self, typed):
        (error,) = await self.answers(typed)
        assert error["type"] == "error"
        return error

    # What typing finds out.

    async def name(self):
        assert not (self.decision and self.decision.kind == "answer"), "it would be the answer"
        return re.search(r"You are (\S+)\. To change", await self.ask("name"))[1]

    async def account(self):
        """The name that it is logged in as, or None for a guest."""
        found = (await self.answers("profile"))[-1]
        return None if found["type"] == "error" else re.match(r"(\S+) of ", found["text"])[1]

    async def whereabouts(self):
        """As `who` has it: "in the Library", "seated at table 1", "watching table 1"."""
        name = await self.name()
        return re.search(rf"^{name} +([^,\n]+)", await self.ask("who"), re.M)[1]

    # Output.

    @property
    def output(self):
        return bytes(self._output)

    def news(self):
        fresh, self._read = self._output[self._read :], len(self._output)
        return fresh.decode()

    @property
    def rows(self):
        self._stream.feed(bytes(self._output[self._shown :]))
        self._shown = len(self._output)
        return [row.rstrip() for row in self.display.display]

    @property
    def screen(self):
        return "\n".join(self.rows)

    def find(self, text):
        """The row and column where the text first is on the screen."""
        found = [(number, row.find(text)) for number, row in enumerate(self.rows) if text in row]
        assert found, self.screen
        return found[0]

    def objects(self, *types):
        if len(types) == 1:
            return list(self._by_type[types[0]])
        return [each for each in self._objects if not types or each["type"] in types]

    def events(self, *kinds):
        return [each for each in self.objects("event") if not kinds or each["kind"] in kinds]
