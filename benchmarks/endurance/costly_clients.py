"""Clients that repeat the costliest permitted commands, each as soon as the last is answered."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import asyncssh

from endurance.harness import DISCONNECTED, TIMEOUT_SECONDS, RunFailed, connect
from endurance.large_data import PACK, PASSWORD, VETERAN, LongGame

SOURCE = "127.0.0.2"  # so that no limit on an address falls on the polite player
FAMILIES = ("watching", "playing", "replaying", "standings", "reconnecting")
_ESCAPES = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")
_REFUSAL = rb'"type": "error"[^\n]*|[\r\n]! [^\n]*'
_OVERLAP = 500  # bytes in which an answer may straddle two reads


class Step(NamedTuple):
    name: str  # in the report; without one it only prepares for another step
    keys: str | tuple[int, int]  # or a new size for the terminal
    answer: str  # a pattern, which only the command's own work makes the server send


class Script(NamedTuple):
    """What is sent on one connection."""

    user: str
    terminal: bool
    first: Sequence[Step]
    repeated: Sequence[Step] = ()


@dataclass
class Tally:
    answers: dict[str, list[float]] = field(default_factory=dict)  # in ms, while the load lasted
    refusals: Counter[str] = field(default_factory=Counter)


def _line(name: str, answer: str, typed: str = "") -> Step:
    return Step(name, f"{typed or name}\r", answer)


def families(running: LongGame, finished: LongGame) -> dict[str, list[Script]]:
    json, plain = (_line("", f"now {to}", f"set output {to}") for to in ("json", "plain"))
    number = str(running.id)
    # The last turn of a backlog shows that all of it was sent.
    last_turn = rf"Round {running.round}: {running.name}'s turn"
    asked, board = "Type a number", "Trapdoor"
    watch = _line("table number, JSON", last_turn, number)
    resume = _line("", "You are back", f"resume {running.resume}")
    login = _line("", "Welcome back", f"login {VETERAN} {PASSWORD}")
    text = _line("replay text", "The seed was", f"replay {finished.id} text")
    review = _line("review", "still possible", f"review {finished.id} as {finished.name}")
    leaderboard = _line("leaderboard", r"1\. Witch")
    # A screen sends only what changes, so something else must come between two alike.
    on_screen = [
        _line("table number, screen", "You are watching", number),
        _line("", "Seed: ", "seed"),
    ]
    advice = [
        _line("hint", "Try "),
        _line("odds", "A best guess"),
        *(_line("why", "because:|in doubt", f"why {card}") for card in ("binns", "fred", "ron")),
        _line("notes", "Norris"),
    ]
    flips = [
        _line("set output plain", asked),
        _line("set output json", '"type": "decision"'),
        _line("set output screen", board),
    ]
    sizes = [Step("resize to 39x19", (39, 19), asked), Step("resize to 80x24", (80, 24), board)]
    keys = [
        Step("Tab", "why \t\t", "mcgonagall"),
        Step("PageUp", "\x15\x1b[5~", ": close"),  # after Ctrl-U, which clears the line
    ]
    player = [
        _line("replay player", "Enter or", f"replay {finished.id} player"),
        _line("end", "the game!|obody wins"),
        _line("back", r"(?<![A-Za-z\d])\d"),  # of its place in the header, and no guest's name
        _line("as", "public view", "as public"),
        _line("as", "every secret", "as all"),
        _line("", "replay is closed", "leave"),
    ]
    standings = [
        leaderboard,
        _line("cup", "The House Cup for"),
        _line("history", r"Game \d+,"),
        _line("export", '"type": "export"'),
    ]
    pack = [
        _line("play with the pack", '"game_began"', f"play trivia pack={PACK}"),
        _line("resign", "You leave table"),
    ]
    again = [
        step._replace(name=f"reconnect, {step.name}") for step in (watch, text, review, leaderboard)
    ]
    return {
        "watching": [
            Script("watch", False, [json], [watch]),
            Script("watch", True, [plain], [_line("table number, plain", last_turn, number)]),
            Script("watch", True, [], on_screen),
        ],
        "playing": [
            Script("guest", False, [json, resume], advice),
            Script("guest", True, [resume], [*flips, *sizes, *keys]),
        ],
        "replaying": [
            Script("guest", False, [json], [text, review]),
            Script("guest", True, [], player),
        ],
        "standings": [
            Script("guest", False, [json, login], standings),
            Script("guest", False, [json], pack),
        ],
        "reconnecting": [Script("watch", False, [json, step]) for step in again],
    }


async def _run_step(process: asyncssh.SSHClientProcess[bytes], step: Step) -> str | None:
    """Sends a step and waits for its answer. Returns the refusal, if there was one."""
    if isinstance(step.keys, str):
        process.stdin.write(step.keys.encode())
    else:
        process.change_terminal_size(*step.keys)
    wanted, received = re.compile(b"(%b)|%b" % (_REFUSAL, step.answer.encode()), re.MULTILINE), b""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not (found := wanted.search(_ESCAPES.sub(b"", received))):
                if not (more := await process.stdout.read(1 << 20)):
                    raise EOFError
                received = received[-_OVERLAP:] + more
    except DISCONNECTED as why:  # a timeout is one of them
        raise RunFailed(
            f"no answer to {step.keys!r} ({why!r}), after {received[-200:]!r}"
        ) from None
    return found[1] and found[1].decode(errors="replace")


async def run_scripts(
    port: int, scripts: Sequence[Script], repeats: int, end: float, tally: Tally
) -> None:
    """Runs the scripts in turn until `end`, and each at least once."""
    for script in scripts:
        tally.answers |= {s.name: [] for s in (*script.first, *script.repeated) if s.name}
    for turn in count():
        script = scripts[turn % len(scripts)]
        connection = await connect(port, username=script.user, local_addr=(SOURCE, 0))
        try:
            terminal = (
                {"term_type": "xterm-256color", "term_size": (80, 24)} if script.terminal else {}
            )
            process = await connection.create_process(encoding=None, **terminal)
            for step in (*script.first, *list(script.repeated) * repeats):
                if (began := time.monotonic()) > end and turn >= len(scripts):
                    return
                if refusal := await _run_step(process, step):
                    tally.refusals[f"{step.name or step.keys!r}: {refusal}"] += 1
                elif step.name and (now := time.monotonic()) <= end:
                    tally.answers[step.name].append((now - began) * 1000)
        finally:
            connection.abort()
            await connection.wait_closed()
