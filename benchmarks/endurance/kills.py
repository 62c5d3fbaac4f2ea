"""Kill the server at random moments, and see that no game loses or changes anything."""

import asyncio
import json
import time
from argparse import Namespace
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from endurance.harness import (
    DISCONNECTED,
    KINDS,
    NO_RATE_LIMIT,
    Client,
    Message,
    Report,
    RunFailed,
    Server,
    guest,
)
from hogwarts_mud.replay.story import event_objects
from hogwarts_mud.replay.verify import AGREES, verify
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.journal import Journal

OPTIONS = {
    "kills": (200, "times that the server is killed"),
    "players": (6, "games at once, half of each kind"),
    "within": (0.8, "each kill comes up to this many seconds after the players start to connect"),
    "rounds": (150, "the longest game"),
}
_THINKING_SECONDS = 0.04  # at most; so that some kills find a decision unanswered


@dataclass
class GameLog:
    """What one player has been sent of one game. Anything sent again has to agree with it."""

    id: int
    code: str
    tally: Counter[str]
    seat: int = 0
    events: list[Message] = field(default_factory=list)
    decision: Message | None = None
    hand: str | None = None  # as it was at that decision
    answered: bool = False

    def require(self, holds: bool, fault: str) -> None:
        if not holds:
            raise RunFailed(f"game {self.id}: {fault}")

    def event(self, event: Message) -> None:
        seq = event["seq"]
        if seq <= len(self.events):
            self.require(event == self.events[seq - 1], f"event {seq} was changed")
            self.tally["events"] += 1
        else:
            self.require(seq == len(self.events) + 1, f"events before {seq} were skipped")
            self.events.append(event)

    def asked(self, decision: Message, told: int) -> None:
        """`told` is the number of events that this connection has been sent."""
        self.require(told == len(self.events), f"events after {told} were lost")
        old, new = self.decision, decision | {"seconds": None}
        if old and (not self.answered or new["id"] <= old["id"]):
            self.require(new == old, f"decision {old} became {new}")
            self.tally["decisions"] += 1
        else:
            self.hand = None
        self.decision, self.answered = new, False

    def shown(self, hand: str) -> None:
        if self.hand is not None:
            self.require(hand == self.hand, f"the hand {self.hand!r} became {hand!r}")
            self.tally["hands"] += 1
        self.hand = hand

    def compare_with(self, journal: Journal) -> bool:
        """True if the game is running.

        Done before anyone resumes, or bots could play a lost move again and hide the loss.
        """
        stored = journal.games.load(self.id)
        kept = list(event_objects(stored, self.seat or 1)) if stored else []
        same = json.loads(json.dumps(kept[: len(self.events)])) == self.events
        self.require(same, f"the {len(self.events)} events sent are not among {len(kept)} stored")
        return stored is not None and stored.running


class Player:
    def __init__(self, kind: str, random: Random, tally: Counter[str]) -> None:
        self.kind, self._random, self._tally = kind, random, tally
        self.game_log: GameLog | None = None
        self.games: list[GameLog] = []

    async def play(self, port: int, goes_on: bool) -> None:
        """Finishes the game in hand. If it `goes_on`, it starts others until it is cut off."""
        async with guest(port) as client:
            if self.game_log:
                client.send(f"resume {self.game_log.code}")
                self._tally["resumes"] += 1
                await self._finish(client, self.game_log)
            while goes_on:
                # Not `play`: a kill could then leave a game whose code nobody had been sent.
                client.send(f"host {self.kind} pace=instant")
                table = await client.until("table")
                self.game_log = GameLog(table["id"], table["resume"], self._tally)
                self.games.append(self.game_log)
                client.send("addbot", "addbot", "addbot", "start")
                await self._finish(client, self.game_log)

    async def _finish(self, client: Client, game_log: GameLog) -> None:
        told = 0
        while True:
            message = await client.until("lineup", "event", "decision", "game_over")
            match message["type"]:
                case "lineup":
                    game_log.seat = message["seat"]
                case "event":
                    game_log.event(message)
                    told += 1
                case "decision":
                    game_log.asked(message, told)
                    game_log.shown(await _hand(client))
                    await asyncio.sleep(self._random.uniform(0, _THINKING_SECONDS))
                    game_log.answered = True
                    client.send(f"@{message['id']} auto")
                case _:
                    self.game_log = None
                    return


async def _hand(client: Client) -> str:
    client.send("hand")
    while True:
        text = str((await client.until("text"))["text"])
        if text.startswith(("You hold ", "You have ")):
            return text


def _check_games(server: Server, players: list[Player]) -> set[str]:
    """Checks each game in hand against the database, and returns the kinds that are running."""
    with closing(Journal(database_at(server.data))) as journal:
        for player in players:
            if player.game_log and not player.game_log.compare_with(journal):
                if journal.games.load(player.game_log.id) is None:  # killed before it began
                    player.games.pop()
                player.game_log = None
    return {player.kind for player in players if player.game_log}


async def _until_killed(server: Server, players: list[Player], seconds: float) -> set[str]:
    killed = False

    async def play(player: Player) -> None:
        try:
            await player.play(server.port, goes_on=True)
        except DISCONNECTED as error:
            if not killed:
                raise RunFailed(f"a player was cut off before the kill: {error!r}") from error

    async with asyncio.TaskGroup() as group, server:  # players read on to the last byte sent
        running = _check_games(server, players)
        for player in players:
            group.create_task(play(player))
        await asyncio.sleep(seconds)
        killed = True
    return running


async def run(options: Namespace, folder: Path, report: Report) -> None:
    random, tally, began = Random(options.seed), Counter[str](), time.monotonic()
    server = Server(folder, rounds=options.rounds, **NO_RATE_LIMIT)
    players = [Player(KINDS[n % 2], Random(random.random()), tally) for n in range(options.players)]
    found = []
    for kill in range(1, options.kills + 1):
        found.append(await _until_killed(server, players, random.uniform(0, options.within)))
        if kill % 25 == 0:
            report.note(f"{kill} kills in {time.monotonic() - began:.0f} s")
    async with server, asyncio.TaskGroup() as group:
        found.append(_check_games(server, players))
        for player in players:
            group.create_task(player.play(server.port, goes_on=False))

    both = sum(len(kinds) == len(KINDS) for kinds in found)
    report.note(f"{options.kills} kills, {both} of them with games of both kinds running")
    ledgers = [game_log for player in players for game_log in player.games]
    with closing(Journal(database_at(server.data))) as journal:
        for game_log in ledgers:
            game_log.compare_with(journal)
        games = list(journal.games.summaries())
        findings = [verify(journal.games.raw(game.id)) for game in games]
        differing = [each.text for each in findings if each.status != AGREES]
    report.note(f"{sum(len(each.events) for each in ledgers):,} events sent, all stored unchanged")
    report.note(
        f"the same over {tally['resumes']:,} resumes: {tally['events']:,} events, "
        f"{tally['decisions']:,} pending decisions, {tally['hands']:,} hands"
    )
    finished = Counter(game.game for game in games if game.status == "finished")
    report.check(
        finished.total() == len(games) == len(ledgers),
        f"{finished.total()} of {len(ledgers)} games finished: {dict(finished)}",
    )
    agreeing = f"verify passes on {len(games) - len(differing)} of {len(games)}"
    report.check(not differing, " ".join([agreeing, *differing[:3]]))
    server.check_quiet(report)
