"""The `data` that comes with some texts."""

from tests.support.playing import win


def data(client, topic):
    return [each["data"] for each in client.objects("text") if each.get("topic") == topic][-1]


async def test_who_gives_each_persons_room_or_table_but_no_private_table(hogwarts):
    harry = await hogwarts.register()
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await harry.send("host mystery")
    await ann.send("look", "host trivia private")
    await bob.send("watch 1", "who")
    room, found = data(ann, "room")["id"], data(bob, "who")
    assert found["count"] == 3 and found["people"][0].pop("house")
    assert found["people"] == [
        {"name": "Harry", "room": None, "table": 1, "seated": True},
        {"name": "Ann", "house": None, "room": room, "table": None, "seated": False},
        {"name": "Bob", "house": None, "room": None, "table": 1, "seated": False},
    ]


async def test_tables_gives_each_one_with_a_command_that_leads_to_it(hogwarts):
    ann, bob, cy, di = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy", "Di")]
    await di.send("tables")
    assert data(di, "tables") == {"count": 0, "tables": []}
    await hogwarts.table(ann, bots=1)
    await bob.send("host trivia charms=3 team=Owls")
    await cy.send("host trivia private")
    await di.send("tables")
    gathering, playing = data(di, "tables")["tables"]
    assert gathering["seats"] == [{"name": "Owls", "bot": None, "members": ["Bob"]}]
    assert gathering["options"] == {"charms": ["3"]}
    assert [(each["round"], each["free"]) for each in (gathering, playing)] == [(None, 5), (1, 0)]
    assert [seat["bot"] for seat in playing["seats"]] == [None, "normal"]
    for table in playing, gathering:
        await di.send(table["command"])
        assert di.table == table["id"]


async def test_an_invitation_has_the_command_that_accepts_it(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host trivia private", "invite bob")
    found = data(bob, "invitation")
    await bob.send(found.pop("command"))
    assert (found, bob.table) == ({"from": "Ann", "table": 1, "game": "trivia"}, 1)


async def test_a_result_has_the_points_and_rating_and_a_rematch_is_an_invitation(
    castles, known_world
):
    hogwarts = await castles(world=known_world)
    harry, ron = await hogwarts.register(address="a"), await hogwarts.register("Ron", address="b")
    await hogwarts.table(harry, ron, game="trivia")
    await win(hogwarts, harry, ron)
    won, lost = data(harry, "result"), data(ron, "result")
    assert (won["table"], won["game"], won["won"], lost["won"]) == (1, "trivia", True, False)
    assert won["points"] > lost["points"] and won["rating"] > lost["rating"]
    profile = await harry.ask("profile harry trivia")
    assert f"rating {won['rating']}" in profile and won["house"] in profile
    await harry.send("rematch")
    await ron.send(data(ron, "invitation")["command"])
    assert ron.table == harry.table == data(ron, "invitation")["table"] == 2
