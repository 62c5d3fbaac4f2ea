"""Eight people who type at random, in a castle where things go wrong."""

import asyncio
import math
import re
from collections import Counter
from dataclasses import dataclass
from random import Random

from tests.support.castle import PASSWORD
from tests.support.client import Client
from tests.support.clock import settle

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_REGULARS = 5  # the first so many like to have an account
_RETRY_SECONDS = 3  # after which a table tries the disk again
_FREED = re.compile(r"You leave table|sent you away|Table \d+ has closed")
_WORDS = {
    "game": ["mystery", "mystery", "trivia", "trivia charms=1 final=off"],
    "pace": ["pace=instant", "pace=instant", "pace=fast", "pace=untimed"],
    "door": ["", "", "", "private", "watch=off", "team=Owls"],
    "name": NAMES,
    "anyone": [*NAMES, "Oak"],
    "team": ["Owls", "Toads", *NAMES[:3]],
}
# By where the person is. Any line may be typed anywhere, too.
_LINES = {
    "free": [
        "play {game} {pace} bots=1 level=easy",
        "host {game} {pace} {door}",
        *["join {table}", "resume {code}", "resume"] * 2,
        "join {table} team={team}",
        "watch {table}",
        "resume {table}",
        "next",
        "tutorial",
    ],
    "gathering": [
        *["start"] * 3,
        "addbot easy",
        "adjust {pace} {door}",
        "adjust {anyone} charms=1",
        "invite {name}",
        "kick {anyone}",
        "join {here} team={team}",
        "leave",
    ],
    "playing": [
        *["leave", "away", "resign", "pause", "pause", "unpause", "unpause", "back", "auto", "1"],
        *["standin {name}", "kick {anyone}", "mark ron no", "say hello", "team hello"],
    ],
    "over": [
        "rematch",
        "rematch",
        "rematch trivia",
        "rematch mystery",
        "accept",
        "result",
        "leave",
    ],
    "anywhere": [
        "name {name}",
        f"register {{own}} {PASSWORD}",
        f"login {{name}} {PASSWORD}",
        f"delete account\n{PASSWORD}",
        "resume {code}",
        "house slytherin",
        "quit",
    ],
}


@dataclass
class Visitor:
    name: str
    address: str
    client: Client | None = None
    read: int = 0  # of its objects
    table: int | None = None
    seat: int | None = None
    stage: str = "free"
    code: str | None = None  # the last, on any connection

    @property
    def here(self):
        return bool(self.client and self.client.connected)


class Crowd:
    def __init__(self, hogwarts, seed):
        self.hogwarts, self.random = hogwarts, Random(seed)
        self.people = [Visitor(name, f"192.0.2.{n % 3}") for n, name in enumerate(NAMES)]
        self.told = {}  # each event that anyone was sent, by game, seat and number
        self.codes = {}  # the table of each resume code
        self.covered = Counter()
        self.steady = True  # no table can be waiting for the disk
        self._deck = []

    async def step(self):
        """Steps are dealt from a deck, so that each kind comes up even in a short run."""
        if not self._deck:
            self._deck = [self._play, self._one_line, self._at_once, self._at_once] * 18
            self._deck += [self._party, self._wait, self._come_back, self._come_back] * 4
            self._deck += [self._drop, self._break_the_disk] * 4 + [self._duel, self._restart] * 2
            self.random.shuffle(self._deck)
        if not self.steady and self.random.random() < 0.2:
            await (self._restart if self.random.random() < 0.1 else self.mend)()
        else:
            await self._deck.pop()()
        await settle()
        for each in self.people:
            self.read(each)

    def read(self, person):
        fresh = person.client.objects()[person.read :] if person.client else []
        person.read += len(fresh)
        for found in fresh:
            match found:
                case {"type": "table", "id": table, "resume": code}:
                    if table != person.table or person.stage == "free":
                        person.table, person.stage = table, "gathering"
                    if code:
                        person.code, self.codes[code] = code, table
                case {"type": "lineup", "seat": seat}:
                    person.seat, person.stage = seat, "playing" if seat else "free"
                case {"type": "event", "seq": seq}:
                    event = found | {"text": ""}  # names change
                    assert self.told.setdefault((person.table, person.seat, seq), event) == event
                case {"type": "game_over"}:
                    person.stage = "over"
                case {"type": "error", "text": text} if "could not be saved" in text:
                    self.covered["refused writes"] += 1
                case {"type": "text", "text": text} if _FREED.search(text):
                    person.stage = "free"

    def _present(self):
        return [each for each in self.people if each.here]

    def _some(self, people, most):
        return self.random.sample(people, min(len(people), self.random.randint(1, most)))

    def _line(self, person, near=None):
        """`near` is someone whose table, code and name it is about."""
        pick = self.random.choice
        kind = self.random.choices([person.stage, "anywhere", pick(list(_LINES))], [15, 3, 2])[0]
        near = near or pick(self.people)
        words = {key: pick(values) for key, values in _WORDS.items()}
        words |= {"own": person.name, "here": person.table, "table": near.table or 1}
        words |= {"code": pick([person.code, near.code]) or "none"}
        if self.random.random() < 0.5:
            words |= {"name": near.name, "anyone": near.name}
        return pick(_LINES[kind]).format(**words)

    def _move(self, client):
        """In Mystery they make for the trapdoor and often cheat, so short games have winners."""
        decision, luck = client.decision, self.random.random()
        options = decision.options or ["auto"]
        typed = next((each for each in options if each.startswith("accuse")), options[0])
        if luck < 0.15:
            typed = "auto"
        elif luck > 0.25 and re.match("move [a-z]{3}", typed):
            typed = "move trapdoor"
        elif luck > 0.25 and typed.startswith("accuse"):
            hidden = self.hogwarts.records(client.table)[0]["events"][1]
            typed = " ".join(["accuse", *hidden["trapdoor"]])
        return f"@{decision.id} {typed}"

    async def _play(self):
        for person in self._some([each for each in self._present() if each.client.decision], 1):
            clients = [each.client for each in self._present() if each.table == person.table]
            await self._take_turns(clients, self.random.randint(1, 12))

    async def _take_turns(self, clients, most):
        for _ in range(most):
            if waiting := [client for client in clients if client.decision]:
                client = self.random.choice(waiting)
                if '"error"' in await client.send(self._move(client)) and client.decision:
                    await client.auto()

    async def _one_line(self):
        for person in self._some(self._present(), 1):
            await person.client.press(self._line(person) + "\n")

    async def _at_once(self):
        """Most are at one table, and some are a few turns of the loop late."""
        near = self.random.choice(self.people)
        people = [e for e in self._present() if e.table == near.table or self.random.random() < 0.3]
        for person in self._some(people, 5):
            client, luck = person.client, self.random.random()
            if luck < 0.06:
                client.hang_up()
            elif client.connected:
                moves = client.decision and luck < 0.5
                client.feed((self._move(client) if moves else self._line(person, near)) + "\n")
            for _ in range(self.random.choice([0, 0, 0, 1, 3])):
                await asyncio.sleep(0)

    async def _party(self):
        free = [each for each in self._present() if each.stage != "playing"]
        if len(free) > 1:
            host, *guests = self.random.sample(free, min(len(free), self.random.choice([2, 2, 3])))
            game, pace = (self.random.choice(_WORDS[key]) for key in ("game", "pace"))
            await host.client.send("leave", f"host {game} {pace}")
            for guest in guests:
                team = " team=Owls" * (self.random.random() < 0.2)
                await guest.client.send("leave", f"join {host.client.table}{team}")
            if self.random.random() < 0.8:
                await host.client.send("start")

    async def _duel(self):
        """Two regulars get most of a game in peace, or few wins would earn anything."""
        await self.mend()
        pair = self.random.sample(self.people[:_REGULARS], 2)
        for person in pair:
            if not person.here:
                await self.arrive(person)
        host, guest = (person.client for person in pair)
        await host.send("leave", "host mystery pace=instant")
        await guest.send("leave", f"join {host.table}")
        await host.send("start")
        await self._take_turns([host, guest], 60)

    async def _come_back(self):
        for person in self._some([each for each in self.people if not each.here], 4):
            await self.arrive(person)

    async def arrive(self, person):
        self.read(person)
        client = await self.hogwarts.connect(address=person.address)
        person.client, person.read, person.table, person.stage = client, 0, None, "free"
        if person.name in NAMES[:_REGULARS] and self.random.random() < 0.9:
            known = self.hogwarts.query("SELECT 1 FROM accounts WHERE name = ?", person.name)
            await client.send(f"{'login' if known else 'register'} {person.name} {PASSWORD}")
        else:
            await client.send(f"name {person.name}", f"resume {person.code}")

    async def _drop(self):
        for person in self._some(self._present(), 2):
            person.client.hang_up()

    async def _wait(self):
        seconds = self.random.choices([1, 9, 25, 130, 2000, 90_000], [8, 8, 5, 3, 1, 0.3])[0]
        await self.hogwarts.clock.advance(seconds if self.steady else min(seconds, 25))

    async def _break_the_disk(self):
        self.steady = False
        self.hogwarts.disk.fail(self.random.choice([1, 1, 3, math.inf]), self.random.random() < 0.5)
        await self._at_once()

    async def mend(self):
        self.hogwarts.disk.mend()
        await self.hogwarts.clock.advance(_RETRY_SECONDS)
        self.steady = True

    async def _restart(self):
        """With commands under way."""
        await self._at_once()
        crash = self.random.random() < 0.5
        await self.hogwarts.stop(crash)
        self.hogwarts.disk.mend()
        self.steady = True
        await self.hogwarts.restart(down=self.random.choice([0, 60, 20 * 86400]))
        if "running" in self.hogwarts.games("status"):
            self.covered["restarts with games running"] += 1
        for person in self.people:
            if self.random.random() < 0.6:
                await self.arrive(person)
