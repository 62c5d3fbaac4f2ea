"""The figures as Markdown: the median of the runs, and in brackets the least and the most."""

import os
import platform
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median

Runs = Sequence[Mapping[str, float]]
ROWS = {
    "mixed key p50": "Under load: key to echo, p50, ms",
    "mixed key p99": "Under load: key to echo, p99, ms",
    "mixed move p50": "Under load: move to last screen, p50, ms",
    "mixed move p99": "Under load: move to last screen, p99, ms",
    "mixed move worst": "Under load: slowest move, ms",
    "mixed load": "Under load: % of the core",
    "mixed stolen": "Under load: withheld by the host, % of a core",
    "mixed ticks": "Under load: countdown ticks a second",
    "key p50": "Key to echo, p50, ms",
    "key p99": "Key to echo, p99, ms",
    "look p50": "`look`, p50, ms",
    "look p99": "`look`, p99, ms",
    "say p50": "`say` to six, p50, ms",
    "say p99": "`say` to six, p99, ms",
    "key cpu": "CPU for a key, ms",
    "look cpu": "CPU for `look`, ms",
    "say cpu": "CPU for `say` to six, ms",
    "mystery cpu": "CPU for a Mystery move, ms",
    "trivia cpu": "CPU for a trivia move, ms",
    "idle": "Seated and idle: % of the core",
    "idle ticks": "Seated and idle: countdown ticks a second",
    "mystery bytes": "Bytes for a Mystery move",
    "trivia bytes": "Bytes for a trivia move",
    "standing": "Memory for a session, KB",
    "seated": "The same with its share of a game, KB",
    "memory": "Peak memory in all, MB",
    "logins": "Logins a second",
    "start": "Start to first prompt, s",
    "gallery key p99": "With spectators: a player's key, p99, ms",
    "gallery move p50": "With spectators: move to last player, p50, ms",
    "gallery move p99": "With spectators: move to last player, p99, ms",
    "gallery watcher p50": "With spectators: move to last spectator, p50, ms",
    "gallery watcher p99": "With spectators: move to last spectator, p99, ms",
    "gallery load": "With spectators: % of the core",
    "gallery stolen": "With spectators: withheld by the host, % of a core",
    "simulate": "`simulate mystery`, games a second",
}
_PARTS = {
    "gateway": "Of which the gateway",
    "nodes": "Of which the nodes",
    "database": "Of which PostgreSQL",
}


def machine() -> str:
    named = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[0] if named else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}, uvloop"


def _number(value: float) -> str:
    return f"{value:,.{2 if value < 3 else 1 if value < 30 else 0}f}"


def _cell(runs: Runs, key: str) -> str:
    values = [run[key] for run in runs if key in run]
    spread = f" ({_number(min(values))}–{_number(max(values))})" if len(values) > 1 else ""
    return _number(median(values)) + spread if values else ""


def table(columns: Mapping[str, Runs]) -> Iterator[str]:
    yield f"| | {' | '.join(columns)} |"
    yield "| --- " * (len(columns) + 1) + "|"
    for key, title in ROWS.items():
        parts = {f"{key} {part}": heading for part, heading in _PARTS.items()}
        for name, heading in ({key: title} | parts).items():
            cells = [_cell(runs, name) for runs in columns.values()]
            if any(cells):
                yield f"| {heading} | {' | '.join(cells)} |"
