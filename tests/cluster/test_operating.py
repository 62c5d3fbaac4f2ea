"""Sanctions, accounts and limits, with the operator on one node and people on another."""

import asyncio
import json
import re
from unittest.mock import patch

from tests.support.castle import PASSWORD
from tests.support.clock import settle
from tests.support.nodes import unheard
from tests.support.playing import copy_of_the_world


def heard(client):
    return client.output.decode()


async def test_a_mute_falls_on_one_guest_on_any_node_and_is_lifted(cluster):
    one, two = cluster
    rude, classmate = [await two.connect(name, address="10.0.0.9") for name in ("Bob", "Cat")]
    assert "(1 session here)" in await one.admin("mute Bob")
    three = await cluster.add()
    again = await three.connect(address="10.0.0.9")
    for each in (rude, again):
        assert "You are muted" in await each.ask("say boo")
    host = await three.connect(address="10.0.0.1")
    await host.send("host mystery")
    for each in (rude, classmate):
        await each.send(f"join {host.table}")
    assert "You are muted" in await rude.ask("say boo")
    assert "You say" in await classmate.ask("say hello")
    await one.admin("unmute Bob")
    assert "You say" in await rude.ask("say sorry")


async def test_bans_kicks_resets_and_a_lockdown_reach_every_node(cluster):
    one, two = cluster
    orders = {
        "Ann": ("ban Ann", "You are banned"),
        "Bob": ("kick Bob", "An operator has disconnected you"),
        "Cat": ("reset Cat", "An operator has reset your password."),
    }
    for name, (order, farewell) in orders.items():
        client = await two.register(name)
        await one.admin(order)
        assert farewell in heard(client) and not client.connected
    guest = await two.connect()
    assert "banned" in await guest.ask(f"login Ann {PASSWORD}")
    await one.admin("lockdown on")
    assert "only to its members" in heard(guest) and not guest.connected
    stranger = await two.connect()
    assert "at the door" in await one.admin("sessions")
    await one.admin("lockdown off")
    assert "You say" in await stranger.ask("say hello")


async def test_what_a_node_missed_is_applied_when_it_is_back(cluster):
    one, two = cluster
    child, rude = await two.register("Kid"), await two.register("Bob")
    async with unheard(one):
        await one.admin("safetalk Kid on")
        await one.admin("ban Bob")
        one.app.bus._outbox.clear()
    one.app.bus.open()  # as after a batch that could not be sent
    await cluster.beat()
    assert not rude.connected
    assert (await child.refusal("say at 4 Privet Drive"))["cause"] == "safe_talk"


async def test_staff_are_heard_and_answered(cluster):
    one, two = cluster
    operator, ann = await one.connect(operator="Minerva"), await two.connect("Ann")
    await operator.send("announce Tea is served", "say hello all", "warn Ann be kind")
    assert re.search("Tea is served.*hello all.*WARNS you: be kind", heard(ann), re.S)
    await ann.send("reply sorry", "report Ann testing")
    await operator.send("reply thank you")
    assert "Ann tells you: sorry" in heard(operator) and "Report 1" in heard(operator)
    assert "Minerva tells you: thank you" in heard(ann)


async def test_a_shutdown_counts_down_everywhere(cluster):
    one, two = cluster
    ann = await two.connect()
    await one.admin("shutdown 5m")
    await two.admin("shutdown cancel")
    assert re.search("closes in 5 minutes.*staying open", heard(ann), re.S)
    await one.admin("shutdown 1m")
    await cluster.add()
    await cluster.clock.advance(61)
    assert [each.app.shutdown.due.is_set() for each in cluster] == [True] * 3


async def test_a_reload_reaches_every_node(no_nodes, tmp_path):
    world = copy_of_the_world(tmp_path)
    one, two = await no_nodes.add(world), await no_nodes.add(world)
    ann = await two.connect()
    rooms = world / "castle.toml"
    rooms.write_text(rooms.read_text().replace("Great Hall", "Grand Hall"))
    await one.admin("reload")
    assert "Grand Hall" in await ann.ask("map")


async def test_an_accounts_settings_reach_its_other_connections(cluster):
    one, two = cluster
    key = "SHA256:ann", "ssh-ed25519 AAAA"
    ann, bob = await one.register("Ann", key=key), await one.register("Bob")
    cat = await two.register("Cat")
    await two.connect(output="pipe", key=key, command="set tells off")
    for each in (bob, cat):
        assert (await each.refusal("tell Ann hello"))["cause"] == "not_taken"
    assert ann.connected


async def test_codes_work_once_on_any_node(cluster):
    one, two = cluster
    ann = await one.register("Ann")
    code = re.search(r"signin \w+", await ann.ask("code"))[0]
    assert code.split()[1] not in str(cluster.sql("SELECT * FROM tickets"))
    assert "Welcome back, Ann" in await (await two.connect()).ask(code)
    assert "wrong, used or too old" in await (await one.connect()).ask(code)

    page = await one.page()
    await page.send(f"login Ann {PASSWORD}")
    (remember,) = page.objects("remember")
    token = await two.app.browsers.exchange(remember["code"], replacing=None)
    assert await one.app.browsers.exchange(remember["code"], replacing=None) is None
    await settle()
    assert (await one.app.browsers.account_with(token)).name == "Ann"
    await page.send("logout")
    assert await two.app.browsers.account_with(token) is None


async def test_guesses_are_counted_across_nodes(no_nodes):
    one, two = [await no_nodes.add(guesses_per_account=3) for _ in range(2)]
    await one.register("Ann", address="10.0.0.1")
    for number, node in enumerate((one, two, one)):
        guesser = await node.connect(address=f"10.0.1.{number}")
        assert "do not match" in await guesser.ask("login Ann not-the-one")
    three = await no_nodes.add(guesses_per_account=3)
    for node in (two, three):
        guesser = await node.connect(address="10.0.2.1")
        assert "Too many wrong passwords" in await guesser.ask(f"login Ann {PASSWORD}")
    password = re.search(r"is now `?([^`\n]+)", await one.admin("reset Ann"))[1].strip()
    assert "Welcome back" in await guesser.ask(f"login Ann {password}")


async def test_an_account_is_renamed_and_erased_with_its_seat_on_another_node(cluster):
    one, two = cluster
    ann, bob, cat = await two.register("Ann"), await two.connect("Bob"), await two.register("Cat")
    await ann.send("tell Cat my secret")
    await cat.send("ignore Ann")
    await two.table(ann, bob, bots=1)
    await one.admin("accounts rename Ann Annie")
    assert "An operator has renamed you Annie" in heard(ann)
    assert "You ignore Annie" in await cat.ask("ignore")
    assert "Annie" in (await two.tables())[1]
    operator = await two.connect(operator="Minerva")
    await operator.send("accounts delete Annie", "accounts delete Annie")
    assert "Your account has been deleted" in heard(ann)
    assert "You ignore nobody" in await cat.ask("ignore")
    assert "Nobody is called" in await cat.ask("report Annie rude")
    assert "Annie" not in (await two.tables())[1]
    await one.play_until([bob], lambda: bob.decision)
    assert "error" not in await bob.auto()
    assert "Annie" not in str(cluster.sql("SELECT state FROM tables"))


async def test_an_erasure_reaches_those_who_are_between_nodes(cluster):
    one, two = cluster
    ann, cat = await two.register("Ann"), await two.register("Cat")
    await ann.send("tell Cat my secret")
    await cat.send("ignore Ann")
    await two.table(ann, cat, bots=1)
    ann.attach = cat.attach = lambda node: None  # their gateway is slow
    operator = await one.connect(operator="Minerva")
    await operator.send("accounts delete Ann", "accounts delete Ann")
    del ann.attach, cat.attach
    with patch.object(one.app.recent_talk, "_everyone") as going_through_everyone:
        for each in (ann, cat):
            each.attach(one)
            await settle()
    assert not going_through_everyone.called
    assert "Your account has been deleted" in heard(ann)
    assert "Nobody is called" in await cat.ask("report Ann rude")
    assert "You ignore nobody" in await cat.ask("ignore")


async def test_an_erasure_reaches_another_machines_log(cluster, tmp_path):
    one, two = cluster
    await two.register("Ann")
    two.app.store.database.folder = folder = tmp_path / "another machine"
    folder.mkdir()
    entry = {"time": "2999-01-01T00:00:00+00:00", "act": "kick"}
    (folder / "server.log").write_text(json.dumps(entry | {"detail": "Ann"}) + "\n")
    operator = await one.connect(operator="Minerva")
    await operator.send("accounts delete Ann", "accounts delete Ann")
    assert json.loads((folder / "server.log").read_text()) == entry


async def test_erasing_and_renaming_reach_a_node_that_was_cut_off(cluster):
    one, two = cluster
    ann, bob = [await two.register(name) for name in ("Ann", "Bob")]
    cat = await two.connect("Cat")
    for each in (ann, bob):
        await each.send("tell Cat my secret")
    await cat.send("ignore Ann")
    await bob.drop()
    operator = await one.connect(operator="Minerva")
    async with unheard(one):
        await operator.send(*["accounts delete Ann"] * 2, "accounts rename Bob Robin")
        one.app.bus._outbox.clear()
    two.app.bus.open()  # as on connecting again
    await cluster.beat()
    assert "Nobody is called" in await cat.ask("report Ann rude")
    assert "You ignore nobody" in await cat.ask("ignore")
    await cat.send("report Bob rude")
    assert cluster.sql("SELECT name FROM complaints") == [("Robin",)]


async def test_checks_for_unheard_erasures_do_not_pile_up_and_follow_the_last_loss(cluster):
    one, two = cluster
    is_read, bus = asyncio.Event(), two.app.bus

    async def read_slowly(*_):
        await is_read.wait()
        return []

    with patch("hogwarts_mud.cluster.unheard_changes.catch_up", side_effect=read_slowly) as check:
        for _ in range(5):
            bus.resync.emit(one.id)
            await asyncio.sleep(0)
        is_read.set()
        await settle()
        assert check.call_count == 2
        await cluster.clock.advance(10)
        bus.resync.emit(one.id)
        await cluster.clock.advance(10)
        check.reset_mock()
        await cluster.clock.advance(7)
        assert check.called


async def test_a_node_that_starts_clears_its_log_of_those_erased_meanwhile(no_nodes):
    one = await no_nodes.add()
    for name in ("Ann", "Bob"):
        await one.register(name)
        await one.admin(f"kick {name}")
    await (await one.connect(operator="Minerva")).send(*["accounts delete Ann"] * 2)
    anns = [{"address": "10.0.0.1", "account": 1}, {"address": "10.0.0.1", "account": None}]
    bobs = [{"address": "10.0.0.2", "account": 2}, {"act": "kick", "detail": "Bob"}]
    entries, log = [*anns, {"act": "kick", "detail": "Ann"}, *bobs], one.folder / "server.log"
    log.write_text("".join(f"{json.dumps(each)}\n" for each in entries))
    await no_nodes.add()
    left = [json.loads(row) for row in log.read_text().splitlines()]
    assert left == [{"account": 1}, {"account": None}, {"act": "kick"}, *bobs]
