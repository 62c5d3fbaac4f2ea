"""benchmarks/benchmark at its smallest, without Evennia. No figure is judged."""

import re
import subprocess
import sys
from importlib import import_module

import pytest

from hogwarts_mud.settings.config import HOME
from tests.support.castle import settle

TINY = "--sessions 8 --runs 1 --seconds 0.3 --phase 0.1 --warm-up 0.1 --spectators 2 --games 1"


@pytest.fixture
def part(monkeypatch):
    monkeypatch.syspath_prepend(HOME / "benchmarks")
    return lambda name: import_module(f"performance.{name}")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_benchmark_gives_every_figure_and_leaves_nothing(tmp_path, part):
    command = [
        HOME / "benchmarks/benchmark",
        *TINY.split(),
        "--servers",
        "hogwarts",
        "web",
        "floor",
    ]
    done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(f"| {title} |" in done.stdout for title in part("report").ROWS.values())
    for row in ("mixed move p99", "mystery cpu", "trivia bytes", "seated", "gallery watcher p99"):
        title = re.escape(part("report").ROWS[row])
        assert re.search(rf"\| {title} \| \S+ \| \S+ \|", done.stdout), (
            "one for SSH, one for the web"
        )
    assert not list(tmp_path.iterdir())


class Seat:
    """Stands for a benchmark's terminal, on a client of the castle in this process."""

    def __init__(self, client):
        client.on_write = lambda data: self.on_data(self, data, 0)
        self.enter = lambda line: client.feed(f"{line}\r".encode())


async def test_a_table_plays_a_game_from_its_screens_and_begins_another(hogwarts, part):
    clients = [await hogwarts.connect(output="screen") for _ in range(2)]
    table, latencies = (
        part("screen_table").ScreenTable("mystery", list(map(Seat, clients))),
        part("load").Latencies(),
    )
    await hogwarts.table(*clients)
    for _ in range(2000):
        if table.move(0, latencies) and table.id == 2:
            break
        await settle()
    await settle()
    assert hogwarts.games("status") == ["finished", "running"]
    assert hogwarts.games("winner")[0]


async def test_a_move_that_a_late_frame_sent_to_the_wrong_seat_is_made_again(hogwarts, part):
    clients = [await hogwarts.connect(output="screen") for _ in range(2)]
    table = part("screen_table").ScreenTable("mystery", list(map(Seat, clients)))
    latencies = part("load").Latencies()
    await hogwarts.table(*clients)
    table.move(0, latencies)  # it clears the briefing
    await settle()
    mover, waiting = table.seats if clients[0].decision else table.seats[::-1]
    headers, records = table._headers, len(hogwarts.records())
    asked, headers[mover], headers[waiting] = headers[mover], "", headers[mover]

    assert table.move(0, latencies)
    await settle()
    headers[mover], headers[waiting] = asked, ""
    assert not table.at_rest() and not latencies.values
    await settle()
    assert table.at_rest() and len(latencies.values) == 1
    assert len(hogwarts.records()) == records + 1


def test_a_latency_runs_from_when_it_was_due_to_the_last_answer(part):
    latencies = part("load").Latencies()
    for due in range(100):
        answered = latencies.timer(due, answers=2)
        answered(due)
        answered(due + (due + 1) / 1000)
    assert latencies.figures("a") == pytest.approx({"a p50": 50, "a p99": 99, "a worst": 100})


def test_a_cell_has_the_median_and_the_spread(part):
    *_, row = part("report").table({"A": [{"start": n} for n in (0.9, 0.5, 0.6)], "B": [{}]})
    assert row == "| Start to first prompt, s | 0.60 (0.50–0.90) |  |"
