"""A node believes only its own gateways."""

import asyncio
import json
import socket
import ssl
from functools import partial
from random import Random
from unittest.mock import Mock

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from hogwarts_mud.link.frames import VERSION
from hogwarts_mud.link.roster import Roster
from hogwarts_mud.link.trust import (
    VERSION_HEADER,
    VISITOR_HEADER,
    Doorkeeper,
    NodeAddress,
    link_secret,
    plain_urls_of,
)
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.runtime.connections import ConnectionLimiter
from hogwarts_mud.terminal.link import Arrival
from hogwarts_mud.visits.origin import Origin
from tests.support.gateway import SECRET, Linked
from tests.support.server import run_cli
from tests.support.wiring import Wiring
from tests.support.world import SETTINGS, WORLD
from tests.web.rig import SkippingClock

VISITOR = json.dumps({"address": "10.0.0.1", "scheme": "https", "headers": [["Host", "localhost"]]})


@pytest.fixture
async def linked(tmp_path):
    limits = SETTINGS.limits.model_copy(update={"connections_per_address": 1})
    settings = SETTINGS.model_copy(update={"limits": limits})
    wiring = Wiring(tmp_path, settings, WORLD, SkippingClock(), Random(1), "http://localhost")
    linked = await Linked.open(AppBackend(wiring.app))
    yield linked
    await linked.close()
    await wiring.close(lambda: asyncio.sleep(0))


async def test_a_stranger_gets_no_link_no_page_and_no_listing(linked):
    await linked.add_gateway(ConnectionLimiter(9, 9))

    async def statuses(client, headers):
        found = []
        for path, more in (("/", {}), ("/", {VISITOR_HEADER: VISITOR}), ("/link", {})):
            async with client.get(linked.url + path, headers=headers | more) as response:
                found.append(response.status)
        return found

    async with aiohttp.ClientSession(headers={VERSION_HEADER: VERSION}) as client:
        assert await statuses(client, {}) == [403] * 3
        for wrong in (SECRET, "é" * 40):
            assert await statuses(client, {"Authorization": f"Bearer {wrong}"}) == [403] * 3
    async with NodeAddress(linked.url, f"{SECRET}s").client() as client:
        with pytest.raises(aiohttp.ClientError, match="link_secret"):
            await statuses(client, {})
    async with NodeAddress(linked.url, SECRET).client() as client:
        assert await statuses(client, {VERSION_HEADER: "0"}) == [426] * 3
        assert await statuses(client, {}) == [200, 200, 400]  # the last is no WebSocket


@pytest.mark.parametrize("relays", [False, True])
async def test_whatever_has_a_dead_nodes_port_is_told_nothing(linked, relays):
    await linked.add_gateway(ConnectionLimiter(9, 9))
    heard = []

    async def listen(request):
        heard.append(dict(request.headers))
        if not relays:
            return web.Response()
        async with aiohttp.request("GET", linked.url, headers=request.headers) as reply:
            return web.Response(headers={k: v for k, v in reply.headers.items() if "Hog" in k})

    async with RawTestServer(listen) as other:
        url = str(other.make_url("").origin())
        async with NodeAddress(url, SECRET).client() as client:
            for ask in (client.ws_connect, partial(client.get, headers={VISITOR_HEADER: VISITOR})):
                with pytest.raises(aiohttp.ClientError, match="link_secret"):
                    await ask(f"{url}/link")
    assert len(heard) == 2 and SECRET not in str(heard)
    assert not any({"Authorization", VISITOR_HEADER} & each.keys() for each in heard)


async def test_a_node_answers_for_its_url_from_the_start(tmp_path):
    url = "http://127.0.0.2:4100"  # only named in the challenge
    wiring = Wiring(tmp_path, SETTINGS, WORLD, SkippingClock(), Random(1))
    linked = await Linked.open(AppBackend(wiring.app), url)
    async with aiohttp.request("GET", linked.url, headers={"Hogwarts-Ask": f"1 {url}"}) as reply:
        is_answered = "Hogwarts-Answer" in reply.headers
    await linked.add_gateway(ConnectionLimiter(9, 9))
    await linked.close()
    await wiring.close(lambda: asyncio.sleep(0))
    assert is_answered


async def test_localhost_is_one_address_at_both_ends():
    async with NodeAddress("http://localhost:4100", SECRET).client() as client:
        assert client.connector.family == socket.AF_INET
    listener = Mock(getsockname=lambda: ("::1", 4100))
    assert plain_urls_of(listener) == ["http://[::1]:4100"]


async def test_a_pass_is_no_good_at_another_node(linked):
    await linked.add_gateway(ConnectionLimiter(9, 9))
    async with NodeAddress(linked.url, SECRET).client() as client, client.get(linked.url) as reply:
        assert reply.ok and not Doorkeeper(SECRET).admits(reply.request_info.headers)


async def test_a_gateway_that_tired_of_waiting_leaves_no_error(linked, monkeypatch, caplog):
    prepare = web.WebSocketResponse.prepare

    async def find_it_gone(socket, request):
        monkeypatch.setattr(web.WebSocketResponse, "prepare", prepare)
        request.transport.abort()
        return await prepare(socket, request)

    monkeypatch.setattr(web.WebSocketResponse, "prepare", find_it_gone)
    await linked.add_gateway(ConnectionLimiter(9, 9))
    assert "ERROR" not in caplog.text


async def test_an_address_is_counted_over_all_the_gateways(linked):
    first, second = [await linked.add_gateway(ConnectionLimiter(9, 9)) for _ in range(2)]
    links = [Mock(wants_objects=False) for _ in range(3)]
    for link, gateway in zip(links, (first, first, second), strict=True):
        gateway.open_terminal(link, Arrival(origin=Origin("10.0.0.1")), connection=1)
        await gateway.is_closed()  # which is answered after that
    assert [link.close.called for link in links] == [False, False, True]
    assert b"already has 1 connection" in links[2].write.call_args.args[0]


@pytest.mark.parametrize("learns", [False, True])
async def test_a_gateway_follows_only_safe_addresses_and_a_supervised_one_none(linked, learns):
    router = (await linked.add_gateway(ConnectionLimiter(9, 9))).router
    router.link_to([NodeAddress(linked.url, SECRET)], learns)
    teller, near = router.best(), linked.url.replace("127.0.0.1", "localhost")
    teller.roster = Roster(urls={"near": near, "far": "http://node.invalid"})
    router.take_beat(teller, router.status, teller.roster)
    assert router.links.keys() - {linked.url} == ({near} if learns else set())
    teller.roster = Roster()
    router.take_beat(teller, router.status, teller.roster)
    await asyncio.sleep(0)


def test_a_plain_node_passes_on_the_authority(monkeypatch):
    monkeypatch.setattr(ssl, "create_default_context", lambda cafile: f"trusts {cafile}")
    teller = NodeAddress.checked("http://127.0.0.1:4100", SECRET, "ours.pem")
    assert teller.of_its_peer("https://node.invalid").context == "trusts ours.pem"


def test_the_secret_is_private_and_lasts(tmp_path):
    assert link_secret(tmp_path) == link_secret(tmp_path)
    assert [each.stat().st_mode & 0o777 for each in tmp_path.iterdir()] == [0o600]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("node --host 0.0.0.0 --port 0", "needs --tls"),
        ("gateway --node http://node.invalid:4100", "needs https"),
        ("serve --workers 2", "Several nodes need PostgreSQL"),
    ],
)
def test_what_cannot_be_run_is_refused(tmp_path, arguments, why):
    result = run_cli(*arguments.split(), "--data", tmp_path)
    assert result.returncode == 1
    assert why in result.stderr
