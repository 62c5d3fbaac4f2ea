"""What a MUD client's mapper and chat window get from a real visit."""

import pytest

from tests.support.client import VALIDATOR
from tests.support.telnet import DO, GMCP, MUD, MUDLETS_LIST, dial, packages, sb


@pytest.fixture
async def mudlet(hogwarts):
    return await dial(hogwarts, DO + GMCP + sb(GMCP, MUDLETS_LIST) + MUD)


def bodies(sent, package):
    return [body for name, body in packages(sent) if name == package]


async def test_room_info_comes_on_arrival_and_with_each_step_and_its_exits_join_up(mudlet):
    (hall,) = bodies(mudlet.output, "Room.Info")
    (there,) = bodies(await mudlet.send(b"north\r\n"), "Room.Info")
    assert "Entrance Hall" in hall["name"] and there["name"] != hall["name"]
    assert (hall["exits"]["n"], there["exits"]["s"]) == (there["num"], hall["num"])
    assert bodies(await mudlet.send(b"look\r\n"), "Room.Info") == [there]
    assert bodies(await mudlet.send(b"who\r\n"), "Room.Info") == []
    assert bodies(await mudlet.send(b"play mystery\r\n", b"resign\r\n"), "Room.Info") == [there]


@pytest.mark.parametrize(
    ("typed", "channel", "text"),
    [
        ("say hello", "say", "Ann says: hello"),
        ("emote waves", "emote", "* Ann waves"),
        ("tell bob hello", "tell", "Ann tells you: hello"),
        ("chat hello", "chat", "[chat] Ann: hello"),
        ("team hello", "team", "Ann to your team: hello"),
    ],
)
async def test_each_kind_of_talk_comes_on_its_channel(hogwarts, mudlet, typed, channel, text):
    ann = await hogwarts.connect("Ann")
    await ann.send("host trivia team=Owls")
    await mudlet.send(b"name Bob\r\n", b"set tells all\r\n", b"join 1 team=Owls\r\n")
    await ann.send(typed)
    heard = bodies(mudlet.news(), "Comm.Channel.Text")
    assert heard == [{"channel": channel, "talker": "Ann", "text": text}]
    (own,) = bodies(
        await mudlet.send(f"{typed}\r\n".replace("bob", "ann").encode()), "Comm.Channel.Text"
    )
    assert (own["channel"], own["talker"]) == (channel, "Bob")


async def test_talk_that_is_not_heard_is_not_sent_either(hogwarts, mudlet):
    ann = await hogwarts.connect("Ann")
    await mudlet.send(b"name Bob\r\n", b"ignore ann\r\n")
    await ann.send("say hello", "tell bob hello", "chat hello")
    assert b"hello" not in mudlet.news()


async def test_the_state_and_legal_commands_come_beside_the_text_once_asked_for(mudlet):
    assert not bodies(await mudlet.send(b"play mystery pace=instant\r\n"), "Hogwarts.State")
    sent = packages(await mudlet.send(b"set state on\r\n"))
    assert [name for name, _ in sent][:3] == [
        "Hogwarts.Components",
        "Hogwarts.State",
        "Hogwarts.Decision",
    ]
    verb, args = sent[2][1]["legal"][0].values()
    command = " ".join([verb, *(words[0] for words in args)])
    later = await mudlet.send(f"{command}\r\nyes\r\n".encode())
    assert bodies(later, "Hogwarts.State")[-1]["seq"] > sent[1][1]["seq"]
    for name, body in packages(mudlet.output):
        assert not name.startswith("Hogwarts.") or VALIDATOR.is_valid(body)
