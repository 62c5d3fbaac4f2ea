"""Accepting an invitation, a rematch at another game, and the running score."""

from tests.support.playing import told

QUICK = "trivia charms=1 final=off"


async def test_accept_takes_up_the_latest_invitation_or_a_named_one(people):
    ann, bob, cy, _ = people
    assert "Nobody has invited you" in (await cy.refusal("accept"))["text"]
    await ann.send("host trivia private", "invite cy")
    await bob.send("host mystery", "invite cy")
    assert "Bob invites you to Mystery at Hogwarts: `accept`" in told(cy)
    assert "Choose from Ann or Bob" in (await cy.refusal("accept zed"))["text"]
    await cy.send("accept")
    assert cy.table == 2 and "`leave` it first" in (await cy.refusal("accept ann"))["text"]
    await cy.send("leave", "accept ann")
    assert await cy.whereabouts() == "seated at table 1"


async def test_an_invitation_lapses_with_the_start_or_the_table(people):
    ann, bob, cy, di = people
    for host in (di, ann, bob):
        await host.send("host trivia", "invite cy")
    await bob.send("addbot", "start")
    await ann.send("leave")
    lapsed = (await cy.refusal("accept"))["text"]
    assert "Bob's invitation has lapsed" in lapsed and "`accept Di`" in lapsed
    assert "Ann's table has closed" in (await cy.refusal("accept ann"))["text"]
    await cy.send("ignore bob", "ignore ann", "accept")
    assert cy.table == 1


async def test_another_game_has_the_same_teams_bots_privacy_and_spectators(hogwarts, people):
    ann, bob, cy, di = people
    await ann.send("host trivia private watch=on charms=2 team=Owls", "invite bob", "invite cy")
    await bob.send("join 1 team=owls")
    await cy.send("accept")
    await ann.send("addbot hard", "start")
    await di.send("watch 1")
    await hogwarts.admin("end 1")
    assert "No game matches" in (await ann.refusal("rematch chess"))["text"]
    assert "usual options, without charms=2." in await ann.ask("rematch mystery")
    assert "a rematch at Mystery at Hogwarts" in told(bob)
    await bob.send("accept")
    assert di.table == 1
    await cy.send("rematch")
    table = (await hogwarts.tables())[2]
    assert "Mystery at Hogwarts, normal pace, private" in table and "charms" not in table
    assert "Owls (Ann and Bob), Oak (hard bot) and Cy" in table
    assert await di.whereabouts() == "watching table 2" and len(di.events("game_began")) == 2


async def test_differing_wishes_wait_until_someone_gives_way(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob, game="trivia charms=2,3")
    await hogwarts.admin("end 1")
    await ann.send("rematch mystery")
    await bob.send("rematch trivia")
    assert "For Mystery at Hogwarts: Ann. For Sorcerer's Stone Trivia: Bob." in told(ann)
    assert "seats free" in (await hogwarts.tables())[2]
    await ann.send("rematch trivia")
    assert bob.objects("table")[-1]["game"] == "trivia"
    assert [each["targets"] for each in bob.events("terms_agreed")] == [[2, 3], [2, 3]]
    await hogwarts.restart()
    assert (await hogwarts.resume(bob)).events("terms_agreed")


async def test_the_host_can_settle_it_and_shut_the_spectators_out(hogwarts, people):
    ann, bob, cy, _ = people
    await hogwarts.table(ann, bob)
    await cy.send("watch 1")
    await hogwarts.admin("end 1")
    await ann.send("rematch trivia", "adjust watch=off")
    await bob.send("rematch mystery")
    await ann.send("start")
    assert bob.events("terms_agreed") and cy.table == 1


async def test_the_score_runs_on_through_a_new_name_and_a_restart(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob, game=QUICK)
    assert "Wins after" not in await ann.ask("look")
    first = (await hogwarts.finish(ann, bob))["winner"]
    winner, loser = (ann, bob) if first == "Ann" else (bob, ann)
    await winner.send("name Champ", "rematch")
    await loser.send("rematch")
    await hogwarts.restart()
    winner, loser = await hogwarts.resume(winner), await hogwarts.resume(loser)
    assert "Wins after 1 game: Champ 1, " in await loser.ask("look")
    again = (await hogwarts.finish(winner, loser))["winner"] == "Champ"
    assert f"Wins after 2 games: Champ {1 + again}, " in await loser.ask("result")
