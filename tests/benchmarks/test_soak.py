"""benchmarks/soak at its smallest. Times and sizes are never judged: their bounds are set wide."""

import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from importlib import import_module
from typing import Any, TypeAlias
from unittest.mock import AsyncMock, Mock

import pytest

from hogwarts_mud.settings.config import HOME

Start: TypeAlias = Callable[[str], subprocess.Popen[str]]
EVENT = {"type": "event", "seq": 1, "kind": "rolled", "die": 3}
DECISION = {"type": "decision", "id": 2, "options": ["roll"], "seconds": 9}
# Each run, with the beginnings of the checks that must fail. No server can meet a negative bound.
RUNS = {
    "kills --kills 1 --players 2 --rounds 2 --within 0.5": [],
    "siege --quiet 0.2 --loaded 2 --warm-up 0 --logins 5 --floor-ms 1e6 --slack-mb=-1e6 "
    "--rounds 3 --accounts 10 --results 40 --questions 10 --repeats 1": ["peak memory"],
    "churn --connections 10 --games 2 --warm-up 0 --rounds 1 --slack-mb=-1e6": ["memory"],
    "archive --games 20 --starts 2 --slack-seconds 1e6 --slack-mb=-1e6": ["memory"],
    "thinking --tables 2 --quiet 0.1 --loaded 1 --most-ms=-1": ["p99"],
}


@pytest.fixture
def start() -> Iterator[Start]:
    with ExitStack() as running:

        def start(arguments: str) -> subprocess.Popen[str]:
            command = [
                sys.executable,
                HOME / "benchmarks/soak",
                *arguments.split(),
                "--limit",
                "900",
            ]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
            running.enter_context(process)
            running.callback(process.terminate)
            return process

        yield start


def test_each_part_runs_to_its_end_and_fails_only_an_impossible_bound(start: Start) -> None:
    for process, expected in [(start(arguments), fails) for arguments, fails in RUNS.items()]:
        output = process.communicate()[0]
        failed = [line[7:] for line in output.splitlines() if line.startswith("FAILED")]
        # Whether the whole load arrives in so short a siege depends on the machine's speed.
        failed = [line for line in failed if not line.startswith("the load")]
        assert len(failed) == len(expected), output
        assert all(map(str.startswith, failed, expected)), output
        assert "ok     warnings and faults: none" in output
        assert process.returncode == bool(expected)


@pytest.mark.parametrize(
    ("reply", "refused"),
    [(b'{"type": "error", "text": "No cup."}\n', True), (b"! No cup.\r\n", True), (b"cup", False)],
)
async def test_a_refusal_is_not_taken_for_a_costly_answer(
    monkeypatch: pytest.MonkeyPatch, reply: bytes, refused: bool
) -> None:
    monkeypatch.syspath_prepend(HOME / "benchmarks")
    costly_clients = import_module("endurance.costly_clients")
    process = Mock(stdout=Mock(read=AsyncMock(side_effect=[b"Ann arrives.\n", reply])))
    assert (
        bool(await costly_clients._run_step(process, costly_clients.Step("cup", "cup\r", "cup")))
        == refused
    )


@pytest.mark.parametrize("count", ["open_fds", "tasks"])
async def test_what_is_still_closing_is_not_taken_for_a_leak(
    monkeypatch: pytest.MonkeyPatch, count: str
) -> None:
    monkeypatch.syspath_prepend(HOME / "benchmarks")
    churn = import_module("endurance.churn")
    monkeypatch.setattr(churn.asyncio, "sleep", AsyncMock())
    cold = {"open_fds": 20, "tasks": 2, "connections": 0, "people": 0, "mb": 60}
    server = Mock(metrics=AsyncMock(side_effect=[cold | {count: 21}, cold]))
    assert await churn._at_rest(server, Mock(), "at the end", cold) == cold


@pytest.fixture
def typist(monkeypatch: pytest.MonkeyPatch) -> Any:
    """It has pressed a key at each of 1, 2 and 3 s, and it is now 4 s."""
    monkeypatch.syspath_prepend(HOME / "benchmarks")
    module = import_module("endurance.typist")
    monkeypatch.setattr(module, "time", Mock(monotonic=Mock(side_effect=[1, 1, 2, 3, 4])))
    typist = module.Typist(5)
    typist.connection_made(Mock())
    typist.press()
    typist.data_received(b"\x1b[24;1H\x1b[K> A", None)
    typist.press()
    typist.press()
    return typist


def test_a_pause_is_counted_from_the_key_before(typist: Any) -> None:
    typist.data_received(b"BC", None)
    typist.check_line()
    assert (typist.longest_wait, typist.longest_pause, typist.wrong) == (2, 3, [])


@pytest.mark.parametrize("echo", [b"C", b"BBC", b"BCC", b"\x1b[1;1HBC\x1b[24;4H"])
def test_a_key_that_is_lost_or_doubled_is_caught(typist: Any, echo: bytes) -> None:
    typist.data_received(echo, None)
    typist.check_line()
    assert [typed for typed, _ in typist.wrong] == ["ABC"]


@pytest.mark.parametrize(("name", "fails"), [("KILL", False), ("UPGRADE", True), ("RESTART", True)])
@pytest.mark.parametrize(
    ("warnings", "troubles"), [(["a node is taken for dead"], []), ([], ["fault: Sorry."])]
)
def test_a_fault_excuses_only_its_own_troubles(
    monkeypatch: pytest.MonkeyPatch,
    name: str,
    fails: bool,
    warnings: list[str],
    troubles: list[str],
) -> None:
    monkeypatch.syspath_prepend(HOME / "benchmarks")
    faults, report = import_module("endurance.faults"), import_module("endurance.harness").Report()
    server = Mock(all_warnings=Mock(side_effect=[[], warnings]))
    games = Mock(troubles=Counter(), take_longest_gap=lambda: 0)
    ledger = faults.Ledger(server, games)
    ledger.begin(getattr(faults, name))
    games.troubles.update(troubles)
    ledger.check(report, 10)
    assert report.failed == (fails or bool(troubles))


@pytest.fixture
def kills(monkeypatch: pytest.MonkeyPatch) -> Any:
    monkeypatch.syspath_prepend(HOME / "benchmarks")
    return import_module("endurance.kills")


@pytest.mark.parametrize(
    ("after_a_restart", "fault"),
    [
        (lambda game_log: game_log.event(EVENT | {"die": 4}), "event 1 was changed"),
        (lambda game_log: game_log.event(EVENT | {"seq": 3}), "were skipped"),
        (lambda game_log: game_log.asked(DECISION, told=0), "were lost"),
        (lambda game_log: game_log.asked(DECISION | {"id": 3}, told=1), "decision .* became"),
        (lambda game_log: game_log.asked(DECISION | {"options": []}, told=1), "decision .* became"),
        (lambda game_log: game_log.shown("You hold no cards."), "hand .* became"),
    ],
)
def test_a_game_that_resumes_otherwise_is_caught(
    kills: Any, after_a_restart: Callable[[Any], None], fault: str
) -> None:
    game_log = kills.GameLog(1, "code", Counter())
    for _ in range(2):
        game_log.event(EVENT)
        game_log.asked(DECISION, told=1)
        game_log.shown("You hold Snape.")
    with pytest.raises(kills.RunFailed, match=fault):
        after_a_restart(game_log)
