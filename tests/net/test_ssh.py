"""End to end: the real server and the real ssh."""

import asyncio
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from random import Random

import asyncssh
import pytest

from hogwarts_mud.net.asyncssh_internals import trim_overhead
from hogwarts_mud.settings.config import HOME
from tests.support.server import PATIENCE, Person, Program, Server, offering, run_cli

SECRET_KINDS = {"cards_hidden", "card_received", "card_shown", "card_seen", "trapdoor_opened"}


def replayed(server, game_id, viewer):
    done = run_cli("replay", game_id, "--as", viewer, "--format", "jsonl", "--data", server.data)
    return [json.loads(row) for row in done.stdout.splitlines()]


@pytest.mark.parametrize("key", ["mystery", "trivia"])
def test_a_program_plays_a_whole_game_on_the_options_offered(server, key):
    with Program(server) as program:
        program.send("name Solo")
        program.send(f"play {key} pace=instant")
        over = program.play(Random(1))
    assert replayed(server, over["id"], "solo") == program.events()
    listed = map(json.loads, run_cli("games", "--json", "--data", server.data).stdout.splitlines())
    game = next(each for each in listed if each["id"] == over["id"])
    assert (game["game"], game["status"], game["winner"]) == (key, "finished", over["winner"])
    assert game["players"] == ["Solo", "Oak", "Ash", "Yew"]


def test_two_programs_and_two_bots_play_while_a_spectator_learns_no_secret(server):
    with Program(server) as ann, Program(server) as bob, Program(server, "watch") as spectator:
        ann.send("host mystery pace=instant")
        table = ann.until("table")["id"]
        for other, verb in ((bob, "join"), (spectator, "watch")):
            other.send(f"{verb} {table}")
            other.until("table")
        ann.send("addbot\naddbot easy\nstart")
        with ThreadPoolExecutor() as pool:
            ends = list(pool.map(Program.play, (ann, bob, spectator), map(Random, range(3))))
    assert ends[0] == ends[1] == ends[2]
    assert spectator.events() == replayed(server, table, "public")
    assert not [m for m in spectator.received if m["type"] == "decision" or m.get("resume")]
    assert not SECRET_KINDS & {event["kind"] for event in spectator.events()}
    assert SECRET_KINDS & {event["kind"] for event in ann.events()}


def test_a_person_gets_the_screen_and_gets_their_terminal_back(server):
    with Person(server, "guest") as person:
        person.until("Type play mystery")
        person.press("pl\t")
        person.until("> play(?! GAME,)")  # a packet's keys get only so much of the processor
        person.press("m\tpace=instant\r")
        person.until(r"Deck: \d+[\s\S]*\[1\][\s\S]*\n> a number")
        person.press("say hello 猫\r")
        person.until("You say: hello")
        person.press("\x04")
        person.until(r"Goodbye.\s+Your seat is kept")
        assert person.process.wait(PATIENCE) == 0
        assert b"\x1b[?1049l" in person.output


def test_a_spectator_gets_a_screen_too(server):
    with Person(server, "watch") as person:
        person.until("You are a spectator")
        person.press("play mystery\r")
        assert person.until("not act or talk")


@pytest.mark.parametrize("user", ["play", "guest", "watch", "anyone"])
def test_piped_input_is_answered_to_its_end(server, user):
    done = server.run(user, batch=False, stdin="help who\nnonsense\nwho")
    assert done.returncode == 0
    assert "is not a command" in done.stdout
    assert " in the castle\n" in done.stdout
    assert "\x1b" not in done.stdout


def test_one_command_prints_and_exits(server):
    done = server.run("guest", "who")
    assert (done.returncode, done.stdout.split("\n")[0][-14:]) == (0, " in the castle")
    done = server.run("guest", "echo hello")
    assert (done.returncode, '"echo" is not a command' in done.stdout) == (1, True)


def test_nothing_but_a_session_is_offered(server):
    assert server.run("guest", "sftp", options=["-s"]).returncode == 255
    assert server.run("guest", options=["-W", f"127.0.0.1:{server.port}"]).returncode == 255
    forward = ["-o", "ExitOnForwardFailure=yes", "-R", f"0:127.0.0.1:{server.port}"]
    assert server.run("guest", "who", options=forward).returncode == 255
    assert server.run("admin", "who").returncode == 255


@pytest.mark.parametrize(
    ("exchange", "status"),
    [("curve25519-sha256", 0), ("ecdh-sha2-nistp256", 0), ("diffie-hellman-group14-sha256", 0),
     ("diffie-hellman-group18-sha512", 255), ("diffie-hellman-group14-sha1", 255)],
)  # fmt: skip
def test_no_costly_or_weak_key_exchange_is_offered(server, exchange, status):
    assert server.run("guest", "who", options=[f"-oKexAlgorithms={exchange}"]).returncode == status


async def test_a_connection_outlasts_its_keys(server):
    async with server.guest(rekey_bytes=1000) as ssh:
        for _ in range(2):
            old_keys = ssh._send_encryption
            assert "in the castle" in (await ssh.run("who", env={"FILLER": "x" * 1000})).stdout
            assert ssh._send_encryption is not old_keys


def test_a_restart_keeps_the_host_key_and_the_game(tmp_path):
    with Server(tmp_path) as first, Program(first) as ann:
        ann.send("play mystery pace=instant")
        code, decision = ann.until("table")["resume"], ann.until("decision")
        first.process.kill()
    with Server(tmp_path) as second, Program(second) as back:
        back.send(f"resume {code}")
        again = back.until("decision")
    assert again | {"seconds": decision["seconds"]} == decision  # those left are read off a clock
    assert again["seconds"]
    assert back.events() == ann.events()
    keys = [next(r for r in s.greeting.splitlines() if "Host key" in r) for s in (first, second)]
    assert keys[0] == keys[1]


async def test_connections_sessions_and_unread_output_are_limited(tmp_path):
    limits = "connections_per_address = 2\nsessions_per_connection = 1\n"
    limits += "output_backlog_bytes = 10000\ncommands_per_second = 1000"
    with Server(tmp_path, limits) as server:
        async with (
            server.guest() as stalled,
            server.guest() as polite,
        ):
            assert "2 connections, the most allowed" in server.run("guest", "who").stderr
            process = await stalled.create_process(window=1024)
            with pytest.raises(asyncssh.ChannelOpenError):
                await stalled.create_process()
            process.channel.pause_reading()
            process.stdin.write("rules\n" * 100)
            await asyncio.wait_for(stalled.wait_closed(), PATIENCE)
            assert "1 in the castle" in (await polite.run("who")).stdout


async def test_the_limits_on_logins_and_sessions_are_ours_and_not_asyncsshs(tmp_path):
    """It would allow 100 unfinished logins and 10 sessions."""
    with Server(tmp_path, "connections_per_address = 200\nsessions_per_connection = 12") as server:
        async with AsyncExitStack() as held:
            for _ in range(110):
                reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
                held.callback(writer.close)
                assert (await asyncio.wait_for(reader.readline(), PATIENCE)).startswith(b"SSH-2.0")
            ssh = await held.enter_async_context(server.guest())
            for _ in range(11):
                await ssh.create_process()
            assert "12 in the castle" in (await ssh.run("who")).stdout


@pytest.fixture(scope="module")
def keys(server, tmp_path_factory):
    """41 keys, of which the fourth is linked to Harry."""
    folder = tmp_path_factory.mktemp("keys")
    paths = [folder / str(number) for number in range(41)]
    for path in paths:
        path.touch(mode=0o600)
        path.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    done = server.run(
        "link", options=offering(paths[3:4]), stdin="register Harry\npassword1\npassword1"
    )
    assert "key is linked" in done.stdout
    return paths


@pytest.mark.parametrize(
    ("user", "which", "signed_in"),
    [("play", range(5), True), ("plain", [3], True), ("link", [3], True), ("play", [], False),
     ("play", [0], False), ("guest", [3], False), ("watch", [3], False),
     ("play", [*range(4, 34), 3], True), ("play", range(4, 34), False)],
)  # fmt: skip
def test_a_linked_key_signs_in_and_anyone_else_is_a_guest_with_no_prompt(
    server, keys, user, which, signed_in
):
    done = server.run(
        user, options=offering([keys[number] for number in which]), stdin="who", batch=False
    )
    assert (done.returncode, "Welcome back, Harry" in done.stdout) == (0, signed_in)


@pytest.mark.parametrize(
    ("which", "password", "signed_in"), [(None, "any", False), (0, None, False), (3, None, True)]
)
def test_paramiko_gets_in_whoever_has_linked_a_key(server, keys, which, password, signed_in):
    paramiko = pytest.importorskip("paramiko")
    key = None if which is None else paramiko.Ed25519Key(filename=str(keys[which]))
    with paramiko.SSHClient() as client:
        client.set_missing_host_key_policy(paramiko.AutoAddPolicy)
        alone = {"allow_agent": False, "look_for_keys": False}
        client.connect("127.0.0.1", server.port, "play", password, key, **alone)
        said = client.exec_command("profile", timeout=PATIENCE)[1].read().decode()
    assert ("Harry" in said, "needs an account" in said) == (signed_in, not signed_in)


def test_ssh_without_keyboard_interactive_gets_in_or_is_told_how(server, keys, monkeypatch):
    monkeypatch.setenv("SSH_ASKPASS", "echo")  # as if something were typed at the prompt
    monkeypatch.setenv("SSH_ASKPASS_REQUIRE", "force")
    options = [*offering(keys[:1]), "-oKbdInteractiveAuthentication=no"]
    assert " in the castle" in server.run("play", "who", options=options, batch=False).stdout
    assert server.run("admin", "who", options=options, batch=False).returncode == 255
    ssh, *rest = server.ssh("play", *options)
    done = subprocess.run([ssh, "-oLogLevel=INFO", *rest, "who"], capture_output=True, text=True)
    assert "use guest@" in done.stderr


def test_a_client_with_too_many_keys_is_told_what_to_do(server, keys):
    done = server.run("play", "who", options=offering([*keys[:3], *keys[4:]]), batch=False)
    assert "Too many keys were offered" in done.stderr


async def test_a_key_that_is_offered_but_not_signed_with_gives_a_guest(server, keys):
    (pair,) = asyncssh.load_keypairs([keys[3]])
    pair.sign = lambda data: asyncssh.load_keypairs([keys[0]])[0].sign(data)

    class Guest(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

    how = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [pair]}
    async with asyncssh.connect(
        "127.0.0.1", server.port, username="play", client_factory=Guest, **how
    ) as ssh:
        assert "needs an account" in (await ssh.run("profile")).stdout


@pytest.mark.parametrize("command", ["who", "tables", "leaderboard"])
def test_the_one_shot_commands_exit(server, command):
    done = server.run("guest", command)
    assert (done.returncode, bool(done.stdout), "Welcome" in done.stdout) == (0, True, False)


@pytest.mark.parametrize("key", ["mystery", "trivia"])
def test_the_example_bot_plays_a_game(server, key):
    command = [sys.executable, HOME / "scripts/example-bot", key, *server.ssh("guest")[1:]]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, " the game!" in done.stdout) == (0, True)
    assert "You are expelled" not in done.stdout  # it may lose, but it never guesses


async def test_a_client_that_asks_for_answers_and_reads_none_is_cut_off(tmp_path):
    with Server(tmp_path, "output_backlog_bytes = 10000") as server:
        async with server.guest() as deaf:
            deaf._transport.pause_reading()
            trim_overhead(deaf)
            asked = bytearray()
            deaf._transport.write = asked.extend
            # One who does not read learns of the cut only by writing, so it writes until refused.
            with deaf.get_extra_info("socket").dup() as line, pytest.raises(ConnectionError):
                line.settimeout(PATIENCE)
                for _ in range(10_000):  # 36 MB of answers, of which a kernel holds about 4
                    for _ in range(100):
                        deaf.send_packet(80, b"\0\0\0\1x\1")  # a request, wanting an answer
                    line.sendall(asked)
                    asked.clear()
        assert "1 in the castle" in server.run("guest", "who").stdout


def as_operator(server, key):
    how = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [key]}
    return asyncssh.connect("127.0.0.1", server.port, username="admin", **how)


def new_operator(server):
    key, public = asyncssh.generate_private_key("ssh-ed25519"), server.data.parent / "key.pub"
    key.write_public_key(public)
    assert run_cli("operator", "add", "Minerva", public, "--data", server.data).returncode == 0
    return key


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
async def test_an_operator_gets_in_past_any_limit_and_nobody_else_does(tmp_path, limit):
    with Server(tmp_path, f"{limit} = 2") as server, ExitStack() as held:
        key, idle = new_operator(server), []
        for _ in range(100):
            line = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
            idle.append(held.enter_context(line))
            line.recv(1)
        async with as_operator(server, key) as ssh:
            assert " in the castle" in (await ssh.run("who")).stdout
        for line in idle[2:60]:  # these have been cut off
            while line.recv(4096):
                pass
        with pytest.raises(asyncssh.PermissionDenied):
            await as_operator(server, asyncssh.generate_private_key("ssh-ed25519"))
        for user in ("guest", "play", "link"):
            refusal = server.run(user, "who", batch=False).stderr
            assert "is full" in refusal or "the most allowed" in refusal


async def test_past_the_limits_an_operators_fifth_connection_replaces_their_first(tmp_path):
    with Server(tmp_path, "connections = 1") as server:
        key = new_operator(server)
        async with server.guest(), AsyncExitStack() as held:
            first, *rest = [
                await held.enter_async_context(as_operator(server, key)) for _ in "12345"
            ]
            await asyncio.wait_for(first.wait_closed(), PATIENCE)
            for _ in range(40):  # nor do later arrivals take their places
                line = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
                held.enter_context(line).recv(1)
            assert [(await each.run("who")).exit_status for each in rest] == [0] * 4


async def test_unfinished_logins_and_a_flood_of_variables_shut_nobody_out(tmp_path):
    with Server(tmp_path, "unfinished_logins = 2") as server:
        lines = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(2)]
        async with server.guest() as ssh:
            flood = {f"V{number}": "x" * 1000 for number in range(200)}
            assert "─" not in (await ssh.run("map", env={**flood, "LANG": "C"})).stdout
            assert "─" in (await ssh.run("map", env={**flood, "LANG": "C.UTF-8"})).stdout
        assert b"Too many unfinished" in await asyncio.wait_for(lines[0][0].read(), PATIENCE)
        for _, writer in lines:
            writer.close()
