"""End to end: the real server, and telnet clients that others wrote."""

import asyncio
import json
import shutil
import socket
from contextlib import suppress
from random import Random

import pytest
import telnetlib3

from tests.support.server import PATIENCE, Person, Server, connect, read_to_the_end, run_cli

needs_telnet = pytest.mark.skipif(not shutil.which("telnet"), reason="telnet is not installed")


@needs_telnet
@pytest.mark.parametrize(("kind", "prompt"), [("xterm", "─{80}"), ("dumb", "\n> ")])
def test_no_letter_is_taken_for_telnets_escape_key(server, kind, prompt):
    command = ["env", f"TERM={kind}", "telnet", "127.0.0.1", str(server.telnet_port)]
    with Person(server, command=command) as person:
        person.until(prompt)
        person.press("set unicode on\rsay “quoted” Нет\r")
        assert person.until("You say: “quoted” Нет|telnet>")[0] != "telnet>"


@needs_telnet
def test_telnet_gets_the_screen_in_the_same_castle_as_ssh(server):
    with Person(server, command=["telnet", "127.0.0.1", str(server.telnet_port)]) as person:
        person.until(r"Type play mystery[\s\S]*─{80}")
        person.press("name Ann\rset tells all\rpl\t")
        person.until("> play(?! GAME,)")  # a packet's keys get only so much of the processor
        person.press("m\tpace=instant\r")
        person.until(r"Faculty[\s\S]*\[1\][\s\S]*\n> a number")
        server.run("guest", "tell Ann hello")
        person.until("tells you: hello")
        person.press("say café\r")
        person.until("You say: café")
        person.press("\x04")
        person.until(r"Goodbye.\s+Your seat is kept[\s\S]*Connection closed")
        assert b"\x1b[?1049l" in person.output


@pytest.mark.parametrize("key", ["mystery", "trivia"])
async def test_telnetlib3_plays_a_whole_game(server, key):
    reader, writer = await telnetlib3.open_connection(
        "127.0.0.1", server.telnet_port, client_factory=telnetlib3.TelnetClient, term="xterm"
    )
    random, message = Random(1), {}
    async with asyncio.timeout(PATIENCE) as silence:
        writer.write(f"set output json\r\nplay {key} pace=instant\r\n")
        while message.get("type") != "game_over":
            row = await reader.readline()
            assert row, "the connection closed"
            silence.reschedule(asyncio.get_running_loop().time() + PATIENCE)  # a game may be long
            message = json.loads(row) if row.startswith("{") else {}
            assert message.get("type") != "error", message
            if message.get("type") == "decision":
                writer.write(random.choice(message["options"]) + "\r\n")
        writer.write("quit\r\n")
        assert "Goodbye." in await reader.read()
    writer.close()


def test_input_is_answered_after_a_half_close(server):
    with connect(server) as line:
        line.sendall(b"nonsense\nwho")
        line.shutdown(socket.SHUT_WR)
        sent = read_to_the_end(line)
    assert (b"is not a command" in sent, b" in the castle\r\n" in sent) == (True, True)


def test_telnet_and_ssh_share_one_limit_and_a_shutdown_says_goodbye(tmp_path):
    with Server(tmp_path, "connections_per_address = 1") as server, connect(server) as inside:
        greeting = b""
        while not greeting.endswith(b"\n> "):
            greeting += (more := inside.recv(65536))
            assert more, greeting
        assert "the most allowed" in server.run("guest", "who").stderr
        with connect(server) as refused:
            assert read_to_the_end(refused).endswith(b"connections_per_address.\r\n")
        server.process.terminate()
        assert read_to_the_end(inside) == (
            b"\r\nThe castle is closing. It will be back soon.\r\n"
            b"To return, connect again as you did.\r\n"
        )
        assert server.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(("flags", "setting"), [(["--no-telnet"], "0"), ([], "false")])
def test_telnet_can_be_turned_off(tmp_path, flags, setting):
    server = Server(tmp_path, f"[server]\ntelnet_port = {setting}")
    server.telnet = flags
    with server:
        assert "    telnet" not in server.greeting
        assert server.run("guest", "who").returncode == 0


def test_a_busy_port_that_nobody_named_leaves_ssh_running(tmp_path, capfd):
    server = Server(tmp_path)
    server.telnet = server.web = []
    with socket.socket() as telnet, socket.socket() as web:
        for busy, port in ((telnet, 4000), (web, 4001)):
            busy.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            with suppress(OSError):  # it is busy already
                busy.bind(("127.0.0.1", port))
                busy.listen()
        with server:
            assert "    telnet" not in server.greeting and "http" not in server.greeting
            assert server.run("guest", "who").returncode == 0
    warnings = capfd.readouterr().err
    assert "Serving without plain telnet" in warnings and "Serving without the web" in warnings


@pytest.mark.parametrize("by_flag", [True, False])
def test_a_busy_port_that_was_named_stops_the_server(tmp_path, by_flag):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port, config = busy.getsockname()[1], tmp_path / "c.toml"
        config.write_text(f"[server]\ntelnet_port = {port}")
        naming = ["--telnet-port", port] if by_flag else ["--config", config]
        done = run_cli("serve", "--data", tmp_path / "data", "--ssh-port", 0, "--no-web", *naming)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert ("Error: --telnet-port: " if by_flag else "and server.telnet_port: ") in line
    assert line.endswith("already in use; choose another with --telnet-port")
