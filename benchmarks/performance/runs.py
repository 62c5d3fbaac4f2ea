"""What is asked of a server in one run. Each function returns its figures by name."""

import asyncio
import gc
import json
import math
import sqlite3
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, closing
from typing import TypeAlias

from endurance.harness import KINDS, SERVER, RunFailed

from hogwarts_mud.store.sqlite.journal import FILE_NAME
from performance import load
from performance.contenders import Contender, on_the_servers_core
from performance.tables import Table, moves
from performance.terminal import Terminal

Figures: TypeAlias = dict[str, float]
Starter: TypeAlias = AbstractAsyncContextManager[Contender]
KEYS, MOVES, COMMANDS = 1000, 100, 50  # a second
_WARM_UP_MOVES, _GALLERY_MOVES, _GALLERY_KEYS = 150, 2, 20
_SIX, _FOUR, _ROOMS = 6, 4, 7


@asynccontextmanager
async def _connected(
    starter: Starter, sessions: int
) -> AsyncIterator[tuple[Contender, list[Terminal], Figures]]:
    terminals, began = [Terminal() for _ in range(sessions)], time.monotonic()
    async with AsyncExitStack() as held:
        with on_the_servers_core():
            server = await held.enter_async_context(starter)
        held.callback(lambda: [each.close() for each in terminals])
        await server.connect(terminals[0], 0)
        first, empty = time.monotonic(), server.meter.megabytes()
        await load.for_each(range(1, sessions), lambda n: server.connect(terminals[n], n))
        logins = (sessions - 1) / (time.monotonic() - first)
        gc.collect()
        gc.disable()  # or the load's own pauses would be charged to the server
        held.callback(gc.enable)
        yield server, terminals, {"start": first - began, "logins": logins, "empty": empty}


def _groups(terminals: Sequence[Terminal], size: int) -> list[Sequence[Terminal]]:
    return [terminals[at : at + size] for at in range(0, len(terminals) - size + 1, size)]


async def _enter(terminals: Sequence[Terminal], line: str) -> None:
    for terminal in terminals:
        terminal.enter(line)
        await load.keys([terminal], KEYS, 1 / KEYS)


async def _gather(groups: Sequence[Sequence[Terminal]], rooms: Sequence[str]) -> None:
    pairs = zip(groups, rooms, strict=False)
    await load.for_each(pairs, lambda pair: _enter(pair[0], f"go {pair[1]}"))


async def crowd(name: str, starter: Starter, sessions: int, options: Namespace) -> Figures:
    async with _connected(starter, sessions) as (server, terminals, figures):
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
        figures["standing"] = (meter.megabytes() - figures["empty"]) * 1000 / (sessions - 1)

        if name == "hogwarts":
            figures |= await _play(server, terminals, options)
            figures["seated"] = (meter.megabytes() - figures["empty"]) * 1000 / (sessions - 1)
        elif name == "floor":
            fours = _groups(terminals, _FOUR)
            await _gather(fours, [str(number) for number in range(len(fours))])
            fan_out = load.says(fours, MOVES, math.ceil(MOVES * options.seconds))
            figures |= await _mixed(server, load.keys(terminals, KEYS, options.seconds), fan_out)
        return figures | {"memory": meter.megabytes("VmHWM")}


async def _mixed(
    server: Contender, keys: load.Work, commands: load.Work, name: str = "mixed"
) -> Figures:
    before = load.stolen_seconds()
    (echoes, shown), share, took = await server.meter.share(asyncio.gather(keys, commands))
    stolen = (load.stolen_seconds() - before) / took
    figures = echoes.figures(f"{name} key") | shown.figures(f"{name} move")
    return figures | {f"{name} load": share * 100, f"{name} stolen": stolen * 100}


async def _play(server: Contender, terminals: Sequence[Terminal], options: Namespace) -> Figures:
    tables = [Table(KINDS[n % 2], seats) for n, seats in enumerate(_groups(terminals, _FOUR))]
    await load.for_each(tables, Table.open)
    sent = (await moves(tables, _WARM_UP_MOVES, options.warm_up)).sent
    ticks = _ticks_a_second(tables)
    await server.meter.rest(options.phase)
    figures = {"idle": server.meter.idle * 100, "idle ticks": ticks()}
    for game in KINDS:
        own, count = [each for each in tables if each.game == game], MOVES * options.phase
        before = sum(each.bytes_read for each in own)
        figures |= await server.meter.cost(game, moves(own, MOVES, options.phase))
        figures[f"{game} bytes"] = (sum(each.bytes_read for each in own) - before) / count
        sent += math.ceil(count)
    keys = load.keys(terminals, KEYS, options.seconds)
    ticks = _ticks_a_second(tables)
    figures |= await _mixed(server, keys, moves(tables, MOVES, options.seconds))
    figures["mixed ticks"] = ticks()
    _check_stored(server, sent + math.ceil(MOVES * options.seconds))
    return figures


def _ticks_a_second(tables: Sequence[Table]) -> Callable[[], float]:
    """From now until it is called."""
    began, before = time.monotonic(), sum(each.ticks for each in tables)
    return lambda: (sum(each.ticks for each in tables) - before) / (time.monotonic() - began)


def _check_stored(server: Contender, sent: int) -> None:
    """A refused move would be quick, and must not pass for a played one."""
    with closing(sqlite3.connect(f"file:{server.data}/{FILE_NAME}?mode=ro", uri=True)) as db:
        query = """SELECT count(*) FROM records WHERE body LIKE '%"by":"auto"%'"""
        if (stored := db.execute(query).fetchone()[0]) != sent:
            raise RunFailed(f"{sent} moves were sent and {stored} were stored")


async def gallery(starter: Starter, options: Namespace) -> Figures:
    """One Mystery table, and a crowd that watches it."""
    async with _connected(starter, _FOUR + options.spectators) as (server, terminals, _):
        table, spectators = Table("mystery", terminals[:_FOUR]), terminals[_FOUR:]
        await table.open()

        async def watch(spectator: Terminal) -> None:
            spectator.enter(f"watch {table.id}")
            await spectator.until(b"watching: ")

        await load.for_each(spectators, watch)
        await moves([table], _GALLERY_MOVES, 1)
        table.spectators = spectators
        keys = load.keys(table.seats, _GALLERY_KEYS, options.seconds)
        played = moves([table], _GALLERY_MOVES, options.seconds)
        figures = await _mixed(server, keys, played, "gallery")
        _check_stored(server, _GALLERY_MOVES + math.ceil(_GALLERY_MOVES * options.seconds))
        await table.watched.complete()
        return figures | table.watched.figures("gallery watcher")


def simulate(games: int) -> Figures:
    arguments = f"simulate mystery --games {games} --seed 2026 --jobs 1 --json".split()
    with on_the_servers_core():
        began = time.monotonic()
        printed = subprocess.check_output([sys.executable, SERVER, *arguments], timeout=600)
        return {"simulate": json.loads(printed)["games"] / (time.monotonic() - began)}
