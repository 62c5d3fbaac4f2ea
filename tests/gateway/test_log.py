"""Several nodes write one log."""

import logging
from contextlib import closing

from hogwarts_mud.cli.logs import _SharedFile


def test_no_line_is_lost_when_one_writer_renames_the_file(tmp_path):
    path = tmp_path / "server.log"
    lines = [f"line {number:04}" for number in range(15)]
    with (
        closing(_SharedFile(path, maxBytes=100)) as one,
        closing(_SharedFile(path, maxBytes=100)) as two,
    ):
        for number, text in enumerate(lines):
            (one, two)[number % 2].handle(logging.makeLogRecord({"msg": text}))
    assert ((tmp_path / "server.log.1").read_text() + path.read_text()).splitlines() == lines
    assert path.stat().st_mode & 0o777 == 0o600
