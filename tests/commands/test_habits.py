"""What players of other MUDs type without thinking."""

import pytest

from tests.support.playing import copy_of_the_world
from tests.support.world import WORLD


async def test_every_habit_has_an_answer_and_none_is_in_help_or_tab(hogwarts):
    ann = await hogwarts.connect("Ann")
    works = ["exits", "time", "uptime", "score", "finger ann", "home", "commands", "/who", "afk"]
    works += ["@who", "eq"]
    verbs = {"cast": "one spark", "show": "much notice"}  # a game's, so a program is refused
    for verb, words in verbs.items():
        assert words in (await ann.refusal(f"{verb} it"))["text"]
    for typed in [*works, *(word for word in WORLD.habits.answers if word not in verbs)]:
        assert "error" not in [each["type"] for each in await ann.answers(typed)], typed
    assert "No fighting" in await ann.ask("kill snape")
    assert "`kill" not in await ann.ask("help") and not hogwarts.completions(ann, "kil")


async def test_words_that_a_command_cannot_take_are_not_dropped_in_silence(hogwarts):
    ann = await hogwarts.connect("Ann")
    for typed in ("owls Bob hello", "exits north", "time flies"):
        assert "takes no words" in await ann.ask(typed)
    assert "takes no words" not in await ann.ask("map picture", "kill time")


async def test_a_letter_names_a_way_in_a_game_and_quitting_is_no_lost_connection(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, game="trivia")
    asked = await hogwarts.until_asked("move", ann, bob)
    await ann.send("e")
    assert ann.decision.id != asked.id
    bob.news()
    await ann.send("quit")
    assert "Ann leaves the table" in bob.news()


async def test_signs_and_slashes_talk(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.connect("Bob", output="pipe")
    for typed, heard in {
        "'Hello; all": "Ann says: Hello; all\n",
        '"Hello"': "Ann says: Hello\n",
        ":grins": "* Ann grins\n",
        ";grins": "* Ann grins\n",
        "/me hops": "* Ann hops\n",
        "page bob=a;n": "Ann tells you: a;n\n",
        "say to bob hi": "Ann says to Bob: hi\n",
        "sayto bo hi": "Ann says to Bob: hi\n",
        "say to be fair": "Ann says: to be fair\n",
        "emote's hat falls": "* Ann's hat falls\n",
        "hello": "* Ann greets everyone.\n",
        "mail bob hi;n": "Ann tells you: hi;n\n",
        "gossip Hi": "[chat] Ann: Hi\n",
        "look;say one;n": "Ann says: one;n\n",
        "!": "Ann says: one;n\n",
    }.items():
        bob.news()
        await ann.send(typed)
        assert bob.news().replace("\r", "") == heard


async def test_a_password_is_never_split_said_or_repeated(hogwarts):
    ann, bob = await hogwarts.connect(), await hogwarts.connect("Bob")
    await ann.send("register Ann", "n;say Sekrit77x", "n;say Sekrit77x", "!", "quit")
    ann = await hogwarts.connect()
    await ann.send("login Ann wrongpass1", "'Sekrit77x", "/login Ann n;say Sekrit77x", "!")
    assert await ann.account() == "Ann" and b"Sekrit" not in bob.output


async def test_an_old_password_that_begins_like_talk_is_not_said(hogwarts):
    await (await hogwarts.register("Ann")).send("quit")
    bob, guest = await hogwarts.connect("Bob"), await hogwarts.connect()
    for opening in ("logn Ann", "connect Ann", "Ann", "login Ann wrongpass1"):
        await guest.send("look", opening, "'Sekrit77x", ":Sekrit77x", "'Sekrit77x")
    await guest.send("look", "connect Ann abc;say Sekrit", "look", "'hello")
    assert b"Sekrit" not in bob.output and "says: hello" in bob.news()
    for sign in "'\":;":
        assert "cannot begin" in (await guest.refusal(f"register Cyd {sign}Sekrit77x"))["text"]


async def test_a_password_is_hidden_after_a_semicolon_or_another_muds_word(hogwarts):
    await (await hogwarts.register("Ann")).send("quit")
    guest = await hogwarts.connect(output="plain")
    for typed in ("connect Ann", "create Ann", "look;login Ann", "go potions; login Ann"):
        await guest.send("look", f"{typed} Sekrit77x")
    assert b"Sekrit" not in guest.output and b"do not match" in guest.output


async def test_a_refusal_drops_the_rest_of_its_line_only(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "pipe"), await hogwarts.connect("Bob")
    await ann.press("look;join 99;say my plan;n\nsay hello\n")
    assert b"rest of that line was not run" in ann.output
    assert b"my plan" not in bob.output and "Ann says: hello" in bob.news()


async def test_stacked_commands_are_bounded_and_charged_as_lines(castles):
    hogwarts = await castles(commands_per_second=2)
    ann = await hogwarts.connect()
    await hogwarts.clock.advance(5)
    earlier = len(ann.objects("text"))

    def rooms():
        return [each["data"]["id"] for each in ann.objects("text")[earlier:]]

    await ann.send("2e;w; w")
    assert rooms() == ["transfiguration", "defense"]
    await hogwarts.clock.advance(5)
    assert rooms()[2:] == ["transfiguration", "entrance"]
    assert "at most 10" in (await ann.refusal("9n;e;w"))["text"]


@pytest.mark.parametrize("talk", ["open", "safe"])
async def test_a_gesture_has_a_line_for_each_and_minds_ignores_and_mutes(castles, talk):
    hogwarts = await castles(server={"talk": talk})
    ann, bob, cy = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd")]
    assert await ann.ask("smile at bo") == "* You smile at Bob."
    assert "* Ann smiles at you." in bob.news() and "* Ann smiles at Bob." in cy.news()
    await bob.send("ignore ann")
    await cy.send("north")
    bob.news()
    assert await ann.ask("bow bob") == "* You bow to Bob." and not bob.news()
    assert "Nobody here" in (await ann.refusal("bow cyd"))["text"]
    assert "enough of those" in await ann.ask(*["wave"] * 19)
    await hogwarts.admin("mute Bob")
    assert "muted" in (await bob.refusal("wave"))["text"]


async def test_a_character_reacts_to_a_gesture_and_a_person_can_be_looked_at(hogwarts):
    ann = await hogwarts.connect("Ann")
    assert "* You bow to Professor Snape.\nSnape regards" in await ann.ask("go potions;bow snape")
    assert "Ann is a guest. The Hat" in await ann.ask("look me")


async def test_afk_shows_its_words_to_those_who_may_hear_until_the_next_command(hogwarts):
    ann, bob, kid = [await hogwarts.register(name) for name in ("Ann", "Bob", "Kid")]
    await hogwarts.admin("safetalk Kid on")
    await ann.send("afk at tea")
    assert "afk: at tea" in await bob.ask("who")
    assert "away from the keyboard: at tea" in await bob.ask("tell ann hi")
    assert ", afk" in await kid.ask("who", "tell ann hello") and b"at tea" not in kid.output
    await bob.send("report ann rude", "ignore ann")
    assert "(afk): at tea" in await hogwarts.admin("reports show 1")
    assert "at tea" not in await bob.ask("who")
    await ann.send("look")
    assert "afk" not in await bob.ask("who")


async def test_no_habit_takes_an_answer(hogwarts):
    for typed in ("owl", "time", '"wave"', "n;e"):
        ann = await hogwarts.connect(output="pipe")
        await ann.send("play trivia pace=instant")
        await hogwarts.until_asked("answer", ann)
        assert "your answer?" in await ann.send("owl Bob a secret")
        await ann.send("no", typed)
        assert typed in [each["typed"] for each in ann.events("answered")]


async def test_a_private_word_by_any_habit_is_queried_before_it_is_an_answer(hogwarts):
    ann = await hogwarts.connect(output="pipe")
    await ann.send("play trivia pace=instant")
    asked = await hogwarts.until_asked("answer", ann)
    starts = ["gtell", "gt", "/team", "/reply", "r", "/owl Bob", "/page Bob", "+tell Bob", "afk"]
    lines = ["page Bob=psst", "t Bob=psst", "owl Bob=psst", "page Zed psst", "afk", "owls"]
    lines += ["sayto Bob psst", "mail Bob psst"]
    for typed in [*lines, *(f"{start} psst" for start in starts)]:
        assert "your answer? If" in await ann.send(typed), typed
        await ann.send("no")
    assert ann.decision.id == asked.id


async def test_a_program_is_refused_since_it_cannot_be_queried(hogwarts):
    ann = await hogwarts.connect()
    await ann.send("play trivia pace=instant")
    await hogwarts.until_asked("answer", ann)
    for typed in ("gtell psst", "tell Zed psst"):
        assert "begin with `answer`" in (await ann.refusal(typed))["text"]


async def test_the_operator_edits_the_habits(castles, tmp_path):
    path = (world := copy_of_the_world(tmp_path)) / "habits.toml"
    hogwarts = await castles(world=world)
    ann, operator = await hogwarts.connect(), await hogwarts.connect(operator="Minerva")
    path.write_text('same.who = ["fish"]\n[[answers]]\nto = ["fish"]\ntext = "No rod."')
    assert "twice" in (await operator.refusal("reload"))["text"]
    path.write_text('[[answers]]\nto = ["fish"]\ntext = "No rod."')
    await operator.send("reload")
    assert await ann.ask("fish") == "No rod."
