"""The command line, and the order of the runs."""

import argparse
import asyncio
import compileall
import resource
import signal
import sys
import tempfile
from collections import defaultdict
from collections.abc import Awaitable
from pathlib import Path

import uvloop
from endurance.harness import DISCONNECTED, SERVER, RunFailed

from performance import contenders, peer, report, runs

_OURS = ("hogwarts", "web")
_NAMES = (*_OURS, "floor", "evennia")
_PHASE_WITH_NODES = 20  # seconds, to take in several turns of the 5 s timer that lists tables


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benchmark",
        description="Prints tables in Markdown. Exits 1 if a run of ours or the floor's fails.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--servers", nargs="*", choices=_NAMES, default=_NAMES, help="web is ours on WebSockets")
    add("--sessions", nargs="*", type=int, default=[100, 1000, 5000], help="8 to 9,000 each")
    add("--workers", type=int, default=0, help="runs ours as a gateway and so many nodes")
    add("--postgres", action="store_true", help="starts a PostgreSQL, as several nodes do anyway")
    add("--runs", type=int, default=3, help="of everything")
    add("--moves", type=int, default=100, help="a second; a full core understates their cost")
    add("--seconds", type=float, default=30, help="of keys and moves together")
    add("--phase", type=float, default=4, help="seconds of each work alone; 20 or more on nodes")
    add("--warm-up", type=float, default=15, help="seconds of moves that are not counted")
    add("--spectators", type=int, default=500, help="at one table; 0 leaves that out")
    add("--games", type=int, default=500, help="to simulate; 0 leaves that out")
    add("--evennia", type=Path, default=Path(".venv-evennia"), help="its environment, or a new one")
    add("--limit", type=float, default=900, help="seconds after which one server's run fails")
    options = parser.parse_args()
    if not all(8 <= each <= 9000 for each in options.sessions):
        parser.error("--sessions takes numbers from 8 to 9,000")
    if min(options.runs, options.moves, options.seconds, options.phase, options.warm_up) <= 0:
        parser.error("--runs, --moves, --seconds, --phase and --warm-up must be above 0")
    if options.workers:
        options.phase = max(options.phase, _PHASE_WITH_NODES)
    return options


async def _attempt(title: str, run: Awaitable[runs.Figures], limit: float) -> runs.Figures:
    print(f"{title} ...", file=sys.stderr, flush=True)
    figures: runs.Figures = {}
    try:
        async with asyncio.timeout(limit):
            figures = await run
    except* (RunFailed, TimeoutError, *DISCONNECTED) as group:
        print(f"{title} failed: {group.exceptions[0]!r}", flush=True)
    return figures


async def _measure(options: argparse.Namespace, folder: Path) -> bool:
    task = asyncio.current_task()
    assert task
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    crowds: dict[str, list[runs.Figures]] = defaultdict(list)
    extras: dict[str, list[runs.Figures]] = defaultdict(list)
    print(report.machine())
    if "evennia" in options.servers and options.sessions:
        print(f"Evennia {peer.install(options.evennia)}")
        peer.prepare(options.evennia, folder, max(options.sessions))
    starters = {
        "hogwarts": lambda: contenders.hogwarts(
            Path(tempfile.mkdtemp(dir=folder)), options.workers, options.postgres
        ),
        "floor": contenders.floor,
        "evennia": lambda: contenders.evennia(options.evennia, folder),
    }
    for _ in range(options.runs):  # outermost, so that a busy spell does not favour anyone
        for sessions in options.sessions:
            for name in options.servers:
                title = f"{name.title()}, {sessions:,}"
                if name == "web":
                    run = runs.crowd_of_pages(starters["hogwarts"](), sessions, options)
                else:
                    run = runs.crowd(name, starters[name](), sessions, options)
                crowds[title].append(await _attempt(title, run, options.limit))
        for name in options.servers:
            if options.spectators and name in _OURS:
                run = runs.gallery(starters["hogwarts"](), name == "web", options)
                title = name.title()
                extras[title].append(await _attempt(f"{title}, spectators", run, options.limit))
        if options.games:
            extras["Hogwarts"].append(runs.simulate(options.games))
    by_size = [
        {title: figures for title, figures in crowds.items() if title.endswith(f" {sessions:,}")}
        for sessions in options.sessions
    ]
    for columns in (*by_size, extras):
        if any(columns.values()):
            print("", *report.table(columns), sep="\n")
    return all(all(v) for k, v in (crowds | extras).items() if not k.startswith("Evennia"))


def main() -> int:
    options, most = _options(), resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    compileall.compile_dir(SERVER.with_name("hogwarts_mud"), quiet=1)  # as installing does
    # In the working folder, since a temporary one may be in memory, where a commit is free.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        try:
            return int(not uvloop.run(_measure(options, Path(folder).resolve())))
        except (KeyboardInterrupt, asyncio.CancelledError):
            return 1
