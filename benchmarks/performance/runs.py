"""What is asked of a server in one run. Each function returns its figures by name."""

import asyncio
import gc
import json
import math
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import TypeAlias

from endurance.database import stored_moves
from endurance.harness import KINDS, SERVER, RunFailed

from performance import load
from performance.contenders import Contender, on_the_servers_core
from performance.page import Page
from performance.page_table import PageTable
from performance.screen_table import ScreenTable
from performance.tables import Seat, Table, moves
from performance.terminal import Terminal

Figures: TypeAlias = dict[str, float]
Starter: TypeAlias = AbstractAsyncContextManager[Contender]
KEYS, COMMANDS = 1000, 50  # a second
_WARM_UP_MOVES, _GALLERY_MOVES, _GALLERY_KEYS = 150, 2, 20
_SIX, _FOUR, _ROOMS = 6, 4, 7


@asynccontextmanager
async def _connected(
    starter: Starter, kind: type[Seat], sessions: int
) -> AsyncIterator[tuple[Contender, list[Seat], Figures]]:
    clients, began = [kind() for _ in range(sessions)], time.monotonic()
    async with AsyncExitStack() as held:
        with on_the_servers_core():
            server = await held.enter_async_context(starter)
        held.callback(lambda: [each.close() for each in clients])
        await server.connect(clients[0], 0)
        first, empty = time.monotonic(), server.meter.megabytes()
        await load.for_each(range(1, sessions), lambda n: server.connect(clients[n], n))
        logins = (sessions - 1) / (time.monotonic() - first)
        gc.collect()
        gc.disable()  # or the load's own pauses would be charged to the server
        held.callback(gc.enable)
        yield server, clients, {"start": first - began, "logins": logins, "empty": empty}


def _groups(clients: Sequence[Seat], size: int) -> list[Sequence[Seat]]:
    return [clients[at : at + size] for at in range(0, len(clients) - size + 1, size)]


def _kilobytes_each(server: Contender, figures: Figures, sessions: int) -> float:
    return (server.meter.megabytes() - figures["empty"]) * 1000 / (sessions - 1)


async def _enter(terminals: Sequence[Terminal], line: str) -> None:
    for terminal in terminals:
        terminal.enter(line)
        await load.keys([terminal], KEYS, 1 / KEYS)


async def _gather(groups: Sequence[Sequence[Terminal]], rooms: Sequence[str]) -> None:
    pairs = zip(groups, rooms, strict=False)
    await load.for_each(pairs, lambda pair: _enter(pair[0], f"go {pair[1]}"))


async def crowd(name: str, starter: Starter, sessions: int, options: Namespace) -> Figures:
    async with _connected(starter, Terminal, sessions) as (server, terminals, figures):
        meter, seconds = server.meter, options.phase
        sixes, commands = _groups(terminals, _SIX)[:_ROOMS], math.ceil(COMMANDS * seconds)
        await _gather(sixes, server.rooms)
        # The same is done once to warm up. Nobody looks twice running, which changes few rows.
        lookers = terminals[:commands]
        await load.for_each(lookers, lambda each: _enter([each], "look nothing"))
        await load.looks(lookers, server.look_ends, COMMANDS)
        await load.for_each(lookers, lambda each: _enter([each], "look nothing"))
        await load.says(sixes, COMMANDS, commands)

        figures |= await meter.cost("key", load.keys(terminals, KEYS, seconds))
        figures |= await meter.cost("look", load.looks(lookers, server.look_ends, COMMANDS))
        figures |= await meter.cost("say", load.says(sixes, COMMANDS, commands))
        figures["standing"] = _kilobytes_each(server, figures, sessions)

        if name == "hogwarts":
            figures |= await _play(server, _tables(ScreenTable, terminals), terminals, options)
            figures["seated"] = _kilobytes_each(server, figures, sessions)
        elif name == "floor":
            fours = _groups(terminals, _FOUR)
            await _gather(fours, [str(number) for number in range(len(fours))])
            fan_out = load.says(fours, options.moves, math.ceil(options.moves * options.seconds))
            figures |= await _mixed(
                server, move=fan_out, key=load.keys(terminals, KEYS, options.seconds)
            )
        return figures | {"memory": meter.megabytes("VmHWM")}


async def crowd_of_pages(starter: Starter, sessions: int, options: Namespace) -> Figures:
    async with _connected(starter, Page, sessions) as (server, pages, figures):
        figures["standing"] = _kilobytes_each(server, figures, sessions)
        figures |= await _play(server, _tables(PageTable, pages), (), options)
        figures["seated"] = _kilobytes_each(server, figures, sessions)
        return figures | {"memory": server.meter.megabytes("VmHWM")}


def _tables(
    kind: Callable[[str, Sequence[Seat]], Table[Seat]], clients: Sequence[Seat]
) -> list[Table[Seat]]:
    return [kind(KINDS[n % 2], seats) for n, seats in enumerate(_groups(clients, _FOUR))]


async def _mixed(server: Contender, name: str = "mixed", **works: load.Work) -> Figures:
    before = load.stolen_seconds()
    results, share, took = await server.meter.share(asyncio.gather(*works.values()))
    stolen = (load.stolen_seconds() - before) / took
    figures = {f"{name} load": share * 100, f"{name} stolen": stolen * 100}
    for kind, latencies in zip(works, results, strict=True):
        figures |= latencies.figures(f"{name} {kind}")
    return figures


async def _play(
    server: Contender,
    tables: Sequence[Table[Seat]],
    typists: Sequence[Terminal],
    options: Namespace,
) -> Figures:
    """`typists` send keys beside the moves. A page sends none, since it edits its own line."""
    await load.for_each(tables, lambda table: table.open())
    sent = (await moves(tables, _WARM_UP_MOVES, options.warm_up)).sent
    ticks = _ticks_a_second(tables)
    await server.meter.rest(options.phase)
    figures = {"idle": server.meter.idle * 100, "idle ticks": ticks()}
    for game in KINDS:
        own, count = [each for each in tables if each.game == game], options.moves * options.phase
        before = sum(each.bytes_read for each in own)
        figures |= await server.meter.cost(game, moves(own, options.moves, options.phase))
        figures[f"{game} bytes"] = (sum(each.bytes_read for each in own) - before) / count
        sent += math.ceil(count)
    keys = {"key": load.keys(typists, KEYS, options.seconds)} if typists else {}
    ticks = _ticks_a_second(tables)
    figures |= await _mixed(server, move=moves(tables, options.moves, options.seconds), **keys)
    figures["mixed ticks"] = ticks()
    _check_stored(server, sent + math.ceil(options.moves * options.seconds))
    return figures


def _ticks_a_second(tables: Sequence[Table[Seat]]) -> Callable[[], float]:
    """From now until it is called."""
    began, before = time.monotonic(), sum(each.ticks for each in tables)
    return lambda: (sum(each.ticks for each in tables) - before) / (time.monotonic() - began)


def _check_stored(server: Contender, sent: int) -> None:
    """A refused move would be quick, and must not pass for a played one."""
    assert server.data
    if (stored := stored_moves(server.data, server.database)) != sent:
        raise RunFailed(f"{sent} moves were sent and {stored} were stored")


async def gallery(starter: Starter, on_pages: bool, options: Namespace) -> Figures:
    """One Mystery table, and a crowd that watches it."""
    kind, table_of = (Page, PageTable) if on_pages else (Terminal, ScreenTable)
    async with _connected(starter, kind, _FOUR + options.spectators) as (server, clients, _):
        table, spectators = table_of("mystery", clients[:_FOUR]), clients[_FOUR:]
        await table.open()
        await load.for_each(spectators, table.admit)
        await moves([table], _GALLERY_MOVES, 1)
        table.spectators = spectators
        keys = {} if on_pages else {"key": load.keys(table.seats, _GALLERY_KEYS, options.seconds)}
        played = moves([table], _GALLERY_MOVES, options.seconds)
        figures = await _mixed(server, "gallery", move=played, **keys)
        _check_stored(server, _GALLERY_MOVES + math.ceil(_GALLERY_MOVES * options.seconds))
        await table.watched.complete()
        return figures | table.watched.figures("gallery watcher")


def simulate(games: int) -> Figures:
    arguments = f"simulate mystery --games {games} --seed 2026 --jobs 1 --json".split()
    with on_the_servers_core():
        began = time.monotonic()
        printed = subprocess.check_output([sys.executable, SERVER, *arguments], timeout=600)
        return {"simulate": json.loads(printed)["games"] / (time.monotonic() - began)}
