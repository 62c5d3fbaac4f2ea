"""The event loop and the signals of any process that serves."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

_SWITCH_SECONDS = 0.0001
CLOSED = "The castle is closed. Running games will be taken up at the next start."


def run_loop(work: Coroutine[Any, Any, None]) -> None:
    try:
        from uvloop import run
    except ImportError:
        run = asyncio.run  # type: ignore[assignment]
    # Switch threads often, so that working out odds delays neither the loop nor the writer.
    sys.setswitchinterval(_SWITCH_SECONDS)
    run(work)


def on_stop_signals(stop: Callable[[], object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows Ctrl-C cancels the main task instead
            asyncio.get_running_loop().add_signal_handler(number, stop)
