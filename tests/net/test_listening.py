import socket
import stat
from unittest.mock import Mock, patch

import pytest

from hogwarts_mud.net.host_key import host_key
from hogwarts_mud.net.listening import keep_alive, listen_on
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.visits.origin import origin_of
from tests.support.server import PATIENCE
from tests.support.world import SETTINGS


def test_the_host_key_is_made_once_and_kept_private(tmp_path):
    assert host_key(tmp_path).get_fingerprint() == host_key(tmp_path).get_fingerprint()
    (path,) = tmp_path.iterdir()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_text("damaged")
    with pytest.raises(SetupError, match="not usable as the host key"):
        host_key(tmp_path)


def test_ipv6_addresses_count_by_their_network():
    assert origin_of("2001:db8::1") == origin_of("2001:db8::2") != origin_of("2001:db8:0:1::1")
    assert origin_of("::ffff:127.0.0.1") == origin_of("127.0.0.1")


@pytest.mark.parametrize(
    ("host", "possible", "both"),
    [("::", True, True), ("::", False, False), ("0.0.0.0", True, False)],
)
def test_the_ipv6_wildcard_takes_both_families_where_it_can(host, possible, both):
    with (
        patch.object(socket, "create_server") as create,
        patch.object(socket, "has_dualstack_ipv6", return_value=possible),
    ):
        listen_on(host, 2222, "--host", "--ssh-port")
    assert create.call_args.args[0][:2] == (host, 2222)
    assert create.call_args.kwargs["dualstack_ipv6"] == both


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="there are no dual-stack sockets")
def test_an_ipv4_client_of_an_ipv6_socket_counts_as_its_ipv4_address():
    with (
        listen_on("::ffff:127.0.0.1", 0, "--host", "--ssh-port") as listener,
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), PATIENCE),
    ):
        line, peer = listener.accept()
        line.close()
    assert (peer[0], origin_of(peer[0])) == ("::ffff:127.0.0.1", "127.0.0.1")


def test_connections_are_limited_by_address_and_in_all():
    limits = SETTINGS.limits.model_copy(update={"connections": 3, "connections_per_address": 2})
    limiter = ConnectionLimiter(limits.connections, limits.connections_per_address)
    assert [limiter.enter(source) is None for source in "aaabc"] == [
        True,
        True,
        False,
        True,
        False,
    ]
    limiter.leave("a")
    assert limiter.enter("a") is None


def test_keepalive_starts_after_a_minute_on_macos_too(monkeypatch):
    monkeypatch.delattr(socket, "TCP_KEEPIDLE", raising=False)
    monkeypatch.setattr(socket, "TCP_KEEPALIVE", 0x10, raising=False)
    keep_alive(line := Mock())
    line.setsockopt.assert_any_call(socket.IPPROTO_TCP, 0x10, 60)
