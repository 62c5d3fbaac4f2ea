"""A closed server, with the real ssh and a real telnet connection."""

import asyncssh

from tests.support import cli
from tests.support.castle import PASSWORD
from tests.support.club import MEMBER, MOTD, TALK, code_in, every_line, leaks
from tests.support.server import Server, connect, offering, read_to_the_end
from tests.support.telnet import DO, GMCP, MSSP, MUD

_SETTINGS = f"""commands_per_second = 100000
queued_lines = 2000
[server]
name = "Elm Road"
motd = "{MOTD}"
access = "members"
"""


def test_it_warns_if_no_browser_could_log_in(tmp_path, capfd):
    with Server(tmp_path, f'{_SETTINGS}public_url = "http://club.test"'):
        assert "cannot log in or register" in capfd.readouterr().err


def test_only_a_member_gets_anything(tmp_path):
    key = tmp_path / "key"
    asyncssh.generate_private_key("ssh-ed25519").write_private_key(key)
    key.chmod(0o600)
    lines = "\n".join([*every_line()[::4], ""])
    with Server(tmp_path, _SETTINGS) as server:
        assert server.greeting.startswith("Elm Road is open. Only accounts can come in")
        printed = cli.run("invitations", "add", "--data", server.data).stdout
        assert f"Link: {server.site}/#invitation=" in printed
        typed = f"invitation {code_in(printed)}\nregister {MEMBER} {PASSWORD}\n"
        typed += f"play mystery bots=1 pace=untimed\nsay {TALK}\n"
        member = server.run("link", options=offering([key]), stdin=typed)
        assert {MEMBER, TALK, "marzipan"} <= leaks(member.stdout)

        for user in ("guest", "plain", "watch"):
            done = server.run(user, options=offering([]), stdin=lines, batch=False)
            assert "Elm Road" in done.stdout and not leaks(done.stdout + done.stderr)
        for user, command in (("guest", "who"), ("watch", "1")):
            done = server.run(user, command, options=offering([]), batch=False)
            assert (done.returncode, leaks(done.stdout)) == (1, set())
        with connect(server) as line:
            line.sendall(MUD + DO + GMCP + DO + MSSP + f"look\n{lines}quit\n".encode())
            heard = read_to_the_end(line)
        assert b"NAME\2Elm Road" in heard and not leaks(heard)
        assert MEMBER in server.run("watch", "tables", options=offering([key])).stdout
