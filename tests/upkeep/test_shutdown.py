"""`shutdown`, and the countdown that a signal starts."""

import re

import pytest


@pytest.fixture
async def minerva(hogwarts):
    return await hogwarts.connect(operator="Minerva")


def warnings(client):
    return re.findall(r"closes in (\d+ \w+)", client.output.decode())


async def test_it_counts_down_for_those_here_and_those_who_come(hogwarts, minerva, pair):
    ann, _ = pair
    await minerva.send("shutdown 5m back 1h a new board")
    await hogwarts.clock.advance(120)
    late = await hogwarts.connect(output="pipe")
    await hogwarts.clock.advance(179)
    assert warnings(ann) == ["5 minutes", "1 minute", "30 seconds", "10 seconds"]
    assert warnings(late) == ["3 minutes", *warnings(ann)[1:]]
    assert b"Why: a new board. It will be back after about 1 hour. Games are kept" in ann.output
    assert not hogwarts.app.shutdown.due.is_set()
    await hogwarts.clock.advance(1)
    assert hogwarts.app.shutdown.due.is_set()
    await hogwarts.stop()
    farewell = ann.objects("text")[-1]["text"]
    assert re.search("a new board.*back after about 1 hour.*connect and `resume", farewell)
    assert b"To return, connect again" in late.output
    assert hogwarts.audit()[-1]["detail"] == "in 5 minutes back 1h a new board"


async def test_it_can_be_cancelled(hogwarts, minerva):
    ann = await hogwarts.connect()
    await minerva.refusal("shutdown cancel")
    await minerva.send("shutdown")
    assert "closes in 1 minute" in (await minerva.refusal("shutdown cancle"))["text"]
    await minerva.send("shutdown cancel")
    await hogwarts.clock.advance(120)
    assert ann.objects("text")[-1]["data"] == {"seconds": None}
    assert warnings(await hogwarts.connect()) == []
    assert not hogwarts.app.shutdown.due.is_set()
    assert [act["detail"] for act in hogwarts.audit()] == ["in 1 minute", "cancel"]


@pytest.mark.parametrize("typed", ["5", "25h", "1.5m", "-5m"])
async def test_a_bad_time_is_refused(hogwarts, minerva, typed):
    assert "is not a time" in (await minerva.refusal(f"shutdown {typed}"))["text"]
    assert hogwarts.audit() == []


async def test_only_an_operator_has_these_commands(hogwarts):
    for client in (await hogwarts.connect(), await hogwarts.connect(only_watches=True)):
        for typed in ("shutdown now", "backup", "stats --json"):
            await client.refusal(typed)
    assert hogwarts.audit() == []


async def test_one_who_is_not_let_in_hears_of_the_shutdown_alone(hogwarts, minerva):
    await minerva.send("ban address 10.0.0.1")
    early = await hogwarts.connect(address="10.0.0.1")
    await minerva.send("shutdown 30s Ann's party")
    late = await hogwarts.connect(address="10.0.0.1")
    await hogwarts.stop()
    for each in (early, late):
        assert (warnings(each), b"party" in each.output) == (["30 seconds"], False)
        assert b"It will be back soon" in each.output


async def test_a_signal_only_shortens_a_countdown_and_cannot_be_cancelled(hogwarts, minerva):
    await minerva.send("shutdown 1h")
    hogwarts.app.shutdown.take_signal(20)
    await hogwarts.clock.advance(0)
    for typed in ("cancel", "2h"):
        assert "told to stop" in (await minerva.refusal(f"shutdown {typed}"))["text"]
    await hogwarts.clock.advance(20)
    assert warnings(minerva) == ["1 hour", "20 seconds", "10 seconds"]
    assert hogwarts.app.shutdown.due.is_set()


async def test_a_signal_stops_an_empty_server_at_once(hogwarts):
    hogwarts.app.shutdown.take_signal(20)
    assert hogwarts.app.shutdown.due.is_set()


async def test_a_time_may_be_spelt_out(minerva, pair):
    await minerva.send("shutdown 5 Minutes back 1 hour for 2 hours of cake")
    assert warnings(pair[0]) == ["5 minutes"]
    assert b"Why: for 2 hours of cake. It will be back after about 1 hour" in pair[0].output
