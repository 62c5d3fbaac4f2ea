"""Starts the server's command as a fork of a process that has done the importing.

A fresh interpreter spends over a second of the processor's time on that, and most tests less.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
from multiprocessing.connection import Connection

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "tests.support.preloaded"])
_USUAL_ENVIRONMENT = {}


def _environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


def note_the_environment():
    _USUAL_ENVIRONMENT.update(_environment())


def start(command, stdout, stderr=2, cwd=None):
    """Like Popen, given descriptors. A fork would miss a change to the environment."""
    if command[0] == sys.executable and _environment() == _USUAL_ENVIRONMENT:
        return Fork(list(map(str, command[1:])), stdout, stderr, cwd)
    return subprocess.Popen(command, stdout=stdout, stderr=stderr, cwd=cwd)


class Fork:
    """As much of Popen as the tests use."""

    def __init__(self, script, stdout, stderr, cwd):
        with Connection(os.dup(stdout)) as out, Connection(os.dup(stderr)) as errors:
            self._process = _FORKS.Process(target=_run, args=(script, out, errors, cwd))
            self._process.daemon = True  # or pytest would wait for one that a failure left running
            self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired(f"process {self.pid}", timeout)
        return self._process.exitcode


def _run(script, stdout, stderr, cwd):
    multiprocessing.current_process().daemon = False  # `simulate` has processes of its own
    for number, output in enumerate((stdout, stderr), 1):
        with output:
            os.dup2(output.fileno(), number)
    os.chdir(cwd or ".")
    sys.argv = script
    runpy.run_path(script[0], run_name="__main__")
