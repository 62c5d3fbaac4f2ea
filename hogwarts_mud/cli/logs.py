"""The server's log: one JSON object a line, with nothing in it that a player must not know."""

import json
import logging
import os
import sqlite3
import sys
import traceback
from datetime import UTC, datetime
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from hogwarts_mud.store.errors import DatabaseFault
from hogwarts_mud.store.folder import private_file
from hogwarts_mud.store.log_file import LOG_NAME

_LOG_BYTES = 10_000_000
# The event loop warns of each write that comes before it has reported a lost TLS connection.
_CLIENT_HAS_GONE = ("socket.send() raised exception.", "SSL connection is closed")
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        event = record.getMessage()
        if not record.name.startswith("hogwarts_mud"):
            # asyncio's reports go on to print a callback's arguments, which may be typed text.
            event = event.split("\n")[0].split("(")[0]
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "source": record.name,
            "event": event,
            **{key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS},
        }
        if record.exc_info and (error := record.exc_info[1]):
            entry["error"] = _described(error)
            frames = traceback.extract_tb(error.__traceback__)
            entry["stack"] = [f"{each.filename}:{each.lineno} {each.name}" for each in frames]
        return json.dumps(entry, default=str)


def _described(error: BaseException) -> str:
    """The error's type. Messages can hold secrets, so only the disk's and a database's are kept."""
    for each in (error, *error.args[:1]):
        if isinstance(each, OSError | sqlite3.Error | DatabaseFault):
            return f"{type(each).__name__}: {each}"
    return type(error).__name__


class _SharedFile(RotatingFileHandler):
    """Private to this user. Several nodes may add to it, and whichever fills it renames it."""

    def shouldRollover(self, record: logging.LogRecord) -> bool:
        return self._is_renamed() or bool(super().shouldRollover(record))

    def doRollover(self) -> None:
        if sys.platform == "win32" or self.stream is None:
            super().doRollover()
            return
        import fcntl

        with self.stream as old:
            fcntl.flock(old, fcntl.LOCK_EX)
            try:
                if not self._is_renamed():
                    self.rotate(self.baseFilename, f"{self.baseFilename}.1")
            finally:
                self.stream = None
        self.stream = self._open()

    def _open(self) -> TextIOWrapper:
        private_file(Path(self.baseFilename))
        return super()._open()

    def _is_renamed(self) -> bool:
        if self.stream is None:
            return False
        try:
            now = Path(self.baseFilename).stat()
        except FileNotFoundError:
            return True
        return not os.path.samestat(now, os.fstat(self.stream.fileno()))


def start_logging(data: Path, name: str = LOG_NAME) -> None:
    """Everything goes to the file, and warnings to standard error too."""
    path = private_file(data / name)
    to_file = _SharedFile(path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    to_terminal = logging.StreamHandler()
    to_terminal.setLevel(logging.WARNING)
    for handler in (to_file, to_terminal):
        handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[to_file, to_terminal])
    logging.getLogger("hogwarts_mud").setLevel(logging.INFO)
    logging.getLogger("aiohttp").setLevel(logging.ERROR)  # its warnings quote a client's headers
    logging.getLogger("asyncio").addFilter(lambda record: record.msg not in _CLIENT_HAS_GONE)
    logging.raiseExceptions = False  # a full disk would have every line printed with its arguments
