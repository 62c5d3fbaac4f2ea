"""A player's latency beside tables of `hard` bots, which think without a break."""

import asyncio
from argparse import Namespace
from collections import Counter
from pathlib import Path

from endurance.harness import NO_RATE_LIMIT, Report, Server, guest, until
from endurance.siege import Player, measure

OPTIONS = {
    "tables": (50, "each of three `hard` bots, and a guest who answers at once"),
    "quiet": (10.0, "seconds alone"),
    "loaded": (100.0, "seconds beside the tables, once all have begun"),
    "rate": (10.0, "the player's moves a second"),
    "most-ms": (50.0, "the p99 allowed"),
}


async def _keep_playing(port: int, table: int, moves: Counter[int]) -> None:
    async with guest(port) as client:
        while True:
            client.send("play mystery bots=3 level=hard pace=instant")
            while (message := await client.until("decision", "game_over"))["type"] == "decision":
                client.send(f"@{message['id']} auto")
                moves[table] += 1


async def run(options: Namespace, folder: Path, report: Report) -> None:
    server, moves = Server(folder, **NO_RATE_LIMIT), Counter[int]()
    async with server, guest(server.port) as client, asyncio.TaskGroup() as group:
        player = Player(client)
        await player.next_decision(new_game=True)
        report.note(f"quiet: {await measure(server, player, options.quiet, options.rate)}")
        numbers = range(options.tables)
        tables = [group.create_task(_keep_playing(server.port, n, moves)) for n in numbers]
        await until(lambda: len(moves) == options.tables)
        moves.clear()
        loaded = await measure(server, player, options.loaded, options.rate)
        for table in tables:
            table.cancel()
    report.note(f"loaded: {loaded}")
    report.check(
        len(moves) == options.tables,
        f"the load: guests made {moves.total()} moves, at {len(moves)} of {options.tables} tables",
    )
    p99 = loaded.percentile(0.99)
    report.check(
        p99 <= options.most_ms, f"p99 under load: {p99:.1f} ms (allowed {options.most_ms:g})"
    )
    server.check_quiet(report)
