import pytest

from tests.support.world import MYSTERY, WORLD


async def test_the_castle_has_the_boards_rooms_and_five_more_all_on_the_map(hogwarts):
    more = {"entrance", "gryffindor", "hufflepuff", "ravenclaw", "slytherin"}
    assert WORLD.plan.rooms.keys() == MYSTERY.board.rooms.keys() | more
    ann = await hogwarts.connect(output="pipe")
    drawn = await ann.send("map")
    assert "[Entrance]" in drawn
    assert "Off the map" not in drawn
    for key, room in WORLD.plan.rooms.items():
        assert room.label in drawn
        assert room.description in await ann.send(f"go {key}")


async def test_walking_and_talking_reach_the_room_only(hogwarts):
    ann, bob, cy = [await hogwarts.connect(name, "pipe") for name in ("Ann", "Bob", "Cy")]
    assert "Here with you: Bob and Cy." in await ann.send("look")
    assert "The Great Hall" in await cy.send("west")
    assert "Cy goes to the Great Hall." in bob.news()
    assert await ann.send("say Hello, `you`") == "You say: Hello, `you`\n"
    assert (bob.news(), cy.news()) == ("Ann says: Hello, `you`\n", "")
    await cy.send("set tells all")
    await ann.send("tell c psst")
    assert (bob.news(), cy.news()) == ("", "Ann tells you: psst\n")
    assert "no way up" in await cy.send("up")
    assert "The Potions dungeon" in await cy.send("move south")
    assert "in the Potions dungeon" in await ann.send("who")


@pytest.mark.parametrize(
    "name", ["harry", "HÁRRY", "H\u0430rry", "Har\u200bry", "Ｈarry", "k7", "you", "a b", "x" * 17]
)
async def test_a_name_that_is_taken_or_could_mislead_is_refused(hogwarts, name):
    await hogwarts.connect("Harry")
    other = await hogwarts.connect("Zoë")
    await other.refusal(f"name {name}")
    assert await other.name() == "Zoë"


async def test_a_table_is_hosted_joined_filled_and_started(hogwarts):
    ann, oak = await hogwarts.connect("Ann"), await hogwarts.connect("Oak")
    await ann.send("host mystery pace=slow")
    assert "at least 2" in (await ann.refusal("start"))["text"]
    await ann.send("addbot easy")
    assert "5 seats" not in await oak.send("tables")
    assert "4 seats free: `join 1`" in await oak.send("look")
    await oak.send("join ann")
    assert "for the host, Ann" in (await oak.refusal("start"))["text"]
    await ann.send("addbot", "addbot", "addbot")
    assert "full" in (await ann.refusal("addbot"))["text"]
    await ann.send("start")
    names = ["Ann", "Ash", "Oak", "Yew", "Elm", "Holly"]
    assert oak.objects("lineup") == [{"type": "lineup", "names": names, "seat": 3, "programs": []}]
    for typed in ("play mystery", "name Bo", "north", "watch 1"):
        await oak.refusal(typed)


async def test_the_next_person_hosts_when_the_host_goes_and_an_empty_table_closes(hogwarts):
    ann, bob, cy = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy")]
    await ann.send("host mystery")
    await bob.send("join")
    await cy.send("watch")
    await ann.drop()
    assert "sits down" in await bob.send("addbot")
    await bob.send("leave")
    assert "Table 1 has closed" in cy.news()
    assert (await hogwarts.tables(), hogwarts.games()) == ({}, [])


async def test_table_talk_reaches_its_spectators_but_theirs_does_not_come_back(hogwarts):
    ann, fan, passer = [await hogwarts.connect(name) for name in ("Ann", "Fan", "Passer")]
    await ann.send("play mystery")
    await fan.send("watch 1")
    await ann.send("say from the table")
    await fan.send("say from the gallery")
    assert b"from the table" in fan.output
    assert b"from the table" not in passer.output
    assert b"from the gallery" not in ann.output


async def test_a_seat_that_was_left_can_be_resumed(hogwarts):
    ann = await hogwarts.connect()
    await ann.send("play mystery")
    resume = f"resume {ann.resume}"
    assert resume in await ann.send("leave")
    assert "You are back" in await ann.send(resume)
    await hogwarts.restart()  # had she still left, a spectator would see a bot play for her
    watcher = await hogwarts.connect(only_watches=True)
    await watcher.send("watch 1")
    seen = watcher.events()
    await hogwarts.clock.advance(600)
    assert watcher.events() == seen != []


async def test_at_the_limit_the_paused_game_with_least_played_makes_room(castles):
    hogwarts = await castles(tables=2)
    ann = await hogwarts.connect()
    await ann.send("play mystery pace=instant")
    for _ in range(9):
        await ann.auto()
    await ann.send("leave", "play mystery", "leave", "play mystery")
    assert hogwarts.games("status") == ["running", "abandoned", "running"]


async def test_look_in_a_game_describes_the_room_that_your_hat_is_in(hogwarts):
    ann = await hogwarts.connect(output="pipe")
    await hogwarts.table(ann, bots=1)
    await hogwarts.until_asked("visit", ann)
    seen = await ann.send("look")
    *_, place = (each["to"] for each in ann.events("hat_moved", "hat_sent") if each["seat"] == 1)
    assert WORLD.plan.rooms[place].description in seen
    assert "The Ghost is on" in seen


async def test_tables_are_limited(castles):
    hogwarts = await castles(tables=1)
    await (await hogwarts.connect()).send("host mystery")
    assert "in use" in (await (await hogwarts.connect()).refusal("play mystery"))["text"]
