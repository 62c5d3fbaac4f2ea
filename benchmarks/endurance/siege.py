"""A player's latency beside badly behaved clients, and others that repeat costly commands."""

import asyncio
import math
import multiprocessing
import time
from argparse import Namespace
from collections import Counter
from itertools import cycle
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from endurance import abusive_clients, costly_clients, large_data
from endurance.harness import KINDS, MB, NO_RATE_LIMIT, Client, Report, RunFailed, Server, guest

_FAMILIES = ("pests", *costly_clients.FAMILIES)
OPTIONS = {
    "family": ("all", f"of clients, to run one alone: {', '.join(_FAMILIES)}"),
    "quiet": (20.0, "seconds alone"),
    "loaded": (400.0, "seconds under load, from the moment that it starts to arrive"),
    "warm-up": (5.0, "seconds of play that are not counted"),
    "rate": (10.0, "the player's moves a second"),
    "logins": (500, "half-open at once"),
    "backlog": (250_000, "limits.output_backlog_bytes; low, so that the stalled reader meets it"),
    "rounds": (150, "in the long games"),
    "accounts": (100_000, "in the database; at least 5"),
    "results": (1_000_000, "over this month and the last; at least 4"),
    "questions": (100_000, "in the pack"),
    "repeats": (3, "of its costly commands, before a client connects again"),
    "floor-ms": (50.0, "a p99 up to this passes, as does one up to three times the quiet one"),
    "slack-mb": (5.0, "the growth in peak memory, from the third quarter to the last, allowed"),
}
_SAMPLES = 40  # of the server's metrics, in each phase


class Phase(NamedTuple):
    latencies: list[float]  # in milliseconds
    samples: list[dict[str, float]]

    def percentile(self, share: float) -> float:
        return sorted(self.latencies)[math.ceil(share * len(self.latencies)) - 1]

    def __str__(self) -> str:
        first, last = self.samples[0], self.samples[-1]
        cpu = (last["cpu_seconds_total"] - first["cpu_seconds_total"]) / (last["at"] - first["at"])
        return (
            f"{len(self.latencies)} moves, p50 {self.percentile(0.5):.1f} ms, p99 "
            f"{self.percentile(0.99):.1f} ms, worst {self.percentile(1):.1f} ms; server at "
            f"{cpu:.0%} of a core, {last['mb']:.1f} MB"
        )


class Player:
    def __init__(self, client: Client) -> None:
        self._client, self._kinds = client, cycle(KINDS)
        self._decision = 0

    async def next_decision(self, new_game: bool = False) -> None:
        while True:
            if new_game:
                self._client.send(f"play {next(self._kinds)} pace=instant")
            message = await self._client.until("decision", "game_over")
            if not (new_game := message["type"] == "game_over"):
                self._decision = message["id"]
                return

    async def play(self, seconds: float, rate: float) -> list[float]:
        """Each latency runs from when the move was due, so a stall counts against all it delays."""
        began, latencies = time.monotonic(), []
        for number in range(math.ceil(seconds * rate)):
            due = began + number / rate
            await asyncio.sleep(due - time.monotonic())
            self._client.send(f"@{self._decision} auto")
            reply = await self._client.until("event", "decision")  # either follows the commit
            latencies.append((time.monotonic() - due) * 1000)
            if reply["type"] == "decision":
                self._decision = reply["id"]
            else:
                await self.next_decision()
        return latencies


async def measure(server: Server, player: Player, seconds: float, rate: float) -> Phase:
    async def sample() -> list[dict[str, float]]:
        began, samples = time.monotonic(), []
        for number in range(_SAMPLES):
            await asyncio.sleep(began + number * seconds / _SAMPLES - time.monotonic())
            samples.append(await server.metrics() | {"at": time.monotonic()})
        return samples

    async with asyncio.TaskGroup() as group:
        moves, samples = group.create_task(player.play(seconds, rate)), group.create_task(sample())
    return Phase(moves.result(), samples.result())


async def _receive(pipe: Connection) -> Any:
    while not pipe.poll():
        await asyncio.sleep(0.05)
    if isinstance(news := pipe.recv(), RunFailed):
        raise news
    return news


async def _prepare(
    options: Namespace, folder: Path, report: Report
) -> list[list[costly_clients.Script]]:
    """Fills the data folder, and gives each costly client its scripts."""
    server = Server(folder, rounds=options.rounds, **NO_RATE_LIMIT)
    large_data.fill(server.data, options.accounts, options.results, Random(options.seed))
    await large_data.import_pack(server.data, options.questions)
    async with server:
        finished = await large_data.long_game(server.port)
        running = await large_data.long_game(server.port, stop_at=options.rounds - 1)
    report.note(
        f"{options.accounts:,} accounts, {options.results:,} results, {options.questions:,} "
        f"questions; a game of {finished.round} rounds, and another in round {running.round}"
    )
    families = costly_clients.families(running, finished)
    return [scripts for name, scripts in families.items() if options.family in ("all", name)]


def _check_abusive(did: Counter[str], loaded: Phase, logins: int, report: Report) -> None:
    report.note(f"dropped and came back: { ({k: n for k, n in did.items() if 'dropped' in k}) }")
    waiting = max(each["connections"] - each["people"] for each in loaded.samples)
    report.check(
        waiting >= logins and all(did[key] for key in ("flood", "line", "unread")),
        f"the load: {did['flood'] / MB:.0f} MB of commands, a line of {did['line'] / MB:.0f} MB, "
        f"{did['unread']} replies unread, {waiting:.0f} logins half open at once",
    )


def _check_costly(tally: costly_clients.Tally, report: Report) -> None:
    for name, times in tally.answers.items():
        spread = f", in {min(times):.0f} to {max(times):.0f} ms" if times else ""
        report.check(bool(times), f"the load: {name}, answered {len(times)} times{spread}")
    report.check(not tally.refusals, f"costly commands refused: {dict(tally.refusals) or 'none'}")


async def run(options: Namespace, folder: Path, report: Report) -> None:
    if options.family not in ("all", *_FAMILIES):
        raise RunFailed(f"--family is all, or one of {', '.join(_FAMILIES)}")
    with_abusive = options.family in ("all", "pests")
    families = [] if options.family == "pests" else await _prepare(options, folder, report)
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=abusive_clients.main, args=(far_end,), daemon=True)
    process.start()
    far_end.close()
    server = Server(folder, rounds=options.rounds, output_backlog_bytes=options.backlog)
    try:
        async with server, guest(server.port) as client:
            await _receive(pipe)
            player = Player(client)
            await player.next_decision(new_game=True)
            await player.play(options.warm_up, options.rate)
            quiet = await measure(server, player, options.quiet, options.rate)
            pipe.send(
                abusive_clients.Plan(
                    server.port,
                    options.loaded,
                    with_abusive,
                    options.logins,
                    families,
                    options.repeats,
                )
            )
            loaded = await measure(server, player, options.loaded, options.rate)
            did: abusive_clients.Outcome = await _receive(pipe)
    finally:
        process.kill()
        process.join()

    report.note(f"quiet: {quiet}")
    report.note(f"loaded: {loaded}")
    if with_abusive:
        _check_abusive(did.abusive, loaded, options.logins, report)
    if families:
        _check_costly(did.costly, report)
    p99, allowed = loaded.percentile(0.99), max(3 * quiet.percentile(0.99), options.floor_ms)
    report.check(p99 <= allowed, f"p99 under load: {p99:.1f} ms (allowed {allowed:.1f})")
    memory, quarter = [each["mb"] for each in loaded.samples], _SAMPLES // 4
    peaks = [max(memory[at : at + quarter]) for at in range(0, _SAMPLES, quarter)]
    report.check(
        peaks[3] - peaks[2] <= options.slack_mb,
        f"peak memory by quarter: {', '.join(f'{peak:.1f}' for peak in peaks)} MB "
        f"(the last may add {options.slack_mb:g})",
    )
    server.check_quiet(report)
