"""Accepting an invitation, a rematch at another game, and the running score."""

from tests.support.playing import outcome, quiz_until, told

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
    (ann, bob, cy, _), di = people, await hogwarts.connect("Ed", "plain")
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
    assert "`rematch mystery`" in (await cy.refusal("rematch"))["text"]  # as it is a program
    await cy.send(cy.objects("text")[-1]["data"]["command"])
    assert [told(each).count("usual options") for each in (ann, bob, cy)] == [1, 1, 1]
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


async def test_a_bot_keeps_its_name_and_wins_and_a_stranger_inherits_none(hogwarts, people):
    ann, bob, *_ = people
    await ann.send(f"host {QUICK} pace=instant", "addbot easy", "addbot hard", "kick oak")
    await bob.send("join 1")
    await ann.send("start")
    await quiz_until(hogwarts, lambda: outcome(ann), ann, bob)
    await ann.send("rematch")
    assert "Wins after 1 game: Ash 1, Ann 0." in await ann.ask("look")
    await (await hogwarts.connect("Ash")).send("join 2")
    assert "Wins after 1 game: Oak 1, Ann 0, Ash 0." in await ann.ask("look")


async def test_an_account_brings_its_wins_from_another_connection(hogwarts):
    pair = {name: await hogwarts.register(name) for name in ("Ann", "Bob")}
    await hogwarts.table(*pair.values(), game=QUICK)
    name = (await hogwarts.finish(*pair.values()))["winner"]
    await pair.pop(name).drop()
    (loser,) = pair.values()
    await loser.send("rematch")
    await (await hogwarts.login(name)).send("join 2")
    assert f"Wins after 1 game: {name} 1, " in await loser.ask("look")


async def test_a_change_of_game_is_rated_by_the_new_games_terms(hogwarts):
    ann, bob, cy = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd")]
    await hogwarts.table(ann, bob, cy)
    await hogwarts.admin("end 1")
    await ann.send("rematch trivia")
    await bob.send("rematch mystery")
    await ann.send("rematch mystery")
    table = bob.objects("table")[-1]
    assert (table["game"], table["rated"]) == ("mystery", True)


async def test_a_passer_by_has_no_say_in_the_game(hogwarts, people):
    ann, bob, cy, _ = people
    await hogwarts.table(ann, bob)
    await hogwarts.admin("end 1")
    await ann.send("rematch trivia")
    await cy.send("join 2")
    assert "those who played" in (await cy.refusal("rematch mystery"))["text"]
    await bob.send("rematch mystery")
    await ann.send("rematch mystery")
    assert cy.events("game_began") and cy.objects("table")[-1]["game"] == "mystery"


async def test_one_who_resumes_at_a_rematch_keeps_their_say(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob)
    await hogwarts.admin("end 1")
    await ann.send("rematch trivia")
    await bob.send("rematch mystery")
    again = await hogwarts.resume(ann)
    await again.send("rematch mystery")
    assert again.events("game_began") and again.objects("table")[-1]["game"] == "mystery"


async def test_a_program_that_watches_or_one_in_a_replay_is_not_moved(hogwarts, people):
    (ann, bob, program, _), reader = people, await hogwarts.connect("Ed", "screen")
    await hogwarts.table(ann, bob)
    for each in (program, reader):
        await each.send("watch 1")
    await hogwarts.admin("end 1")
    await reader.send("replay 1")
    await ann.send("rematch")
    await bob.send("rematch")
    for each in (program, reader):
        assert each.table == 1 and "The rematch has begun: `watch 2`" in told(each)
