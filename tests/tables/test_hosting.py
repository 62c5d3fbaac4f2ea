"""Rematches, and who the host is."""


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


async def test_joining_the_hosts_team_does_not_make_one_the_host(people):
    ann, bob, *_ = people
    await ann.send("host trivia")
    await bob.send("join 1 team=ann")
    assert b"Bob sits down for Ann" in ann.output
    assert "for the host" in (await bob.refusal("kick ann"))["text"]
