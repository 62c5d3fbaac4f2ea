"""People on different nodes see the same tables, and sit at one without knowing."""

import re
from collections import Counter

import pytest

from hogwarts_mud.app.resuming import HICCUP
from hogwarts_mud.cluster.listings import TablesListed
from tests.support.castle import PASSWORD
from tests.support.clock import settle

KEY = ("SHA256:ann", "ssh-ed25519 AAAA")


def words(client):
    return "\n".join(each["text"] for each in client.objects("text", "error"))


def is_unnoticed(*clients):
    signs = HICCUP, "has gone", "no longer at", "cut that short"
    return not any(sign in words(each) for sign in signs for each in clients)


def messages_sent(node):
    """The list to which the node's messages are added from now on."""
    sent, publish = [], node.app.bus.publish

    def note(message, to=None):
        sent.append(message)
        publish(message, to)

    node.app.bus.publish = note
    return sent


@pytest.mark.parametrize("game", ["mystery", "trivia", "quiz"])
async def test_people_who_begin_on_different_nodes_play_a_whole_game(no_nodes, game):
    one, two = [await no_nodes.add(rounds=2) for _ in range(2)]
    ann, bob = await one.connect("Ann"), await two.connect("Bob", output="screen")
    cy, di, eve = await two.page("Cy"), await two.connect("Di"), await two.connect("Eve")
    await one.table(ann, bob, cy, di, game=game)
    await eve.send("watch 1")
    await one.finish(ann, bob, cy, di)
    for client, viewer in ((bob, "Bob"), (cy, "Cy"), (di, "Di"), (eve, "public")):
        told = [(each["seq"], each["kind"]) for each in client.events()]
        assert told == [(each["seq"], each["kind"]) for each in one.replay(viewer)]
        assert client.moves == 1 and len(client.objects("table")) == 1
    assert is_unnoticed(ann, bob, cy, di, eve)
    assert not cy.objects("recount") and len(cy.objects("welcome")) == 1
    assert await two.tables() == {}


async def test_a_move_in_a_game_is_not_sent_and_the_round_follows(cluster):
    one, two = cluster
    ann = await one.connect("Ann")
    await one.table(ann, bots=2)
    sent = messages_sent(one)
    for _ in range(12):
        await (ann.auto() if ann.decision else cluster.clock.advance(0.1))
    assert sent == [] and "Round 1" in (await two.tables())[1]
    await cluster.clock.advance(5)
    assert await two.tables() == await one.tables()
    assert "Round 1" not in (await two.tables())[1]
    assert await (await cluster.add()).tables() == await one.tables()


async def test_the_screen_and_all_that_was_typed_go_along(cluster):
    one, two = cluster
    ann, bob = await one.connect("Ann"), await two.connect("Bob", output="screen", size=(100, 50))
    await ann.send("host trivia")
    assert "Table 1" in await bob.ask("tables") and "1" in two.completions(bob, "join ")
    await bob.press("join 1;say stacked\rsay queued\rsay ha")
    assert bob.node is one and "say ha" in bob.rows[-1] + bob.rows[-2]
    assert "You sit down at table 1" in bob.screen
    await bob.press("lf\r")
    said = re.findall(r"Bob says: (.*)", words(ann))
    assert said == ["stacked", "queued", "half"]
    assert words(ann).count("Bob sits down") == 1 and is_unnoticed(ann, bob)


async def test_one_who_may_not_come_is_refused_where_they_are(cluster):
    one, two = cluster
    ann, cy, di = [await one.connect(name) for name in ("Ann", "Cy", "Di")]
    bob, eve = await two.connect("Bob"), await two.connect("Eve")
    await two.table(bob, bots=2, pace="untimed")
    await ann.send("host trivia private")
    await one.table(cy, bots=2, pace="untimed")
    await di.send("host mystery", *["addbot"] * 5)
    await eve.send("watch 1")
    for line in ("join 4", "watch 3", f"resume {cy.resume}"):
        assert (await bob.refusal(line))["cause"] == "seated"
    causes = [(await eve.refusal(f"join {table}"))["cause"] for table in (2, 3, 4, 5)]
    assert causes == ["private", "started_watchable", "full", "no_table"]
    assert bob.moves == eve.moves == 0 and await eve.whereabouts() == "watching table 1"
    assert "You are no longer at table 1." in await eve.ask("join 4 team=Oak")


async def test_a_spectator_goes_round_every_table_until_that_is_too_often(cluster):
    one, two = cluster
    for node in (one, two, one, two):
        await node.table(await node.connect(), bots=2, pace="untimed")
    eve = await two.connect(only_watches=True)
    await eve.send(*["next"] * 30)
    assert [each["id"] for each in eve.objects("table")] == ([1, 2, 3, 4] * 8)[:30]
    assert "enough changes of table" in await eve.ask("next")
    await cluster.clock.advance(60)
    assert "You are watching table 3" in await eve.ask("next") and is_unnoticed(eve)


async def test_an_invitation_leads_to_a_private_table(cluster):
    one, two = cluster
    ann, bob = await one.connect("Ann"), await two.connect("Bob")
    await ann.send("host trivia private")
    assert "Table 1" not in await bob.ask("tables") and "table 1" not in await bob.ask("who")
    await ann.send("invite Bob")
    assert "You sit down at table 1 with Ann" in await bob.ask("accept")
    assert (await (await two.connect()).ask("who")).count("in the") == 4


async def test_a_seat_is_taken_back_from_any_node_and_is_never_held_twice(cluster):
    one, two = cluster
    ann, bob = await one.register("Ann", key=KEY), await one.connect("Bob")
    await one.table(ann, bob, bots=1, pace="untimed")
    again, thief = await two.connect(), await two.connect()
    again.feed(f"resume {bob.resume}\n")
    await thief.send(f"resume {bob.resume}")
    assert Counter(each.status for each in (bob, again, thief)) == {0: 2, None: 1}

    by_key = await two.connect(key=KEY, output="screen")
    assert ann.status == 0 and by_key.table == 1 and by_key.node is one
    assert "You are back at table 1" in words(by_key) and "game waits" not in words(by_key)
    await by_key.drop()
    by_password = await two.connect(output="screen")
    await by_password.send("login Ann", PASSWORD, "say hello")
    assert by_password.table == 1 and "hello" in by_password.screen
    assert PASSWORD.encode() not in b"".join(by_password.kept.values()) + by_password.output


async def test_a_guest_is_told_of_a_seat_on_another_node(cluster):
    one, two = cluster
    ann = await one.connect("Ann", key=KEY)
    await one.table(ann, bots=2, pace="untimed")
    await ann.drop()
    ann = await two.connect(key=KEY)
    assert b"Your seat as Ann is waiting at table 1" in ann.output
    assert "You are back at table 1" in await ann.ask("resume 1") and await ann.name() == "Ann"


async def test_a_page_comes_back_to_a_game_that_ended_while_it_was_away(cluster):
    one, two = cluster
    ann, bob = await one.page("Ann"), await one.connect("Bob")
    await one.table(ann, bob, bots=1)
    await ann.drop()
    await two.admin("end 1")
    back = await two.page()
    await back.send(f"resume {ann.resume}")
    assert back.objects("scene")[-1]["table"]["ended"]
    assert back.objects("ready")[-1]["answered"] == 1


async def test_a_one_command_spectator_follows_a_game_to_its_end(cluster):
    one, two = cluster
    await one.table(await one.connect("Ann"), bots=2, pace="untimed")
    eve = await two.connect(output="pipe", only_watches=True, command="1")
    assert eve.status is None and eve.table == 1
    assert "Table 1 has ended." in await two.admin("end 1 enough")
    assert eve.status == 0 and b"enough" in eve.output
    assert [each["act"] for each in one.audit()] == ["end"]


async def test_limits_and_rules_of_talk_count_other_nodes_tables(no_nodes):
    one, two = [await no_nodes.add(tables_per_person=1, tables=2) for _ in range(2)]
    ann, bob = await one.register("Ann"), await one.register("Bob")
    cy, di = await two.connect("Cy"), await two.connect("Di")
    await one.table(ann, bob, bots=1, pace="untimed")
    await cy.send("host trivia")
    await ann.send("away", "watch 2", "leave")
    assert ann.node is two and (await ann.refusal("chat hello"))["cause"] == "rated_game"
    assert "1 unfinished games" in await ann.ask("join 2")
    assert "All 2 tables are in use" in await di.ask("host trivia")


async def test_a_daily_is_one_try_on_any_node(cluster):
    one, two = cluster
    ann = await one.connect()
    await (await two.connect()).send("host trivia")
    await ann.send("daily case", "leave", "case", "leave", "watch 1")
    await ann.send("case", "leave", f"register Ann {PASSWORD}")
    assert list(await two.tables()) == [1, 2, 4] and "with Ann" in (await two.tables())[2]
    await ann.send("watch 1")
    assert ann.node is two and "You are back at table 2" in await ann.ask("daily case")


async def test_a_stale_listing_gives_a_plain_refusal(cluster):
    one, two = cluster
    ann, bob = await one.connect("Ann"), await two.connect("Bob")
    await ann.send("host trivia")
    two.app.bus._handlers.pop("TablesListed")
    await ann.send("leave", "host trivia")
    assert "Table 1" in await bob.ask("tables")
    assert (await bob.refusal("join 1"))["cause"] == "no_table"
    assert (await bob.refusal("join 999999999999999999"))["cause"] == "no_table"
    assert "You sit down at table 2" in await bob.ask("join 2")


async def test_a_session_attached_to_the_wrong_node_goes_to_its_table(cluster):
    one, two = cluster
    ann, bob = await one.connect("Ann"), await one.connect("Bob", output="screen")
    await one.table(ann, bob, bots=1, pace="untimed")
    bob.hang_up()
    await settle()
    bob.attach(two)
    await bob.press("say hello\r")
    assert bob.moves == 1 and bob.node is one and "Bob says: hello" in words(ann)
    assert words(bob).count(HICCUP) == 1


async def test_a_page_that_logs_in_is_taken_to_its_seat_with_its_lines_counted(cluster):
    one, two = cluster
    ann = await one.register("Ann")
    await one.table(ann, bots=2, pace="untimed")
    await one.play_until([], lambda: ann.decision)
    page = await two.page()
    await page.send("login Ann", PASSWORD)
    assert page.objects("scene")[-1]["table"]["seat"] == 1 and page.objects("prompt")[-1]["prompt"]
    assert page.objects("ready")[-1]["answered"] == 2 and len(page.objects("remember")) == 1
    assert is_unnoticed(page)


async def test_a_crowd_is_listed_once_a_second(cluster):
    one, two = cluster
    await (await one.connect("Ann")).send("host quiz")
    crowd = [await one.connect(address=f"10.0.0.{each}") for each in range(30)]
    sent = messages_sent(one)
    for each in crowd:
        await each.send("join 1")
    await cluster.clock.advance(1)
    assert sum(isinstance(each, TablesListed) for each in sent) == 25
    assert await two.tables() == await one.tables()


async def test_people_wait_for_a_dead_nodes_table_with_all_that_they_type(cluster):
    one, two, three = *cluster, await cluster.add()
    ann, bob, eve = await one.connect("Ann"), await one.connect("Bob"), await two.connect("Eve")
    await one.table(ann, bob, bots=1, pace="untimed")
    await one.stop(crash=True)
    ann.attach(two), bob.attach(three)
    for client, line in ((ann, "say one\n"), (bob, "say two\n"), (eve, "watch 1\n")):
        await client.press(line)
    await cluster.clock.advance(5)
    assert ann.moves == 3 and "Table 1" in (await three.tables())[1]
    await cluster.expire(one)
    await cluster.clock.advance(0.25)
    assert ann.node is bob.node is eve.node and eve.table == 1
    assert "Bob says: two" in words(ann) and "Ann says: one" in words(bob)
    assert words(ann).count(HICCUP) == 1 and is_unnoticed(eve)


async def test_a_table_that_cannot_be_reached_is_refused_in_the_end(cluster):
    one, two = cluster
    await (await one.connect()).send("host trivia")
    bob = await two.connect("Bob")
    await one.stop(crash=True)
    await bob.send("join 1;say my plan", "who")
    await cluster.clock.advance(16)
    assert words(bob).count("Table 1 cannot be reached just now") == 1
    assert "The rest of that line was not run" in words(bob) and "in the castle" in words(bob)


async def test_a_line_follows_a_table_that_moves_as_it_is_typed(cluster):
    one, two, three = *cluster, await cluster.add()
    ann, bob = await one.connect("Ann"), await two.connect("Bob", output="screen")
    await ann.send("host trivia")
    move, bob.move = bob.move, lambda node: None
    await bob.send("join 1")
    await three.app.ownership.take([1])
    del bob.move
    move(one.id)
    await settle()
    assert (bob.node, bob.moves) == (three, 2) and words(ann).count("Bob sits down") == 1
    assert is_unnoticed(ann, bob) and await one.tables() == await three.tables()


@pytest.mark.parametrize("output", ["screen", "plain", "pipe"])
async def test_one_who_moves_is_shown_just_what_one_who_stays_is(cluster, output):
    one, two = cluster
    await one.table(await one.connect("Ann"), bots=2, pace="untimed")
    shown = []
    for node in (one, two):
        eve = await node.connect(output=output, only_watches=True)
        await eve.send("tables")
        await eve.press(f"watch 1{eve.enter}lo")
        shown.append(eve.news() if output == "pipe" else eve.screen)
        await eve.drop()
    assert eve.moves == 1 and "You are watching table 1" in shown[0] and shown[0] == shown[1]
