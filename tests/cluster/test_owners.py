"""Tables outlive their nodes, and no two nodes ever run one."""

import asyncio
import json
import threading
from random import Random
from unittest.mock import patch

import pytest

from hogwarts_mud.app.account_requests import answer_requests
from hogwarts_mud.app.resuming import HICCUP
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.errors import InUse, StoreError
from hogwarts_mud.store.standings import Award, Scoring, Skill
from tests.store.test_contract import begin, finish, register, seated
from tests.support.wiring import Wiring
from tests.support.world import WORLD

PATIENCE = 60


def tables_by_node(node):
    rows = map(json.loads, node.run("nodes", "--json").stdout.splitlines())
    return {each["id"]: each["tables"] for each in rows}


def was_told_each_event_once(client, name, node, game=1):
    told = [(each["seq"], each["kind"]) for each in client.events()]
    return told == [(each["seq"], each["kind"]) for each in node.replay(name, game)]


async def a_game(node, pace="instant"):
    ann, bob = await node.connect("Ann"), await node.connect("Bob")
    await node.table(ann, bob, pace=pace)
    return ann, bob


async def test_the_list_of_nodes_says_where_each_is(no_nodes):
    node = await no_nodes.add()
    listed = json.loads(node.run("nodes", "--json").stdout)
    row = node.run("nodes").stdout.splitlines()[1]
    assert row.split() == [listed["id"], str(listed["pid"]), "0", listed["url"]]


async def test_a_dead_nodes_game_goes_on_and_no_clock_has_run(no_nodes):
    one, two = [await no_nodes.add(rounds=2) for _ in range(2)]
    ann, bob = await a_game(one, pace="fast")
    mover = await one.play_until([], lambda: next((c for c in (ann, bob) if c.decision), None))
    asked, before = mover.decision, one.records()
    await one.stop(crash=True)
    await no_nodes.clock.advance(600)
    await no_nodes.expire(one)
    mover.attach(two)
    await no_nodes.clock.advance(1)
    assert mover.decision is None  # it waits for the other
    (bob if mover is ann else ann).attach(two)
    await no_nodes.settle()
    assert mover.decision == asked and HICCUP in mover.news() and two.records() == before
    await two.finish(ann, bob)
    assert was_told_each_event_once(ann, "Ann", two) and was_told_each_event_once(bob, "Bob", two)
    assert two.run("verify", 1).exit_code == 0
    for each in (ann, bob):
        await each.send("leave")
    await no_nodes.beat()
    assert no_nodes.sql("SELECT * FROM owners") == []


async def test_a_wait_goes_on_from_where_it_was_on_each_node(cluster):
    one, two = cluster
    ann = await one.connect("Ann")
    await one.table(ann, bots=2, pace="fast")
    await ann.drop()
    wait = one.settings.tables.abandon_minutes * 60
    await cluster.clock.advance(wait / 3)
    await cluster.beat()
    await one.stop(crash=True)
    await cluster.clock.advance(wait)
    await cluster.expire(one)
    await cluster.clock.advance(wait / 3)
    await cluster.beat()
    await two.stop(crash=True)
    await cluster.clock.advance(wait)
    three = await cluster.add()
    await cluster.expire(two)
    await cluster.clock.advance(wait / 3 - 1)
    assert list(await three.tables()) == [1]
    await cluster.clock.advance(2)
    assert three.games("status") == ["abandoned"]


async def test_two_nodes_share_a_dead_ones_tables_evenly_and_once_each(cluster):
    await cluster.add()
    one, two, three = cluster
    for _ in range(4):
        await one.table(await one.connect(), bots=2)
    await one.stop(crash=True)
    cluster.sql("UPDATE nodes SET steady_since = now() - interval '1h'")
    cluster.sql(f"UPDATE nodes SET renewed_at = now() - interval '6s' WHERE id = '{one.id}'")
    await asyncio.gather(*(each.app.membership.beat() for each in (two, three)))
    await cluster.settle()
    assert tables_by_node(two) == {two.id: [1, 3], three.id: [2, 4]}
    assert [{table.id for table in each.app.tables} for each in cluster] == [{1, 3}, {2, 4}]
    assert cluster.sql("SELECT DISTINCT epoch FROM owners") == [(1,)]


async def test_a_node_that_wakes_writes_nothing_and_says_nothing(cluster):
    one, two = cluster
    ann, bob = await a_game(one)
    cy, di, before = await two.connect("Cy"), await one.connect("Di"), one.records()
    await di.send("say hello")
    assert "hello" in cy.news()
    inside, woken = threading.Event(), threading.Event()

    def freeze_with_the_lock(journal):
        journal.db.execute("SET idle_in_transaction_session_timeout = 0")
        journal.db.execute("DELETE FROM records")
        inside.set()
        woken.wait(PATIENCE)

    one.is_frozen = True
    frozen = asyncio.create_task(one.app.store.writer.run(freeze_with_the_lock))
    assert await asyncio.to_thread(inside.wait, PATIENCE)
    cluster.sql("UPDATE nodes SET steady_since = now() - interval '1h'")
    cluster.sql(f"UPDATE nodes SET renewed_at = now() - interval '6s' WHERE id = '{one.id}'")
    await two.app.membership.beat()
    await two.app.ownership.take([1])
    woken.set()
    with pytest.raises(StoreError):
        await frozen
    one.is_frozen = False
    events = len(ann.events())
    await (ann if ann.decision else bob).auto()
    await di.send("say boo")
    assert one.has_exited and two.records() == before and len(ann.events()) == events
    assert "boo" not in cy.news() and tables_by_node(two) == {two.id: [1]}


async def test_a_node_that_is_fenced_from_one_table_unloads_it(cluster):
    one, two = cluster
    ann, cy = await one.connect("Ann"), await one.connect("Cy")
    for each in (ann, cy):
        await one.table(each, bots=2)
    await one.play_until([], lambda: ann.decision and cy.decision)
    before = one.records(1), one.records(2)
    cluster.sql(
        f"UPDATE owners SET node = '{two.id}', epoch = 1, stopped_at = 0 WHERE table_id = 1"
    )
    for each in (ann, cy):
        each.feed(f"@{each.decision.id} auto\n")
    await cluster.settle()
    assert one.records(1) == before[0] and len(one.records(2)) > len(before[1])
    await cluster.beat()
    await cluster.clock.advance(1)
    assert ann.node is two and not one.has_exited
    await ann.auto()
    assert len(one.records(1)) > len(before[0]) and was_told_each_event_once(ann, "Ann", two)


@pytest.mark.parametrize("how", ["taken", "left"])
async def test_a_table_that_is_given_up_takes_its_people_and_its_time_along(cluster, how):
    one, two = cluster
    ann, bob = await a_game(one, pace="fast")
    cy = await one.connect("Cy")
    await cy.send("watch 1")
    mover = await one.play_until([], lambda: next((c for c in (ann, bob) if c.decision), None))
    seconds = mover.decision.seconds
    await cluster.clock.advance(10)
    for each in (ann, bob, cy):
        each.news()
    await (two.app.ownership.take([1]) if how == "taken" else one.app.ownership.leave())
    await cluster.clock.advance(seconds - 11)
    assert [(each.node, each.news()) for each in (ann, bob, cy)] == [(two, "")] * 3
    await cluster.clock.advance(2)
    assert "Your time ran out" in mover.news() and was_told_each_event_once(cy, "public", two)
    assert tables_by_node(two) == {one.id: [], two.id: [1]}


async def test_one_who_comes_back_just_as_the_table_leaves_follows_it(cluster, monkeypatch):
    await cluster.add()
    one, two, three = cluster
    ann = await one.register("Ann")
    await one.table(ann, bots=2)
    await cluster.kill(one)
    read = two.app.store.account

    async def read_slowly(account_id):
        await three.app.ownership.take([1])
        return await read(account_id)

    monkeypatch.setattr(two.app.store, "account", read_slowly)
    ann.attach(two)
    await cluster.clock.advance(0.25)
    assert ann.news().count(HICCUP) == 1
    assert ann.node is three and await ann.whereabouts() == "seated at table 1"


async def test_the_last_node_leaves_its_tables_for_the_next_and_for_one_process(no_nodes, castles):
    one = await no_nodes.add()
    ann, bob = await a_game(one)
    asked = ann.decision, bob.decision
    await one.app.hand_over([ann._far_end, bob._far_end])
    await one.stop()
    two = await no_nodes.add()
    for each in (ann, bob):
        each.attach(two)
    await no_nodes.settle()
    assert (ann.decision, bob.decision) == asked and HICCUP not in ann.news()
    database = database_at(two.folder, two.database)
    with pytest.raises(InUse, match="nodes are using"), database.claimed():
        pass
    await two.stop()
    with database.claimed(), pytest.raises(InUse), database.as_node("", lambda: None):
        pass
    assert list(await (await no_nodes.add()).tables()) == [1]


async def test_nobody_is_taken_for_dead_because_the_database_was_away(cluster):
    one, two = cluster
    ann, bob = await one.connect("Ann"), await two.connect("Bob")
    await one.table(ann, bots=2)
    await one.play_until([], lambda: ann.decision)
    before = one.records()
    cluster.sql("UPDATE nodes SET renewed_at = now() - interval '1h', steady_since = '-infinity'")
    cluster.postgres.stop()
    try:
        await ann.auto()
        await cluster.beat()
        assert b"this table and its clock wait" in ann.output
    finally:
        cluster.postgres.start()
    for _ in range(3):
        await one.app.membership.beat()
    await cluster.beat()
    assert tables_by_node(one) == {one.id: [1], two.id: []} and one.records() == before
    await cluster.clock.advance(10)
    await ann.auto()
    await (await one.connect("Cy")).send("say hello")
    assert len(one.records()) > len(before) and "hello" in bob.news()


async def test_a_node_does_not_wait_for_the_lease_of_one_that_it_replaces(no_nodes):
    one = await no_nodes.add()
    await a_game(one)
    await one.stop(crash=True)
    no_nodes.sql(
        "UPDATE nodes SET url = 'http://node-2.invalid'; SELECT pg_terminate_backend(pid, 9000) "
        f"FROM pg_stat_activity WHERE application_name = 'hogwarts_{one.id}'"
    )
    two = await no_nodes.add()
    assert tables_by_node(two) == {two.id: [1]}


async def test_visitors_are_counted_once_over_all_nodes(cluster):
    one, two = cluster
    await (await one.register("Harry", address="10.0.0.1")).drop()
    await two.login("Harry", address="10.0.0.1")
    await (await one.connect(address="10.0.0.2")).drop()
    await two.connect(address="10.0.0.2")
    await one.connect(address="10.0.0.3")
    cluster.disk.fail(times=1, landing=True)
    await cluster.clock.advance(120)
    counts = "SELECT visits, guest_visitors, account_visitors, most_connected FROM days"
    assert cluster.sql(counts) == [(5, 2, 1, 3)]


async def test_games_that_end_at_once_on_two_nodes_each_rate_from_the_others_result(cluster):
    stores = [each.app.store for each in cluster]
    ann, bob = await register(stores[0], "Ann", "Bob")

    def awards(before):
        return [Award(key, False, 1, Skill(each.skill.mu + 1, 5)) for key, each in before.items()]

    async def play(store, *accounts):
        await begin(store, number := await store.owners.new_table(), seated(*accounts), rated=True)
        await finish(store, number, scoring=Scoring([each.id for each in accounts], awards))

    await play(stores[0], ann, bob)
    ((first,),) = cluster.sql("SELECT DISTINCT mu FROM standings")
    games = [(stores[0], ann, bob), (stores[1], bob, ann)] * 10
    await asyncio.gather(*(play(*each) for each in games))
    assert cluster.sql("SELECT mu, points FROM standings") == [(first + 20, 21)] * 2


async def test_the_duties_fall_to_one_node_and_then_to_the_next(no_nodes, monkeypatch):
    made = []

    def back_up(_, path, stop):
        made.append(path)
        path.write_text("a dump")

    monkeypatch.setattr("hogwarts_mud.store.postgres.backup.back_up", back_up)
    one, two = [await no_nodes.add(backups={"every_hours": 1}) for _ in range(2)]
    (ann,) = await register(one.app.store, "Ann")
    no_nodes.sql(f"INSERT INTO requests VALUES (1, 'safetalk', {ann.id}, 'on', 'infinity')")
    await answer_requests(two.app)
    await no_nodes.clock.advance(3600)
    assert len(made) == 2 and no_nodes.sql("SELECT done FROM requests") == [(None,)]
    await no_nodes.kill(one)
    await asyncio.gather(answer_requests(two.app), answer_requests(two.app))
    await no_nodes.clock.advance(3600)
    assert len(made) == 3 and no_nodes.sql("SELECT done FROM requests") == [(1,)]
    assert len(two.audit()) == 1


async def test_one_who_comes_back_while_the_database_is_away_waits_for_it(cluster):
    one, two = cluster
    ann = await one.register("Ann")
    await one.table(ann, bots=2, pace="untimed")
    await cluster.kill(one)
    cluster.disk.unreadable = True
    ann.attach(two)
    await ann.press("say hello\n")
    await cluster.clock.advance(1)
    assert ann.status is None and b"hello" not in ann.output
    cluster.disk.mend()
    await cluster.clock.advance(1)
    news = ann.news()
    assert news.count(HICCUP) == news.count("You say: hello") == 1
    assert await ann.whereabouts() == "seated at table 1"


@pytest.mark.parametrize("output", ["json", "screen"])
async def test_one_who_waits_long_for_the_database_is_told_and_then_let_go(cluster, output):
    one, two = cluster
    await (await one.register("Ann")).drop()
    ann = await one.login("Ann", output=output)
    await cluster.kill(one)
    cluster.disk.unreadable = True
    ann.attach(two)
    await cluster.clock.advance(11)
    assert ann.status is None and b"waiting for its records" in ann.output
    await cluster.clock.advance(110)
    assert ann.status is not None and b"try again later" in ann.output
    assert ann.output.count(b"waiting for its records") == 1
    cluster.disk.mend()


async def test_a_seated_guest_who_is_let_go_for_want_of_the_database_is_told_the_way_back(cluster):
    one, two = cluster
    ann, _ = await a_game(one)
    await one.stop(crash=True)
    cluster.disk.unreadable = True
    ann.attach(two)
    await cluster.clock.advance(121)
    farewell = ann.output.partition(b"try again later")[2]
    assert farewell.count(f"resume {ann.resume}".encode()) == 1
    cluster.disk.mend()


async def test_one_who_is_moved_on_as_their_account_is_read_keeps_the_seat(cluster, monkeypatch):
    await cluster.add()
    one, two, three = cluster
    ann = await one.register("Ann")
    await one.table(ann, bots=2, pace="untimed")
    await cluster.kill(one)

    async def read_slowly(account_id):
        monkeypatch.undo()
        (visit,) = two.app.visits.here()
        two.app.moves.traveller(visit.id).move(three.id)
        return await two.app.store.account(account_id)

    monkeypatch.setattr(two.app.store, "account", read_slowly)
    ann.attach(two)
    await cluster.settle()
    assert ann.node is two and ann.news().count(HICCUP) == 1
    assert await ann.whereabouts() == "seated at table 1"


async def test_a_wait_goes_on_from_nodes_to_one_process_and_back(cluster):
    one, two = cluster
    ann = await one.connect("Ann")
    await one.table(ann, bots=2, pace="fast")
    await ann.drop()
    wait = one.settings.tables.abandon_minutes * 60
    await cluster.beat()
    await one.stop(crash=True)
    await cluster.clock.advance(wait * 2)
    await cluster.expire(one)
    await cluster.clock.advance(wait / 3)
    await two.stop()
    with database_at(two.folder, two.database).claimed() as database:
        alone = Wiring(two.folder, two.settings, WORLD, cluster.clock, Random(1), database=database)
        await alone.app.open()
        await cluster.clock.advance(wait / 3)
        await alone.close(cluster.settle)
    three = await cluster.add()
    await cluster.clock.advance(wait / 3 - 1)
    assert list(await three.tables()) == [1]
    await cluster.clock.advance(2)
    assert three.games("status") == ["abandoned"]


async def test_those_who_come_late_to_an_ended_table_meet_on_one_node(no_nodes):
    one, two, three = [await no_nodes.add(rounds=1) for _ in range(3)]
    ann, bob = await a_game(one)
    await one.finish(ann, bob)
    await no_nodes.kill(one)
    await no_nodes.clock.advance(3)
    await no_nodes.beat()
    assert no_nodes.sql("SELECT * FROM owners") == []
    for client, node in ((ann, two), (bob, three)):
        client.attach(node)
        await no_nodes.settle()
    assert ann.node is bob.node is two and await three.app.table_loader.recall_ended(1) is None
    for each in (ann, bob):
        await each.send("rematch")
    assert ann.table == bob.table == 2


async def test_a_table_that_fails_to_open_has_no_owner(cluster):
    one, _ = cluster
    ann = await one.connect("Ann")
    with patch.object(one.app.store, "save_table", side_effect=StoreError("full")):
        assert "could not be saved" in await ann.ask("host mystery")
    await cluster.beat()
    assert cluster.sql("SELECT * FROM owners") == []
