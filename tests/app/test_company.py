"""Talk, tables among friends, spectators, looking about, and the tutorial."""

import re
import shutil

import pytest

from tests.support.world import SETTINGS

NAMES = ("Ann", "Bob", "Cy", "Di")


@pytest.fixture
async def people(hogwarts):
    return [await hogwarts.connect(name) for name in NAMES]


def hearers(people, words):
    named = zip(NAMES, people, strict=True)
    return [name for name, client in named if words.encode() in client.output]


async def test_each_kind_of_talk_reaches_those_that_it_should(hogwarts, people):
    ann, bob, cy, di = people
    await cy.send("go library")
    await di.send("set chat off")
    await ann.send("emote waves", "chat anyone?", "tell cy psst")
    await cy.send("reply what")
    assert hearers(people, "* Ann waves") == ["Ann", "Bob", "Di"]
    assert hearers(people, "[chat] Ann: anyone?") == ["Ann", "Bob", "Cy"]
    assert hearers(people, "Cy tells you: what") == ["Ann"]
    await bob.refusal("reply hello")
    await di.refusal("chat hello")


async def test_the_ignored_are_not_heard_under_any_name_and_are_not_told(people):
    ann, bob, *_ = people
    await ann.send("ignore bob")
    await bob.send(
        "name Rob", "say zap", "emote zap", "chat zap", "tell ann zap", "host trivia", "invite ann"
    )
    assert (b"zap" in ann.output, b"invites" in ann.output, bob.objects("error")) == (
        False,
        False,
        [],
    )
    await ann.send("unignore bob")
    await bob.send("tell ann sorry")
    assert b"sorry" in ann.output


async def test_the_gallery_hears_the_table_and_the_table_does_not_hear_the_gallery(
    hogwarts, people
):
    ann, bob, cy, _ = people
    await hogwarts.table(ann, bots=1)
    for each in (bob, cy):
        await each.send("watch ann")
    await bob.send("say it is Snape", "emote nods", "chat Snape, I say")
    await ann.send("say hmm")
    assert hearers(people, "it is Snape") == hearers(people, "Bob nods") == ["Bob", "Cy"]
    assert hearers(people, "Snape, I say") == ["Bob", "Cy", "Di"]
    assert hearers(people, "Ann says: hmm") == ["Bob", "Cy"]


async def test_a_private_table_takes_its_code_or_an_invitation(hogwarts, people):
    ann, bob, cy, di = people
    code = re.search(r"join 1 (\w{6})", await ann.send("host trivia private"))[1]
    assert "Table 1" not in await bob.send("tables", "look")
    for typed in ("join 1", "join ann", "join 1 abcdef", "join", "watch 1"):
        await bob.refusal(typed)
    await bob.send(f"join 1 {code.upper()}")
    await bob.refusal("invite cy")
    await ann.send("invite cy")
    await cy.send("join 1")
    assert "with Ann, Bob and Cy." in (await hogwarts.tables())[1]
    assert code.encode() not in di.output


async def test_a_table_closed_to_spectators_stays_so_and_replays_only_for_its_players(
    hogwarts, people
):
    ann, bob, *_ = people
    await ann.send("host mystery", "addbot")
    await bob.send("watch 1")
    await ann.send("adjust watch=off", "start")
    assert (await bob.whereabouts(), bob.events()) == ("in the Entrance Hall", [])
    assert "Faculty card" in await ann.send("replay 1")
    await hogwarts.restart()
    other = await hogwarts.connect()
    for typed in ("watch 1", "next", "replay 1"):
        await other.refusal(typed)


async def test_the_host_kicks_players_bots_and_spectators(hogwarts, people):
    ann, bob, cy, di = people
    await ann.send("host mystery pace=instant", "addbot", "addbot")
    for client, verb in ((bob, "join"), (cy, "join"), (di, "watch")):
        await client.send(f"{verb} 1")
    await bob.refusal("kick cy")
    await ann.send("kick bob", "kick oak", "kick di", "start")
    assert ann.objects("lineup")[0]["names"] == ["Ann", "Ash", "Cy"]
    await ann.send("kick cy")
    for client, typed in (
        (bob, "watch 1"),
        (di, "watch 1"),
        (cy, f"resume {cy.resume}"),
    ):
        await client.refusal(typed)
    await hogwarts.finish(ann)


async def test_a_rematch_starts_when_all_have_asked_with_the_same_options(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob, bots=1, game="trivia charms=1,2,3 final=off")
    await ann.refusal("rematch")
    await hogwarts.play_until([ann, bob], lambda: ann.objects("game_over"))
    await bob.send("rematch")
    assert "seats free" in (await hogwarts.tables())[2]
    await ann.send("rematch")
    terms, names = ann.events("terms_agreed")[-1], ann.objects("lineup")[-1]["names"]
    assert (dict(zip(names, terms["targets"], strict=True)), terms["final"]) == (
        {"Ann": 1, "Bob": 2, "Oak": 3},
        False,
    )
    assert await ann.whereabouts() == await bob.whereabouts() == "seated at table 2"


async def test_those_who_wait_for_a_rematch_hear_who_will_not_come(hogwarts, people):
    ann, bob, cy, *_ = people
    await hogwarts.table(ann, bob, cy)
    await hogwarts.admin("end 1")
    await ann.send("rematch")
    await bob.send("rematch")
    assert "has left" not in ann.news()
    await cy.drop()
    assert "Cy has left without a rematch. The host can `start`" in ann.news()
    assert "`start`" in (await ann.refusal("rematch"))["text"]
    await ann.send("start")
    assert sorted(bob.objects("lineup")[-1]["names"]) == ["Ann", "Bob"]


async def test_a_pause_needs_every_player_and_any_one_can_end_it(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob, bots=1, pace="normal")
    await hogwarts.until_asked("move", ann, bob)
    await bob.send("pause")
    assert (ann.decision.kind, "paused" in (await hogwarts.tables())[1]) == ("move", False)
    await ann.send("pause")
    events = len(ann.events())
    await hogwarts.clock.advance(3600)
    assert "paused" in (await ann.refusal("auto"))["text"]
    await bob.send("unpause")
    assert (len(ann.events()), ann.decision.kind, ann.decision.seconds) == (events, "move", 120)


async def test_an_untimed_game_waits_days_while_its_players_come_and_go(hogwarts):
    ann, bob = [await hogwarts.register(name) for name in ("Ann", "Bob")]
    await hogwarts.table(ann, bob, pace="untimed")
    asked = await hogwarts.until_asked("move", ann, bob)
    assert "your turn: `resume 1`" in await ann.send("away", "tables")
    await ann.send("play trivia pace=untimed")
    await bob.drop()
    await ann.drop()
    await hogwarts.clock.advance(6 * 86400)
    ann = await hogwarts.login("Ann")
    assert (ann.table, b"also have a seat at table 1" in ann.output) == (2, True)
    await ann.send("away", "resume 1")
    assert ann.decision.id == asked.id


@pytest.mark.parametrize(("setting", "rings"), [("set bell", True), ("set bell off", False)])
async def test_the_bell_rings_once_when_a_turn_comes(hogwarts, setting, rings):
    ann = await hogwarts.connect(output="screen")
    await ann.send(setting, "play mystery pace=instant")
    await hogwarts.until_asked("visit", ann)
    before = ann.output.count(b"\a")
    await ann.send("draw")
    assert (bool(before), ann.output.count(b"\a") - before) == (rings, int(rings))


async def test_a_spectator_goes_straight_to_a_game_and_switches(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bots=1)
    await hogwarts.table(bob, bots=1, game="trivia")
    watcher = await hogwarts.connect(output="screen", only_watches=True, command="2")
    assert "table 2" in watcher.rows[0]
    await watcher.send("next")
    assert "table 1" in watcher.rows[0]
    await watcher.send("2")
    assert "table 2" in watcher.rows[0]
    for typed in ("chat hi", "register Ed password1", "pause", "kick bob", "rematch", "roll"):
        await watcher.send(typed)
        assert "not act or talk" in watcher.screen


async def test_with_no_terminal_a_game_is_streamed_to_its_end(hogwarts, people):
    ann = people[0]
    await hogwarts.table(ann, bots=1, game="trivia charms=1")
    watcher, lost = [
        await hogwarts.connect(output="pipe", only_watches=True, command=n) for n in "19"
    ]
    await watcher.end_input()
    await hogwarts.finish(ann)
    assert (watcher.status, b"the game!" in watcher.output, lost.status) == (0, True, 1)


async def test_an_operator_adds_a_room_with_things_by_editing_the_world_alone(castles, tmp_path):
    world = shutil.copytree(SETTINGS.server.world_folder, tmp_path / "world")
    shutil.rmtree(world / "trivia")  # as in a world that was copied before there was any
    text = (
        (world / "castle.toml")
        .read_text()
        .replace('north = "history"', 'up = "owlery", north = "history"')
    )
    text += '[rooms.owlery]\nname = "the Owlery"\nlabel = "Owlery"\ndescription = "Draughty."\n'
    (world / "castle.toml").write_text(
        text + 'exits = { down = "entrance" }\nthings.owls = "Asleep."'
    )
    hogwarts = await castles(world=world)
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("up", "host trivia")
    seen = await bob.send("up", "look at the owl", "look ann")
    assert all(part in seen for part in ("look owls", "Asleep.", "Ann is a guest", "Table 1"))


@pytest.mark.parametrize("seed", range(3))
async def test_the_tutorial_is_won_by_following_its_tips(castles, seed):
    hogwarts = await castles(seed=seed)
    ann, shown = await hogwarts.connect(output="screen"), ""
    await ann.send("tutorial")
    for _ in range(60):
        await hogwarts.clock.advance(10)
        shown += ann.screen
        await ann.send("yes" if "yes or no" in ann.rows[-1] else "1" if ann.decision else "")
    assert ann.rows[0].endswith("You win!")
    assert all(tip in shown for tip in ("head start", "you have solved it", "trapdoor is in reach"))


@pytest.mark.parametrize("game", ["mystery", "trivia"])
async def test_a_screen_reader_gets_no_pictures_and_can_ask_for_everything(hogwarts, game):
    ann = await hogwarts.connect(output="plain")
    await ann.send("map", "help", "who", "cup", f"play {game} pace=instant")
    for _ in range(300):
        if not ann.decision:
            break
        if ann.decision.kind == "move":
            assert re.search(
                "With |can bump", await ann.send("reach", "where", "map", "hand", "notes")
            )
        await ann.auto()
    text = re.sub(r"\x1b\[[\d;]*m", "", ann.output.decode())
    assert "The game is over" in text
    assert (text.isascii(), "\x1b" in text, re.search(r"[-_|=#/\\]{3}", text)) == (
        True,
        False,
        None,
    )


@pytest.mark.parametrize("output", ["screen", "plain", "pipe", "json"])
async def test_nobodys_text_reaches_a_terminal_as_anything_but_text(hogwarts, output):
    nasty = "a\x1b]0;x\x07\x9b2J\u202e\x85z"
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob", output=output)
    await hogwarts.table(ann, bob, game="trivia")
    await hogwarts.until_asked("answer", ann, bob)
    await ann.send(
        *(f"{verb} {nasty}" for verb in ("say", "emote", "chat", "tell bob", "report", "answer"))
    )
    await hogwarts.clock.advance(20)
    await bob.send("replay 1")
    assert b"a]0;x2Jz" in bob.output
    assert not re.search("\x1b]|[\x07\x80-\x9f\u202e]", bob.output.decode())


async def test_joining_the_hosts_team_does_not_make_one_the_host(people):
    ann, bob, *_ = people
    await ann.send("host trivia")
    await bob.send("join 1 team=ann")
    assert b"Bob sits down for Ann" in ann.output
    assert "for the host" in (await bob.refusal("kick ann"))["text"]


async def test_a_table_made_private_gives_nothing_away_even_to_one_who_was_kicked(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    bob, cy = await hogwarts.connect("Bob"), await hogwarts.connect("Cy")
    await ann.send("host trivia", "addbot", "adjust private=on")
    code = re.search(r"join 1 (\w{6})", ann.screen)[1]
    await bob.send(f"join {code}")
    assert bob.table == 1
    await ann.send("kick bob", "say psst")
    await cy.refusal(f"join {code}")
    await ann.send("start")
    for typed in ("watch 1", "replay 1"):
        await bob.refusal(typed)
    assert ("table 1" in (await cy.send("who", "tables")).lower(), b"psst" in cy.output) == (
        False,
        False,
    )


async def test_a_tables_adjustments_outlast_a_restart(hogwarts):
    await (await hogwarts.connect()).send("play trivia bots=1 charms=2,3 final=off")
    await hogwarts.restart()
    assert "charms=2,3, final=off" in await (await hogwarts.connect()).send("tables")
