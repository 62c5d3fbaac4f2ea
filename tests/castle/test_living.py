"""The castle's scenery, characters, things and secrets, as a visitor finds them."""

import json
import re
from random import Random

import pytest

from hogwarts_mud.castle.lore_files import load_lore
from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.files import SetupError
from tests.support.castle import PASSWORD
from tests.support.playing import copy_of_the_world
from tests.support.world import MYSTERY, SETTINGS, TRIVIA, WORLD

ANSWERS = {q.as_read: q.answer for q in map(Question.restored, TRIVIA.materials["pack"]["entries"])}
# What follows an article in a description, but is not there to be seen.
FIGURES_OF_SPEECH = {"feeling", "question", "hand", "size", "first-year", "line", "level", "good"}
FIGURES_OF_SPEECH |= {"liveliest", "only", "north", "end", "top", "right", "better", "same", "few"}


async def test_every_noun_in_a_description_can_be_looked_at(hogwarts):
    ann, missing = await hogwarts.connect(output="pipe"), []
    for key, room in WORLD.plan.rooms.items():
        await ann.send(f"go {key}")
        for phrase in re.findall(
            r"(?i)\b(?:an?|the|every|each|her) (?=([\w' -]+))", room.description
        ):
            words = phrase.split()[:4]
            for word in () if words[0] in FIGURES_OF_SPEECH else words:
                if "nothing like that" not in await ann.send(f"look {word}"):
                    break
            else:
                missing += [] if words[0] in FIGURES_OF_SPEECH else [(key, phrase)]
    assert missing == []


async def test_looking_takes_the_usual_words(hogwarts):
    ann = await hogwarts.connect()
    for typed in ("x hourglass", "l at the four great hourglasses", "examine jewel", "read hourg"):
        assert "Rubies" in await ann.ask(typed)
    assert "History of Magic" in await ann.ask("look north")
    assert "Potions dungeon" in await ann.ask("look snape")
    assert "Black robes" in await ann.ask("go potions", "look at professor snape")
    assert "The labels" in await ann.ask("look in jar")
    assert "nothing like that" in (await ann.refusal("look dragon"))["text"]


async def test_the_faculty_greet_once_teach_and_answer_every_topic_that_they_list(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "pipe"), await hogwarts.connect("Bob", "pipe")
    for key, character in WORLD.lore.characters.items():
        await ann.send(f"go {character.rooms[0]}")
        for topic in WORLD.lore.topics_of(key):
            assert f"ask {key} about {topic}" in await ann.send(f"ask {key}")
            assert character.shrug not in await ann.send(f"ask {key} about {topic}")
    assert sum(bool(each.lesson and each.quiz) for each in WORLD.lore.characters.values()) == 8
    assert "Ah. Bob" in await bob.send("go potions")
    assert "Ah. Bob" not in await bob.send("north", "south")
    assert MYSTERY.text.rulebook.split()[-1].strip("`.") in await bob.send("ask snape mystery")
    await ann.send("go potions")
    assert "small zero" in await bob.send("ask about xyzzy")
    assert ann.news() == ""


async def test_peeves_moves_only_while_someone_is_in_the_rooms(hogwarts):
    await hogwarts.clock.advance(100)
    ann = await hogwarts.connect(output="pipe")
    assert "Peeves are here" in await ann.send("go library")
    await hogwarts.clock.advance(90)
    assert "Peeves zooms off" in ann.news()
    await ann.drop()
    await hogwarts.clock.advance(200)
    assert "Ravenclaw" in await (await hogwarts.connect()).ask("ask peeves")


async def answer_snape(client):
    asked = await client.send("ask snape for a question")
    answer = next(answer for question, answer in ANSWERS.items() if question in asked)
    return await client.send(f"answer {answer}")


async def test_a_professor_gives_an_account_five_points_a_day_for_the_cup(hogwarts):
    ann = await hogwarts.connect(output="pipe")
    await ann.send("go potions")
    assert "if you had a house" in await answer_snape(ann)
    await ann.send(f"register Ann {PASSWORD}")
    assert "The answer was" in await ann.send("ask snape for points", "blancmange")
    said = [await answer_snape(ann) for _ in range(6)]
    assert ["1 point to" in each for each in said] == [True] * 5 + [False]
    assert ": 5 points" in await ann.send("cup")
    assert "there you stay" in await ann.send("house slytherin")
    assert "enough questions" in await ann.send(*["ask snape question", "answer xyzzy"] * 4)
    await hogwarts.restart(down=86400)
    ann = await hogwarts.connect(output="pipe")
    await ann.send(f"login Ann {PASSWORD}", "go potions")
    assert "1 of today's 5" in await answer_snape(ann)
    await ann.send("get all", "look cauldron")
    await hogwarts.admin("accounts delete Ann --yes")
    assert hogwarts.query("SELECT sum(points), (SELECT count(*) FROM finds) FROM cup") == [(0, 0)]


@pytest.mark.parametrize("answer", ["West Ham", "Name tags", "2nd"])
async def test_what_reads_as_an_answer_comes_before_a_command(hogwarts, monkeypatch, answer):
    question = Question("Which?", answer)
    monkeypatch.setattr(type(TRIVIA), "some_questions", lambda *_: [question])
    ann, ask = await hogwarts.connect(output="pipe"), "ask snape for a question"
    assert "If that was your answer" in await ann.send("go potions", ask, "get dragon")
    assert "Correct" in await ann.send(answer)
    assert "not a command" in await ann.send(ask, "north", "south", "blancmange")
    await ann.send(ask)
    await hogwarts.clock.advance(181)
    assert "not a command" in await ann.send("blancmange")


@pytest.mark.parametrize(
    ("guess", "is_judged"), [("i think {}", True), ("look {}", False), ("{}n", True)]
)
async def test_whether_a_line_is_judged_does_not_depend_on_its_being_right(
    hogwarts, monkeypatch, guess, is_judged
):
    monkeypatch.setattr(type(TRIVIA), "some_questions", lambda *_: [Question("Which?", "7")])
    ann = await hogwarts.connect(output="pipe")
    for number in (6, 7):
        await ann.send("go potions", "ask snape for a question")
        said = await ann.send(guess.format(number))
        assert ("Correct" in said or "The answer was" in said) == is_judged


async def test_a_professor_offers_choices_and_puts_a_question_once(hogwarts, monkeypatch):
    drawn = TRIVIA.some_questions(Random(1), 1000)
    drawn = [each for each in drawn if each.category == drawn[0].category and each.wrong][:2]
    monkeypatch.setattr(type(TRIVIA), "some_questions", lambda *_: drawn)
    ann = await hogwarts.register("Ann")
    await ann.send("go potions")
    assert ann.objects("text")[-1]["data"]["characters"][0]["id"] == "snape"
    for question, is_right in zip(drawn, (True, False), strict=True):
        assert question.question in await ann.ask("ask snape for a question")
        options = ann.objects("text")[-1]["data"]["options"]
        chosen = next(o for o in options if (o["label"] == question.answer) == is_right)
        assert ("1 point to" in await ann.ask(chosen["command"][-1])) == is_right
    met = {each for (each,) in hogwarts.query("SELECT question_id FROM met")}
    assert len(met) == 2 and met < set(TRIVIA.question_ids)


async def test_a_riddle_can_be_answered_through_ask(hogwarts):
    ann = await hogwarts.connect()
    assert "earned a badge" in await ann.ask("go ravenclaw", "ask knocker hourglass")


SOLUTIONS = [
    ("go potions", "look in the cauldron", "read scrap", "go history", "'Marmalade!"),
    ("go herbology", "look under pots", "go gryffindor", "give Trevor to Neville"),
    ("go hufflepuff", "ask friar about kitchens", "tickle the pear"),
    ("go ravenclaw", "ask about riddle", "say an hourglass"),
    ("go flying", "take flute", "go trapdoor", "play flute", "open trapdoor"),
    ("go slytherin", "get chain", "go library", "rattle chain at peeves"),
]


async def test_a_guest_solves_every_secret_under_safe_talk_and_keeps_all_by_registering(castles):
    hogwarts = await castles(server={"talk": "safe"})
    ann, bob = await hogwarts.connect(), await hogwarts.connect(output="pipe")
    assert "paw is on it" in await ann.ask("go trapdoor", "open trapdoor")
    await bob.send("go history")
    for count, lines in enumerate(SOLUTIONS, 1):
        assert f"That is {count} of the 6" in await ann.ask(*lines)
    assert "every secret" in ann.output.decode()
    assert "armalade" not in bob.news()
    assert "get flute" in await bob.send("go flying")
    assert (await bob.send("badges")).count("Not yet") == 6
    await ann.send(f"register Ann {PASSWORD}", "drop chain")
    await hogwarts.restart()
    ann = await hogwarts.login("Ann")
    carried = await ann.ask("i")
    assert ("flute" in carried, "chain" in carried, "toad" in carried) == (True, False, False)
    assert "Past Fluffy" in await ann.ask("profile")
    await ann.send("export")
    assert '"flute"' in json.dumps(ann.objects("export"))
    assert "harp slaps" in await ann.ask("go trapdoor", "play harp")
    await ann.send("play mystery")
    assert ann.table


async def test_the_answer_to_a_secret_is_offered_only_after_its_clues_and_a_hint(hogwarts):
    ann = await hogwarts.connect()
    await ann.send("go library", "take book", "go ravenclaw")
    assert "say hourglass" not in await ann.ask("ask knocker about riddle")
    assert "correcting" in await ann.ask("look books")
    assert "say hourglass" not in await ann.ask("read book")
    assert "say hourglass" not in await ann.ask("say river", "badges", "look")
    assert "go ravenclaw" in await ann.ask("west", "hint")
    assert "say hourglass" not in await ann.ask("east")
    assert "say hourglass" in await ann.ask("hint")
    assert "say hourglass" not in await ann.ask("say hourglass", "look")


@pytest.mark.parametrize(
    "answer", ["hourglass", "say is it an hourglass?", "tell knocker egg timer"]
)
async def test_the_knocker_hears_wrong_guesses_and_any_form_of_the_answer(hogwarts, answer):
    ann = await hogwarts.connect(output="pipe")
    assert "not to my riddle" not in await ann.send("go ravenclaw", "say nice room")
    assert "I have a waist" in await ann.send("knock")
    for guess in ("clock", "say a clock", "answer clock"):
        assert "not to my riddle" in await ann.send(guess)
    assert "Wit Enough" in await ann.send(answer)
    assert "harder one" in await ann.send("ask knocker")


async def test_the_castle_answers_to_what_each_person_has_done(hogwarts):
    ann, bob = [await hogwarts.connect(name, "pipe") for name in ("Ann", "Bob")]
    for typed, expected in [
        ("go great-hall;talk to students", "all explain"),
        ("say hello violet", "Closer, dear"),
        ("tell violet gossip", "lost his toad"),
        ("violet, hello", "Closer, dear"),
        (f"register Ann {PASSWORD}", "Ann"),
        ("wear hat", "I have done you"),
        ("go history;ask lady;say pig snout", "not the password"),
        ("go herbology;look pots;look toad", "next escape"),
        ("show toad to sprout", "There he is"),
        ("go gryffindor", "pocket just croaked"),
        ("show toad to neville;look neville", "firm grip"),
        ("go herbology;look pots", "to let"),
        ("go flying;get flute;go trapdoor;play flute;look", "asleep on his back"),
        ("open trapdoor;open trapdoor", "Nothing else comes up"),
        ("d", "long way down"),
        ("go office;use key", "No Trouble"),
    ]:
        assert expected in await ann.send(*typed.split(";")), typed
    assert "Under one enormous paw" in await bob.send("go trapdoor")


async def test_a_present_minds_ignore_and_its_limit(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "pipe"), await hogwarts.connect("Bob", "pipe")
    await bob.send("go flying")
    await ann.send("go flying", "get flute", "give flute to bob")
    assert "Ann gives you a wooden flute." in bob.news()
    assert "You give" in await ann.send("get flute", "give bo flute")  # or it shows an ignore
    assert "back to the Flying lawn" in await bob.send("drop flute", "ignore ann")
    assert "You give" in await ann.send("get flute", "give flute to bob")
    assert bob.news() == ""
    assert "nothing" in await bob.send("inventory")
    assert "enough presents" in await ann.send(*["get flute", "give flute to bob"] * 2)
    await bob.send("set tells off")
    assert "not taking presents" in await ann.send("give flute to bob")


def add_the_guides_examples(world):
    guide = (SETTINGS.server.world_folder.parent / "docs" / "building.md").read_text()
    for name, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", guide, re.S):
        (world / name).write_text((world / name).read_text() + text)


async def test_the_guides_examples_work_after_a_reload_and_can_be_taken_away(castles, tmp_path):
    world = copy_of_the_world(tmp_path)
    hogwarts = await castles(world=world)
    ann = await hogwarts.register("Ann")
    add_the_guides_examples(world)
    await hogwarts.admin("reload")
    assert "snakes" in await ann.ask("go slytherin", "look carpet")
    assert "ribbon" in await ann.ask("go gryffindor", "ask sir nicholas about his neck")
    assert "give ribbon to nick" in await ann.ask("go library", "get all", "go gryffindor", "hint")
    assert "Head Keeper" in await ann.ask("give ribbon to nick")
    for name in ("characters", "things", "secrets"):
        (world / f"{name}.toml").unlink()
    await hogwarts.admin("reload")
    assert "nothing" in await ann.ask("i")
    assert "Badges" not in await ann.ask("profile")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (
            "characters",
            '["potions"]',
            '["attic"]',
            "characters.snape.rooms: there is no room attic",
        ),
        ("things", 'room = "flying"', "", "things.flute: it needs a room"),
        ("secrets", '["lullaby"]', '["lulaby"]', "there is no thing or action lulaby"),
        ("secrets", '["lullaby"]', '["key"]', "secrets.trapdoor: it cannot be reached"),
        ("secrets", '"tickle pear"', '"tickle plum"', "secrets.kitchens.offer"),
    ],
)
def test_a_mistake_in_the_files_is_named(tmp_path, name, old, new, cause):
    path = copy_of_the_world(tmp_path) / f"{name}.toml"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(SetupError, match=re.escape(cause)):
        load_lore(path.parent, WORLD.plan)


async def test_whatever_is_tried_with_something_here_is_answered_about_that(hogwarts):
    ann = await hogwarts.connect(output="pipe")
    for typed, expected in [
        ("polish the armour", "three aces"),
        ("touch hourglasses", "Rubies"),
        ("ask notices about toads", "no answer comes"),
        ("enter staircase", "Fridays"),
        ("lok armour", "Did you mean `look`?"),
        ("polish dragon", "not a command"),
        ("sya nice armour", "not a command"),
        ("has anyone seen my armour", "`say` talks"),
        ("go back", "`exits`"),
        ("go flying;say up", "leaps into your hand"),
        ("enter brooms", "no further than looking"),
        ("say please", "You say: please"),
        ("ask hooch about snape", "Professor Snape is in the Potions dungeon"),
        ("ask hooch about whistle", "Hogsmeade"),
        ("go office;ask filch about peeves", "Mr. Filch\n"),
        ("ask peeves about filch", "Peeves is in the Library"),
        ("go hufflepuff;tickle pear;go office;give eclair to norris", "left holding it"),
        ("give eclair to filch", "Flying lawn"),
        ("i", "carrying nothing"),
    ]:
        assert expected in (await ann.send(*typed.split(";"))).replace("\r", ""), typed


async def test_a_program_gets_an_error_for_a_line_that_only_names_something_here(hogwarts):
    ann, _ = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    for typed in ("polish armour", "go armour", "go bob", "go snape"):
        assert await ann.refusal(typed)


async def test_peeves_waits_for_one_who_is_told_where_he_is(hogwarts):
    ann = await hogwarts.connect()
    await hogwarts.clock.advance(85)
    assert "go library" in await ann.ask("ask peeves")
    await hogwarts.clock.advance(60)
    assert "Peeves are here" in await ann.ask("go library")
