"""Under safe talk only set phrases pass, and nothing that is typed is a way round."""

import pytest

from hogwarts_mud.commands import game_verbs, replaying
from hogwarts_mud.commands.stack import GENERAL
from tests.support.playing import copy_of_the_world
from tests.support.world import WORLD

SAFE = {"talk": "safe"}
MARKER = "zqxjv"
HOP = 'gestures.hop = {own = ["hop.", "hop to NAME."], seen = ["hops.", "hops to NAME."]}\n'
_SETS = (*GENERAL, replaying.commands, *map(game_verbs.commands, WORLD.games.values()))
_LEAVING = ["away", "leave", "quit"]
VERBS = sorted({command.name for each in _SETS for command in each.commands} - {*_LEAVING, "start"})
VERBS += ["owl", "wave", "page", "gossip", "pose", "finger", "'", ":", "/me", "afk"]
VERBS += ["sayto", "say to", "mail"]


async def type_the_marker(client, verbs):
    for verb in verbs:
        for rest in (MARKER, f"Bob {MARKER}", f"1 team={MARKER}"):
            if client.connected and "password" in (await client.send(f"{verb} {rest}")).lower():
                await client.send("")


@pytest.mark.parametrize("safe", ["server", "hearers", "speaker"])
async def test_no_command_or_answer_carries_a_typed_word_to_anyone(castles, safe):
    hogwarts = await castles(server=SAFE if safe == "server" else {})
    ann, bob, cy = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd")]
    di = await hogwarts.register("Dee")
    for name in {"server": [], "hearers": ["Bob", "Cyd", "Dee"], "speaker": ["Ann"]}[safe]:
        await hogwarts.admin(f"safetalk {name} on")
    for each in (bob, cy, di):
        await each.send("set state on", "set side off")
    await bob.send("tell ann hello")
    await ann.send(f"host mystery team={MARKER}", f"host trivia pack={MARKER}")
    await di.send("tables", "look", "watch ann", "join ann", "next")
    await ann.send("leave")

    await bob.send("host trivia pace=instant")
    table = bob.table
    await ann.send(f"join {table} team={MARKER}", f"join {table}")
    await cy.send(f"join {table} team=Ann")
    await di.send(f"watch {table}")
    await type_the_marker(ann, VERBS)
    await bob.send("start")
    await hogwarts.until_asked("answer", ann, bob)
    await ann.send(f"answer {MARKER}")
    await hogwarts.until_asked("appeal", ann, bob)
    await ann.send("appeal")
    assert "Trust that they meant" in bob.decision.text
    await cy.drop()
    await type_the_marker(ann, VERBS)
    await hogwarts.until_asked("answer", bob, ann)
    await ann.send(MARKER)
    await type_the_marker(ann, _LEAVING)
    back = await hogwarts.login("Cyd")
    await hogwarts.admin(f"end {table}")
    for each in (bob, back, di):
        await each.send("notes", "result", "who", "export", "history Ann", f"replay {table} text")

    assert MARKER in await hogwarts.admin(f"replay {table}")
    assert MARKER in await hogwarts.admin("reports")
    assert "(not shown)" in [each["typed"] for each in di.events("answered")]
    assert "Ann was wrong." in [each["text"] for each in di.events("answered")]
    for each in (bob, cy, back, di):
        assert MARKER.encode() not in each.output.lower()


async def test_a_guest_on_a_safe_server_has_ready_made_names_and_private_marks(castles):
    hogwarts = await castles(server=SAFE)
    one, two = await hogwarts.connect(), await hogwarts.connect()
    offer = (await one.refusal(f"name {MARKER}"))["text"].split("`")[1]
    assert f"You are now {offer.split()[1]}." in await one.ask(offer.lower())
    await one.refusal("name Owl5550199")
    await one.send("host mystery bots=1 team=owls")
    assert "for Owls" in await two.ask("join 1 team=owls")
    await one.send("start")
    await type_the_marker(one, each_verb_of("mystery"))
    await one.send(f"mark draco {MARKER}")
    await two.send("notes", "set state on")
    assert MARKER.encode() not in two.output


def each_verb_of(game):
    return [command.name for command in game_verbs.commands(WORLD.games[game]).commands]


async def test_a_phrase_is_sent_in_our_words_by_its_words_or_its_number(castles):
    hogwarts = await castles(server=SAFE)
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    bob.news()
    await ann.send("say hELLO,,", "say 2", "emote WAVES", "tell bob good-luck", "chat ready")
    said = [each["data"]["words"] for each in bob.objects("text") if each.get("topic") == "said"]
    assert said == ["Hello!", "Goodbye!", "waves.", "Good luck!", "Ready!"]
    assert 'Did you mean "good game"?' in (await ann.refusal("say good gam"))["text"]
    assert "`say 2` Goodbye!" in await ann.ask("phrases")
    assert {*hogwarts.completions(ann, "tell bob good ")} == {"luck", "game", "hunch", "answer"}


async def test_an_accounts_safe_talk_begins_at_once_lasts_and_is_not_given_away(hogwarts):
    kid, ann, cy = [await hogwarts.register(name) for name in ("Kid", "Ann", "Cyd")]
    await hogwarts.admin("safetalk kid on")
    assert hogwarts.audit()[-1]["detail"] == "Kid on"
    await kid.refusal("say my own words")
    await cy.send("set tells off")
    refusals = [(await ann.refusal(f"tell {name} psst")) for name in ("Kid", "Cyd")]
    assert str(refusals[0]).replace("Kid", "Cyd") == str(refusals[1])
    await hogwarts.connect("Stranger")
    await ann.send("say psst", "say heLLo")
    assert b"heLLo" in cy.output and b"Ann says: Hello!" in kid.output
    assert b"psst" not in kid.output and b"Stranger" not in kid.output

    await hogwarts.restart()
    kid = await hogwarts.login("Kid")
    await kid.refusal("say my own words")
    await hogwarts.admin("safetalk kid off")
    assert "You say: my own words" in await kid.ask("say my own words")


async def test_a_picked_choice_is_shown_and_a_typed_team_is_not_even_in_a_replay(hogwarts):
    kid, ann = await hogwarts.register("Kid"), await hogwarts.connect("Ann")
    await hogwarts.admin("safetalk kid on")
    await ann.send(f"play trivia pace=instant team={MARKER}")
    await hogwarts.until_asked("answer", ann)
    await ann.send("choices")
    await ann.first_option()
    await kid.refusal("watch 1")
    (picked,) = (each["typed"] for each in ann.events("answered") if each["seat"] == 1)
    assert f'Ann says "{picked}"' in await kid.ask("replay 1 text")
    assert MARKER.encode() not in kid.output


async def test_the_operator_edits_the_phrases_and_a_world_may_lack_them(castles, tmp_path):
    path = (world := copy_of_the_world(tmp_path)) / "talk.toml"
    path.unlink()
    hogwarts = await castles(world=world, server=SAFE)
    ann, operator = await hogwarts.connect(), await hogwarts.connect(operator="Minerva")
    assert "Hello!" in await ann.ask("say hello")
    path.write_text(HOP + '[phrases]\nAll = ["Hola!", "hola"]')
    assert "'hola' is there twice" in (await operator.refusal("reload"))["text"]
    path.write_text(HOP + '[phrases]\nAll = ["¡Hola!"]')
    await operator.send("reload")
    assert "You say: ¡Hola!" in await ann.ask("say hola")
    await ann.refusal("say hello")


async def test_a_line_that_is_no_command_is_pointed_to_the_set_phrases(castles):
    ann = await (await castles(server=SAFE)).connect()
    assert "Here you talk in set phrases: type `phrases`" in await ann.ask("hi maya its me")
