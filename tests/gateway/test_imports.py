"""What a gateway's whole process loads, which import-linter cannot see."""

import re
import socket
import subprocess
import sys

import pytest

from hogwarts_mud.settings.config import HOME
from tests.support.server import PATIENCE, read_some

REPLACED_BY_AN_UPGRADE = {"app", "commands", "games", "protocol", "session", "tables"}


@pytest.mark.parametrize("words", ["gateway --node http://127.0.0.1:{}", "serve --workers 1"])
def test_a_running_gateway_has_imported_no_game_table_or_command(tmp_path, words):
    imports = tmp_path / "imports"
    with socket.create_server(("127.0.0.1", 0)) as silent_node, imports.open("w") as stderr:
        command = [sys.executable, "-X", "importtime", HOME / "server.py"]
        command += words.format(silent_node.getsockname()[1]).split()
        command += ["--data", tmp_path / "data", "--ssh-port=0", "--telnet-port=0", "--web-port=0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr) as process:
            try:
                greeting = b""
                while b"Ctrl-C" not in greeting:
                    more = read_some(process.stdout.fileno())
                    assert more, "the gateway has ended"
                    greeting += more
            finally:
                process.terminate()
                process.communicate(timeout=PATIENCE)
    packages = set(re.findall(r"\| +hogwarts_mud\.(\w+)", imports.read_text()))
    assert "gateway" in packages and not packages & REPLACED_BY_AN_UPGRADE
