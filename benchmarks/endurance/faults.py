"""What each fault explains, and the check that nothing else went wrong while it lasted."""

from collections import Counter, defaultdict
from typing import NamedTuple

from endurance.games import OVERTAKEN, REPEATED, RETYPED, Games
from endurance.harness import Report, Server


class Fault(NamedTuple):
    name: str
    warnings: tuple[str, ...] = ()  # words in the server's
    troubles: tuple[str, ...] = ()  # words in the kinds that players count


_NO_DATABASE = ("could not be renewed", "DatabaseFault", "StoreError")
# A line may be lost or slow, and a decision is put again. So either may be sent twice.
_TWICE = (RETYPED, "has already started", "You are seated at table N")
_UNSAVED = (*_TWICE, "could not be saved")
_HARMLESS = (OVERTAKEN, REPEATED)  # sending twice is what needs a fault to explain it
_DEAD = ("the node has ended", "taken for dead", "may still be starting")

NO_FAULT = Fault("no fault")
KILL = Fault("SIGKILL", _DEAD, _TWICE)
FREEZE = Fault("SIGSTOP", (*_DEAD, "is killed", "is silent"), _TWICE)
UPGRADE = Fault("SIGHUP")
RESTART = Fault("a restart of PostgreSQL", _NO_DATABASE, _UNSAVED)
CUT = Fault("the cut", ("is silent", "taken for dead", "cannot be reached", *_NO_DATABASE), _TWICE)


class Ledger:
    """Puts each warning, refusal and gap down to the fault that was the last to begin."""

    def __init__(self, server: Server, games: Games) -> None:
        self._server, self._games, self._fault = server, games, NO_FAULT
        self._read = 0  # of the server's warnings
        self._gaps: dict[Fault, list[float]] = defaultdict(list)
        self._troubles: dict[Fault, Counter[str]] = defaultdict(Counter)
        self._unexplained: list[str] = []

    def begin(self, fault: Fault) -> None:
        last, games = self._fault, self._games
        self._fault, games.may_lose_lines = fault, RETYPED in fault.troubles
        self._gaps[last].append(games.take_longest_gap())
        self._troubles[last] += games.troubles
        games.troubles.clear()
        warnings = self._server.all_warnings()[self._read :]
        self._read += len(warnings)
        self._unexplained += [
            f"after {last.name}: {line}" for line in warnings if not _has(line, last.warnings)
        ]

    def check(self, report: Report, most_seconds: float) -> None:
        self.begin(NO_FAULT)
        for fault, gaps in self._gaps.items():
            title = f"with {fault.name}" if fault is NO_FAULT else f"{len(gaps)} of {fault.name}"
            text = f"{title}: the longest gap between a player's events was {max(gaps):.1f} s"
            report.check(max(gaps) <= most_seconds, text)
            for kind, count in self._troubles[fault].most_common():
                report.check(_has(kind, _HARMLESS + fault.troubles), f"    {count} of {kind}")
        count = len(self._unexplained)
        report.check(not count, f"{count} warnings that their fault does not explain")
        for line in self._unexplained[:5]:
            report.note(line)


def _has(text: str, phrases: tuple[str, ...]) -> bool:
    return any(each in text for each in phrases)
