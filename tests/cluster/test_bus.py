import asyncio
import time
from base64 import b64encode
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from hogwarts_mud.cluster.membership import Membership
from hogwarts_mud.runtime.portable import dump
from tests.support.clock import FakeClock


@dataclass
class Said:
    words: str


@dataclass
class FromTheNextRelease:
    words: str


def listening(node):
    heard = []
    node.app.bus.subscribe(Said, lambda said: heard.append(said.words))
    return heard


async def test_messages_of_any_size_come_in_order_to_the_nodes_that_they_are_for(cluster):
    await cluster.add()
    one, two, _ = cluster
    heard = [listening(each) for each in cluster]
    long = "é\0\n🦉" * 20_000
    one.app.bus.publish(Said("a"))
    one.app.bus.publish(FromTheNextRelease("b"))
    one.app.bus.publish(Said(long), to=two.id)
    one.app.bus.publish(Said("a"))
    await cluster.settle()
    assert heard == [[], ["a", long, "a"], ["a", "a"]]


async def test_both_ends_are_told_when_messages_may_have_been_lost(cluster):
    one, two = cluster
    told = []
    for each in cluster:
        each.app.bus.resync.subscribe(told.append)
        each.app.bus.gone.subscribe(lambda node: told.append(f"{node} has gone"))
    cluster.sql(
        "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity "
        f"WHERE application_name = 'hogwarts_{two.id}'"
    )
    await cluster.beat()
    await cluster.beat()
    assert sorted(told) == sorted([one.id, two.id])
    await cluster.kill(two)
    assert told[2:] == [f"{two.id} has gone"]
    assert not one.app.bus.has_peers


async def test_tables_and_visits_are_numbered_apart(cluster):
    clients = [await each.connect() for each in (*cluster, *cluster)]
    for each in clients:
        await each.send("host mystery", "addbot", "addbot", "start")
    assert [each.table for each in clients] == [1, 2, 3, 4]
    assert all(each.objects("event") for each in clients)
    assert len({visit.id for each in cluster for visit in each.app.visits}) == 4


async def test_another_role_can_neither_hear_nor_send_messages(cluster):
    import psycopg

    one, two = cluster
    heard = listening(two)
    cluster.sql("CREATE ROLE neighbour LOGIN PASSWORD 'next door'")
    login = {"user": "neighbour", "password": "next door", "autocommit": True}
    with psycopg.connect(cluster.database, **login) as db:
        seen = db.execute("SELECT application_name, query FROM pg_stat_activity").fetchall()
        ((secret,),) = cluster.sql("SELECT channel FROM claim")
        assert secret not in str(seen)
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            db.execute("SELECT channel FROM claim")

        def send(channel, words):
            body = b64encode(b"Said " + dump(Said(words))).decode()
            db.execute("SELECT pg_notify(%s, %s)", [channel, f"{one.id} 0 0 1 {body}"])

        for channel in {"hogwarts", two.id, *(name for name, _ in seen if name)}:
            send(channel, "forged")
            db.execute(f'LISTEN "{channel}"')
        send(secret, "with the secret")
        one.app.bus.publish(Said("to all"))
        one.app.bus.publish(Said("to one"), to=two.id)
        await cluster.settle()
        db.execute("SELECT 1")
        assert list(db.notifies(timeout=0)) == []
    cluster.sql("DROP ROLE neighbour")
    assert heard == ["with the secret", "to all", "to one"]


async def test_a_lease_is_renewed_behind_messages_with_no_more_turns_of_a_busy_loop(cluster):
    one, _ = cluster
    line, deadline = one.app.store.line, time.monotonic() + 10
    jobs = asyncio.gather(*(line.listen() for _ in range(5)), line.renew("serving", 12345))
    await asyncio.sleep(0)
    while not cluster.sql("SELECT id FROM nodes WHERE uptime = 12345"):
        assert time.monotonic() < deadline
    await jobs


async def test_a_beat_does_not_wait_for_the_last_but_only_a_few_pile_up():
    timers, began, answer = [], [], asyncio.Future()

    async def renew(phase, uptime):
        began.append(phase)
        await answer

    pulse = SimpleNamespace(call_later=lambda seconds, callback: timers.append(callback))
    Membership(SimpleNamespace(renew=renew), None, FakeClock(), pulse)
    for _ in range(6):
        timers.pop()()
        await asyncio.sleep(0)
    answer.cancel()
    assert len(began) == 3


async def test_a_note_is_not_heard_before_a_roll_that_is_older(cluster):
    one, _ = cluster
    line, order, deadline = one.app.store.line, [], time.monotonic() + 10
    line.heard.subscribe(order.append)

    async def renew():
        await line.renew("serving", 1)
        order.append("roll")

    note = line.send([(line.lease.node_id, "note")])
    jobs = asyncio.gather(renew(), note, line.renew("serving", 12345))
    await asyncio.sleep(0)
    while not cluster.sql("SELECT id FROM nodes WHERE uptime = 12345"):
        assert time.monotonic() < deadline
    await jobs
    assert order.index("roll") < order.index("note")
