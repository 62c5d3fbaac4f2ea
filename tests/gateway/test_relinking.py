"""A link that breaks while its node goes on."""

import asyncio
from unittest.mock import Mock

import pytest

from hogwarts_mud.gateway.sessions import GIVE_UP_SECONDS
from hogwarts_mud.link.channel import Channel
from tests.web import rig


async def test_a_player_keeps_their_name_and_seat(tmp_path, monkeypatch):
    monkeypatch.setattr(rig, "THROUGH_A_GATEWAY", True)
    web = await rig.Web.open(tmp_path)
    try:
        player = await web.socket()
        await player.send("name Ann", "play mystery pace=instant")
        await player.until("decision")
        web.linked.gateways[0].router.best().give_up()
        decision = await player.until("decision")
        await player.send(f"@{decision['id']} auto")
        await player.until("event")
        await player.send("who")
        who = await player.until("text", saying="in the castle")
        assert [(each["name"], each["seated"]) for each in who["data"]["people"]] == [("Ann", True)]
        numbers = [each["seq"] for each in player.received if each["type"] == "event"]
        assert numbers == list(range(1, len(numbers) + 1))
    finally:
        await web.close()


async def test_a_guest_who_is_let_go_for_want_of_a_node_is_told_the_way_back(tmp_path, monkeypatch):
    monkeypatch.setattr(rig, "THROUGH_A_GATEWAY", True)
    web = await rig.Web.open(tmp_path)
    try:
        player = await web.socket()
        await player.send("play mystery pace=instant")
        code = (await player.until("table"))["resume"]
        await player.until("decision")
        (session,) = web.linked.gateways[0].router.best().sessions.values()
        for _ in range(GIVE_UP_SECONDS):
            session.wait_a_second()
        farewell = (await player.until("text", saying="try again later"))["text"]
        way_back = farewell.splitlines()[-1]  # a line of its own, so no window's edge cuts the code
        assert way_back.endswith(f"resume {code}") and len(way_back) < 80
    finally:
        await web.close()


async def test_a_gateway_that_is_stopped_as_its_link_closes_does_not_link_again():
    async def stop():
        linking.cancel()

    async def close_and_link_again():
        await Channel(Mock(close=stop)).close()
        await asyncio.sleep(0)

    linking = asyncio.create_task(close_and_link_again())
    with pytest.raises(asyncio.CancelledError):
        await linking
