"""Private tables, tables closed to spectators, and kicking."""

import re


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
