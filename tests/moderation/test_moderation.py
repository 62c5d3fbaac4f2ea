"""admin@, and its audit log."""

import json
import re
import shutil

import pytest

from tests.support.castle import PASSWORD
from tests.support.keys import KEY
from tests.support.wiring import OPERATOR_COMMANDS
from tests.support.world import SETTINGS


@pytest.fixture
async def minerva(hogwarts):
    return await hogwarts.connect(operator="Minerva")


def acts(hogwarts):
    """But for those of the command line's `operator add`."""
    found = [(each["operator"], each["act"]) for each in hogwarts.audit()]
    return [each for each in found if each != ("(command line)", "operator add")]


@pytest.mark.parametrize("watches", [False, True])
async def test_nobody_else_has_the_operators_commands(hogwarts, watches):
    client = await hogwarts.connect(only_watches=watches)
    for command in OPERATOR_COMMANDS:
        if command != "tables":
            await client.refusal(f"{command} 1")
    assert acts(hogwarts) == []


async def test_sessions_kick_announce_and_end(hogwarts, minerva):
    ann = await hogwarts.connect("Ann", address="10.0.0.7")
    bob = await hogwarts.connect("Bob")
    await ann.send("play trivia private")
    await bob.send("host mystery")
    assert "Ann guest, 10.0.0.7, ssh, seated at table 1" in await minerva.send("sessions 10.0")
    assert "Table 1" in await minerva.send("tables")
    await minerva.send("announce back soon", "end 1 for lunch", "end 2", "kick bob rude")
    assert b"Announcement: back soon" in ann.output
    assert b"disconnected you: rude" in bob.output
    assert (ann.objects("game_over")[0]["winner"], bob.status) == (None, 0)
    assert hogwarts.games("status") == ["abandoned"]
    assert await hogwarts.tables() == {}
    assert [act for _, act in acts(hogwarts)] == ["announce", "end", "end", "kick"]
    assert "Minerva kick Bob rude" in await minerva.send("audit")


@pytest.mark.parametrize(
    "who", ["harry", KEY.fingerprint, "key Harry", "everyone 10.0.0.1", "everyone harry"]
)
async def test_a_ban_outlasts_a_restart_and_then_expires(hogwarts, minerva, who):
    home = {"key": KEY, "address": "10.0.0.1"}
    harry = await hogwarts.register(**home)
    await minerva.send(f"ban {who} 2h for hexing")
    assert harry.status == 0
    await hogwarts.restart()
    refused = await hogwarts.connect(output="pipe", command="who", **home)
    assert (refused.status, refused.output) == (
        1,
        b"You are banned until 2027-01-15 10:00:00 UTC: for hexing\n",
    )
    other = await hogwarts.connect(address="10.0.0.2")
    assert ("is banned" in await other.send(f"login harry {PASSWORD}")) == (who == "harry")
    await hogwarts.clock.advance(7200)
    assert await (await hogwarts.connect(**home)).account() == "Harry"


async def test_an_ipv6_ban_covers_its_network_and_can_be_lifted(hogwarts, minerva):
    await minerva.send("ban 2001:db8::5 forever")
    inside = {"output": "pipe", "address": "2001:db8::/64", "command": "who"}
    assert (await hogwarts.connect(**inside)).status == 1
    await minerva.send("unban 2001:db8::/64")
    assert (await hogwarts.connect(**inside)).status == 0
    for typed in ("ban nobody", "ban 10.0.0.1 3x", "unban 10.0.0.1", "ban"):
        await minerva.refusal(typed)


async def test_the_muted_cannot_talk_in_any_way(hogwarts, minerva):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await bob.send("host trivia team=Owls")
    await minerva.send("mute bob 10m")
    for typed in ("say zap", "emote zap", "chat zap", "tell ann zap", "team zap", "invite ann"):
        assert "muted" in (await bob.refusal(typed))["text"]
    await hogwarts.clock.advance(600)
    await bob.send("say sorry")
    assert (b"zap" in ann.output, b"sorry" in ann.output) == (False, True)


async def test_a_reset_password_is_shown_once_and_stored_nowhere(hogwarts, minerva, caplog):
    caplog.set_level("INFO")
    harry = await hogwarts.register(key=KEY)
    password = re.search("`(.+)`", await minerva.send("reset harry"))[1]
    await minerva.refusal("unlink password harry")
    await minerva.send("unlink harry")
    back = await hogwarts.connect(key=KEY)
    await back.refusal(f"login harry {PASSWORD}")
    await back.send(f"login harry {password}")
    assert (harry.status, await back.account()) == (0, "Harry")
    assert password not in hogwarts.dump() + str([vars(record) for record in caplog.records])


async def test_reports_of_players_and_questions_reach_the_operator_and_old_talk_goes(castles):
    assert SETTINGS.limits.talk_days == 90  # as the manual says; so many days take long to run
    hogwarts = await castles(limits={"talk_days": 1})
    minerva = await hogwarts.connect(operator="Minerva")
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, game="trivia")
    asked = await hogwarts.until_asked("answer", ann, bob)
    await ann.send("report bob is peeking", "report the key is wrong", "say oi oi")
    told = await minerva.send("reports")
    assert all(
        part in told
        for part in ("Ann, in game 1, reports Bob: is peeking", json.dumps(asked.text)[1:-1])
    )
    assert f"Key: {hogwarts.reports()[0]['answer']}, in the built-in box." in told
    assert "no reported question 2" in (await minerva.refusal("reports done 2"))["text"]
    await minerva.send("reports done 1")
    assert "the key is wrong" not in await minerva.send("reports")
    assert "oi oi" in hogwarts.dump()
    await minerva.drop()  # or her key would be checked 17,000 times
    await hogwarts.clock.advance(2 * 86400)
    assert ("oi oi" in hogwarts.dump(), "peeking" in hogwarts.dump()) == (False, False)


async def test_reload_reads_the_questions_again_or_changes_nothing(castles, tmp_path):
    world = shutil.copytree(SETTINGS.server.world_folder, tmp_path / "world")
    hogwarts = await castles(world=world)
    minerva = await hogwarts.connect(operator="Minerva")
    for path in (world / "trivia/questions").iterdir():
        path.write_text('{"question": "New?", "answer": "Yes"}')
    await minerva.send("reload")
    path.write_text('{"question": "Newer?"}')
    assert "line 1" in (await minerva.refusal("reload"))["text"]
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=1, game="trivia")
    assert (await hogwarts.until_asked("answer", ann)).text == "New?"


@pytest.mark.parametrize("seated_as", [None, "name", "key"])
async def test_a_running_games_secrets_are_audited_and_refused_to_one_seated_in_it(
    hogwarts, minerva, seated_as
):
    player = await hogwarts.register(
        "Minerva" if seated_as == "name" else "Cat", key=KEY if seated_as == "key" else None
    )
    hogwarts.add_operator("Minerva", KEY)
    await hogwarts.table(player, bots=1)
    await minerva.send("replay 1")
    assert acts(hogwarts) == []
    told = await minerva.send("replay 1 as all")
    done = hogwarts.run("replay", 1, "--as", "oak", "--operator", "minerva")
    allowed, act = seated_as is None, "secrets refused" if seated_as else "secrets"
    assert ("Hidden under" in told, "You get" in done.stdout) == (allowed, allowed)
    assert acts(hogwarts) == [("Minerva", act), ("minerva", act)]


@pytest.mark.parametrize("types", [True, False])
async def test_an_operator_who_is_removed_is_sent_away(hogwarts, types):
    hogwarts.add_operator("Minerva", KEY)
    minerva = await hogwarts.connect(operator="Minerva", key=KEY)
    await hogwarts.clock.advance(25)
    assert "operator Minerva" in await minerva.send("sessions")
    hogwarts.run("operator", "remove", "Minerva")
    await (minerva.send("watch 1") if types else hogwarts.clock.advance(10))
    assert (minerva.status, b"no longer an operator" in minerva.output) == (0, True)


async def test_an_operator_stays_at_an_unwatchable_table_that_is_adjusted(hogwarts, minerva):
    ann = await hogwarts.connect("Ann")
    await ann.send("host mystery private")
    await minerva.send("watch 1")
    await ann.send("adjust pace=slow")
    assert "The table is now" in minerva.news()
    await ann.send("who")
    (watcher,) = (each for each in ann.objects("text")[-1]["data"]["people"] if not each["seated"])
    await ann.send(f"kick {watcher['name']}")
    assert "sent you away" in minerva.news()
    assert "sent you away" not in await minerva.send("watch 1")
