"""A running server's log, metrics and end."""

import json
import logging
import signal
import stat
import urllib.request

import asyncssh

from hogwarts_mud.cli.logs import JsonFormatter
from hogwarts_mud.store.errors import StoreError
from tests.support.cli import run
from tests.support.server import PATIENCE, Program, Server, offering


def test_a_faults_message_stays_out_of_the_log():
    def logged(error):
        record = logging.LogRecord(
            "hogwarts_mud.x", 40, "", 0, "stopped", (), (type(error), error, None)
        )
        return json.loads(JsonFormatter().format(record))["error"]

    assert logged(KeyError("snape")) == "KeyError"
    assert logged(StoreError(OSError("disk full"))) == "OSError: disk full"


def test_a_real_server_has_an_operator_metrics_a_clean_log_and_a_clean_end(tmp_path):
    keys = [tmp_path / name for name in ("minerva", "other")]
    for path in keys:
        key = asyncssh.generate_private_key("ssh-ed25519")
        path.touch(mode=0o600)
        key.write_private_key(path)
        key.write_public_key(path.with_suffix(".pub"))
    with (
        Server(tmp_path, "[server]\nmetrics_port = 0\nshutdown_seconds = 300") as server,
        Program(server) as ann,
    ):
        data = ["--data", server.data]
        assert "private key" in run("operator", "add", "Minerva", keys[0], *data).stderr
        assert run("operator", "add", "Minerva", keys[0].with_suffix(".pub"), *data).exit_code == 0
        ann.send("register Ann hunter22!\nplay mystery pace=instant")
        code = ann.until("table")["resume"]
        ann.until("decision")

        def as_admin(offered):
            return server.run("admin", "sessions", options=offering(offered), batch=False)

        assert "Ann account, 127.0.0.1" in as_admin(keys[::-1]).stdout
        assert [as_admin(offered).returncode for offered in ([], keys[1:])] == [255, 255]
        run("operator", "remove", "minerva", *data)
        assert as_admin(keys).returncode == 255

        url = server.greeting.split()[1]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b'hogwarts_tables{state="playing"} 1.0' in direct.open(url, timeout=PATIENCE).read()
        assert direct.open(url.replace("metrics", "health"), timeout=PATIENCE).read() == b"ok\n"
        server.process.send_signal(signal.SIGTERM)
        assert "closes in 5 minutes" in ann.until("text")["text"]
        server.process.send_signal(signal.SIGTERM)
        assert "closing" in ann.until("text")["text"]
        assert server.process.wait(PATIENCE) == 0
    log = (server.data / "server.log").read_text()
    assert {"arrived", "game began", "closing"} <= {
        json.loads(row)["event"] for row in log.splitlines()
    }
    assert ("hunter22" in log, code in log) == (False, False)
    assert {stat.S_IMODE(path.stat().st_mode) for path in server.data.iterdir()} == {0o600}
