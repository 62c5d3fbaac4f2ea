"""People on different nodes: who is here, and what they can say to each other."""

import re

import pytest

from tests.support.castle import PASSWORD
from tests.support.clock import settle
from tests.support.nodes import unheard
from tests.support.playing import accuse_wrongly


def said(client):
    return [each["text"] for each in client.objects("text") if each.get("topic") == "said"]


def words(client):
    return "\n".join(each["text"] for each in client.objects("text"))


async def test_everyone_is_seen_coming_walking_and_going(cluster):
    one, two = cluster
    ann = await one.connect("Ann")
    bob = await two.connect("Bob")
    assert re.search(r"arrives\.\n\w+ is now called Bob", words(ann))
    assert "Here with you: Bob." in await ann.ask("look")
    await bob.send("afk tea")
    late = await (await cluster.add()).connect("Cat")
    assert re.search(r"3 in the castle.*Bob +in the .*, afk: tea", await late.ask("who"), re.S)
    await bob.send("go library")
    assert "Bob goes to the Library." in words(ann)
    assert re.search(r"Bob +in the Library", await late.ask("who"))
    await late.send("quit")
    assert "Cat has gone." in words(ann)
    assert "2 in the castle" in await bob.ask("who")


async def test_every_kind_of_talk_crosses_and_a_line_is_one_message(cluster):
    one, two = cluster
    ann, bob, cat = await one.register("Ann"), await two.connect("Bob"), await two.connect("Cat")
    sent, publish = [], one.app.bus.publish
    one.app.bus.publish = lambda message, to=None: (sent.append(message), publish(message, to))
    await ann.send("say hello")
    assert len(sent) == 1
    await ann.send("emote hums", "wave Bob", "chat anyone?", "tell Bob psst")
    await bob.send("reply yes?")
    assert said(bob)[:2] == ["Ann says: hello", "* Ann hums"]
    assert "you" in said(bob)[2] and "Bob" in said(cat)[2]
    assert said(bob)[3:5] == ["[chat] Ann: anyone?", "Ann tells you: psst"]
    assert len(said(cat)) == 4
    assert said(ann)[-1] == "Bob tells you: yes?"


async def test_a_move_or_a_look_tells_other_nodes_nothing_of_its_player(cluster):
    one, _ = cluster
    ann = await one.connect("Ann")
    await one.table(ann, bots=2)
    sent = []
    one.app.bus.publish = lambda message, to=None: sent.append(type(message).__name__)
    for _ in range(5):
        await one.play_until([ann], lambda: ann.decision)
        await ann.send("look", f"@{ann.decision.id} auto")
    assert not {"Present", "Envelope", "Attempted"}.intersection(sent)


async def test_an_invitation_a_present_and_an_owl_cross(cluster):
    one, two = cluster
    ann, bob = await one.register("Ann"), await two.register("Bob")
    key, thing = next((k, t) for k, t in one.app.castle.lore.things.items() if t.room)
    for each in (ann, bob):
        await each.send(f"go {thing.room}")
    await ann.send(f"take {key}", f"give {key} to Bob")
    assert key in await bob.ask("inventory")
    assert key not in await ann.ask("inventory")
    await bob.send("quit")
    await ann.send("owl Bob come back")
    bob = await two.login("Bob")
    assert "come back" in await bob.ask("owls")
    await ann.send("host mystery", "invite Bob")
    await bob.send("accept")
    assert await bob.whereabouts() == "seated at table 1"


async def test_strangers_ignore_and_safe_talk_hold(cluster):
    one, two = cluster
    child, guest = await one.register("Kid"), await two.connect("Bob")
    assert (await guest.refusal("tell Kid hello"))["cause"] == "not_taken"
    await two.admin("safetalk Kid on")
    assert "From now on you talk in set phrases" in words(child)
    await guest.send("say where do you live?", "chat which school?", "say hello")
    assert said(child) == ["Bob says: Hello!"]
    assert (await child.refusal("say at 4 Privet Drive"))["cause"] == "safe_talk"
    await child.send("ignore Bob")
    await guest.send("say hello", f"register Robert {PASSWORD}", "say hello", "quit")
    robert = await two.login("Robert")
    await robert.send("say hello")
    assert len(said(child)) == 1


async def test_marking_a_program_reaches_its_visit_and_its_table_on_another_node(cluster):
    one, two = cluster
    robo, ann = await one.register("Robo"), await two.register("Ann")
    await robo.send("host trivia")
    await two.admin("accounts program Robo on")
    await cluster.beat()
    for asked in ("who", "tables"):
        assert "Robo [program]" in await ann.ask(asked)
    await robo.send("chat hello")
    assert said(ann) == ["[chat] Robo [program]: hello"]


@pytest.mark.parametrize("guard", ["ignore", "safetalk"])
async def test_a_guard_holds_before_the_speakers_node_has_heard_of_it(cluster, guard):
    one, two = cluster
    child, bob = await one.register("Kid"), await two.register("Bob")
    async with unheard(one):
        await (child.send("ignore Bob") if guard == "ignore" else one.admin("safetalk Kid on"))
        await bob.send("say where do you live?", "tell Kid which school?")
    assert said(child) == []
    assert "Nobody has told you anything" in await child.ask("reply hello")


async def test_an_ignored_guest_is_known_again_after_both_change_nodes(cluster):
    one, two = cluster
    child, guest = await one.register("Kid"), await two.connect("Bob", address="10.0.0.9")
    await child.send("ignore Bob", "quit")
    await guest.send("quit")
    child, guest = await two.login("Kid"), await one.connect("Rob", address="10.0.0.9")
    await guest.send("say boo")
    assert said(child) == []


async def test_a_rated_game_keeps_out_talk_from_other_nodes(cluster):
    one, two = cluster
    players = [await one.register(name) for name in ("Ann", "Bob")]
    helper = await two.register("Dan")
    await one.table(*players, pace="untimed")
    assert (await helper.refusal("tell Ann it was Snape"))["cause"] == "rated_game"
    await helper.send("chat it was Snape")
    assert said(players[0]) == []
    await players[0].send("quit")
    ann = await two.connect(only_watches=True)
    await ann.send(f"login Ann {PASSWORD}")
    await helper.send("owl Ann it was Snape")
    assert "owl waiting" not in words(ann)


async def test_one_who_knows_a_games_answer_is_not_heard_from_any_node(cluster):
    one, two = cluster
    ann, bob, host = await one.connect("Ann"), await one.connect("Bob"), await two.connect()
    await one.table(ann, bob, bots=1)
    await accuse_wrongly(one, ann, bob)
    await ann.send("chat it was not Snape", "leave")
    await host.send("host mystery")
    await ann.send(f"join {host.table}", "say it was not Snape", "chat it was not Snape")
    assert ann.node is two and len(said(ann)) == 3
    assert said(host) == said(bob) == []


async def test_a_report_quotes_talk_that_was_heard_on_another_node(cluster):
    one, two = cluster
    three = await cluster.add()
    child, bob, host = await one.register("Kid"), await two.register("Bob"), await three.connect()
    await bob.send("tell Kid you smell")
    await child.send("reply stop it")
    await host.send("host mystery")
    await child.send(f"join {host.table}")
    assert child.node is three
    await child.send("reply I mean it", "report Bob rude", "quit")
    child = await one.login("Kid")
    await child.send("report Bob still rude")
    for number in (1, 2):
        shown = await two.admin(f"reports show {number}")
        assert re.findall("you smell|stop it|I mean it", shown) == [
            "you smell",
            "stop it",
            "I mean it",
        ]


async def test_one_who_moves_neither_goes_nor_comes_and_misses_nothing(cluster):
    one, two = cluster
    three = await cluster.add()
    bob, host, ann = await one.connect("Bob"), await two.connect(), await three.register("Ann")
    await host.send("host mystery")
    await ann.send("tell Bob 1")
    before = len(words(ann))
    async with unheard(three):
        await ann.send("tell Bob 2")
        async with unheard(two):
            await bob.send(f"join {host.table}")
            await ann.send("tell Bob 3")
        await ann.send("tell Bob 4")
    await cluster.clock.advance(20)
    assert bob.node is two
    assert said(bob) == [f"Ann tells you: {number}" for number in range(1, 5)]
    assert not re.search("has gone|arrives", words(ann)[before:])
    assert "3 in the castle" in await ann.ask("who")


async def test_a_dead_nodes_people_keep_their_names_for_a_while(cluster):
    one, two = cluster
    ann, bob, _ = await one.register("Ann"), await two.connect("Bob"), await two.connect("Cat")
    guest = await one.connect()
    await two.stop(crash=True)
    await ann.send("tell Bob are you there?")
    await cluster.expire(two)
    assert "already called Cat" in await guest.ask("name Cat")
    bob.attach(one)
    await settle()
    assert said(bob) == ["Ann tells you: are you there?"]
    await cluster.clock.advance(16)
    assert re.findall(r"\w+ has gone", words(ann)) == ["Cat has gone"]
    assert "You are now Cat." in await guest.ask("name Cat")


async def test_of_two_who_take_a_name_at_once_one_gets_it(cluster):
    one, two = cluster
    first, second = await one.connect(), await two.connect()
    async with unheard(one):
        assert "You are now Ann." in await first.ask("name Ann")
        assert "just taking the name" in await second.ask("name ANN")
    assert "already called Ann" in await second.ask("name Ann")
    await first.send("quit")
    assert "You are now Ann." in await second.ask("name Ann")


async def test_two_guests_who_are_given_one_name_end_with_two(cluster):
    one, two = cluster
    two._random.setstate(one._random.getstate())
    async with unheard(one), unheard(two):
        first, second = await one.connect(), await two.connect()
        assert await first.name() == await second.name()
    assert await first.name() != await second.name()
    assert "is someone else, so you are" in words(first) + words(second)


async def test_logging_in_takes_over_from_another_node(cluster):
    one, two = cluster
    old = await one.register("Ann")
    for node in (two, one):
        new = await node.login("Ann")
        assert "You have logged in from another connection." in old.output.decode()
        assert not old.connected and await new.name() == "Ann"
        assert "1 in the castle" in await new.ask("who")
        old = new


async def test_peeves_is_in_one_place(cluster):
    one, two = cluster
    await one.connect()
    await cluster.clock.advance(200)
    await two.connect()
    await cluster.add()
    await cluster.clock.advance(100)
    assert [each.app.castle.cast.steps for each in cluster] == [3, 3, 3]
