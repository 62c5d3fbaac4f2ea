"""The web's port on the real server: its flags, its settings, TLS, and its end."""

import json
import socket
import ssl
import subprocess
import sys

import pytest

from tests.net.test_tls import TlsServer
from tests.support.cli import run
from tests.support.server import PATIENCE, Server
from tests.web.rig import HANDSHAKE, Visitors, read_to_the_end


async def test_https_plays_keeps_secrets_out_of_the_log_and_ends_cleanly(
    tmp_path, pems, either_loop, capfd
):
    trust = ssl.create_default_context(cafile=pems / "cert")
    trust.check_hostname = False
    with TlsServer(tmp_path, pems, "connections_per_address = 3") as server:
        async with Visitors(server.site, trust) as web:
            await read_to_the_end((await web.raw(HANDSHAKE))[0])  # which is not TLS
            await web.raw()  # which never begins its handshake
            page, cookie = await web.signed_in()
            await page.ask("host mystery private")
            link = page.last("scene")["table"]["invitation"]["link"]
            assert link.startswith("https://127.0.0.1:")
            assert (await web.request("GET", link.removeprefix(web.site))).status == 200
            program = await web.socket(protocols=[cookie["Cookie"].replace("=", "-")])
            rude = await web.socket()
            assert "the most allowed" in str(server.run("guest", "who"))
            await rude.send("x" * 100_001)
            await rude.end()
            server.process.terminate()
            assert [await each.end() for each in (page, program)] == [1012, 1012]
            assert "The castle is closing" in page.last("farewell")["text"]
            assert server.process.wait(PATIENCE) == 0
    log = (server.data / "server.log").read_text()
    assert {json.loads(row)["level"] for row in log.splitlines()} == {"info"}, log
    secrets = (link[-5:], cookie["Cookie"][-20:], page.last("remember")["code"], "mimbulus")
    assert [secret for secret in secrets if secret in log] == []
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("flags", "setting"), [(["--no-web"], "0"), ([], "false")])
def test_the_web_can_be_turned_off(tmp_path, flags, setting):
    server = Server(tmp_path, f"[server]\nweb_port = {setting}")
    server.web = flags
    with server:
        assert "http" not in server.greeting
        assert "link" not in server.run("guest", "host mystery").stdout


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Runs `serve` in this process, with settings that stop it early, and returns its error."""
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)

    def serving(setting, *flags):
        (config := tmp_path / "c.toml").write_text(f"[server]\n{setting}")
        ports = ("--ssh-port", 0, "--no-telnet", *flags)
        done = run("serve", "--data", tmp_path / "data", "--config", config, *ports)
        assert done.exit_code and not done.stdout
        return done.stderr.splitlines()[-1]

    return serving


def test_a_busy_port_that_was_named_stops_the_server(serve):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert "and server.web_port: cannot listen" in serve(f"web_port = {port}")
        assert serve("", "--web-port", port).endswith("choose another with --web-port")


@pytest.mark.parametrize(
    ("setting", "error"),
    [
        ("public_url = 'games.example.org'", "public_url: give the scheme and the host alone"),
        ("public_url = 'https://example.org/games'", "public_url: give the scheme"),
        ("public_url = 'https://example.org:99999'", "public_url: its port must be"),
        ("proxies = ['caddy']", "server.proxies"),
        ("proxies = '127.0.0.1'", "server.proxies"),
        ("web_host = 'a..b'", "server.web_host"),
        ("web_port = true", "server.web_port"),
    ],
)
def test_a_bad_setting_is_named(serve, setting, error):
    assert error in serve(setting, "--web-port", 0)


def test_the_port_cannot_be_both_named_and_turned_off(serve):
    assert "not both" in serve("", "--web-port", 0, "--no-web")


def test_with_few_descriptors_pages_get_a_quarter():
    code = (
        "import resource; from hogwarts_mud.cli.ports import _share_descriptors as share;"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200));"
        "print(share(10000, 2000), share(10, 2000), share(10000, 0))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "(75, 25) (10, 90) (100, 0)\n"
