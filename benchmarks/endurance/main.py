"""The command line: a subcommand for each part, all bounded in time."""

import argparse
import asyncio
import signal
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType

from endurance import archive, churn, kills, siege, thinking
from endurance.harness import Report, RunFailed

_PARTS = {"kills": kills, "siege": siege, "churn": churn, "archive": archive, "thinking": thinking}


def _parser(choices: Mapping[str, ModuleType]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Exits 1 if a check fails.")
    parts = parser.add_subparsers(dest="part", required=True)
    for name, part in choices.items():
        own = parts.add_parser(
            name,
            help=part.__doc__,
            description=part.__doc__,
            formatter_class=argparse.ArgumentDefaultsHelpFormatter,
        )
        own.set_defaults(run=part.run)
        common = {
            "seed": (1, "of this script's choices; the server rolls its own dice"),
            "limit": (1800.0, "seconds after which the run stops, and fails"),
        }
        for option, (default, about) in (part.OPTIONS | common).items():
            how = {"action": "store_true"} if default is False else {"type": type(default)}
            own.add_argument(f"--{option}", default=default, help=about, **how)
    return parser


def _first_of(error: BaseException) -> BaseException:
    return _first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


async def _run(options: argparse.Namespace, folder: Path, report: Report) -> None:
    task = asyncio.current_task()
    assert task
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        async with asyncio.timeout(options.limit):
            await options.run(options, folder, report)
    except* RunFailed as group:
        report.check(False, str(_first_of(group)))
    except* TimeoutError:
        report.check(False, "the run, or a wait for the server, ran out of time")


def main(parts: Mapping[str, ModuleType] = _PARTS) -> int:
    options, report, began = _parser(parts).parse_args(), Report(), time.monotonic()
    with tempfile.TemporaryDirectory(prefix="hogwarts-soak-") as folder:
        try:
            asyncio.run(_run(options, Path(folder), report))
        except (KeyboardInterrupt, asyncio.CancelledError):
            report.check(False, "the run was interrupted")
    report.note(f"took {time.monotonic() - began:.0f} s")
    return int(report.failed)
