"""Teams, and adjusting a table before it starts."""

import re

import pytest

LARGEST_TEAM = 6


@pytest.fixture
async def people(hogwarts):
    return [await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy")]


@pytest.fixture
async def owls(people):
    """Ann and Bob are the Owls, and play Cy."""
    ann, bob, cy = people
    await ann.send("host trivia pace=instant team=Owls")
    await bob.send("join 1 team=owls")
    await cy.send("join 1")
    await ann.send("start")
    return people


async def seating(hogwarts):
    return re.search(r", with (.*?)\. ", (await hogwarts.tables())[1])[1]


async def test_a_team_shares_a_hand_and_the_first_to_act_acts_for_it(hogwarts, owls):
    ann, bob, cy = owls
    await hogwarts.play_until([ann, cy], lambda: ann.events("spell_received"))
    asked = await hogwarts.until_asked("roll", ann, cy)
    assert bob.events() == ann.events() != cy.events()
    assert bob.decision.id == asked.id
    await bob.send("roll")
    assert ann.objects("decision_closed")[-1]["id"] == asked.id
    assert (await ann.refusal("1"))["reason"] == "stale"
    await hogwarts.play_until(owls, lambda: cy.objects("game_over"))
    assert hogwarts.games("players") == [["Owls", "Cy"]]


async def test_team_talk_reaches_the_team_alone(hogwarts, owls):
    ann, bob, cy = owls
    watcher = await hogwarts.connect(only_watches=True)
    await watcher.send("watch 1")
    await ann.send("team psst", "say aloud")
    heard = [
        [word in each.output for word in (b"psst", b"Ann says: aloud")]
        for each in (bob, cy, watcher)
    ]
    assert heard == [[True, True], [False, True], [False, True]]
    assert "no team" in (await cy.refusal("team hello"))["text"]


async def test_a_bot_stands_in_only_when_the_whole_team_has_gone(hogwarts, owls):
    ann, bob, cy = owls
    await ann.send("leave")
    await hogwarts.clock.advance(30)
    assert b"stands in" not in cy.output
    await bob.send("leave")
    assert "A bot stands in for Owls." in cy.news()
    assert await hogwarts.finish(cy)


async def test_each_member_resumes_with_their_own_code_after_a_restart(hogwarts, owls):
    await hogwarts.restart()
    back = [await hogwarts.resume(each) for each in owls]
    assert [(await each.name(), each.status) for each in back] == [
        (n, None) for n in ("Ann", "Bob", "Cy")
    ]
    assert await seating(hogwarts) == "Owls (Ann and Bob) and Cy"


async def test_people_regroup_before_the_start(hogwarts, people):
    ann, bob, cy = people
    await ann.send("host mystery", "addbot")
    await bob.send("join 1 team=ann")
    await cy.send("join 1", "join team=Oak")
    assert await seating(hogwarts) == "Ann (Ann and Bob), Ash (normal bot) and Oak (Cy)"
    await bob.send("join 1 team=oak")
    await cy.send("leave")
    seats = await seating(hogwarts)
    assert seats == "Ann (Ann), Ash (normal bot) and Oak (Bob)"
    await cy.send("name Oak")
    for client, typed in (
        (cy, "join 1"),
        (cy, "join 1 team=a"),
        (cy, "host trivia team="),
        (ann, "name oak"),
    ):
        await client.refusal(typed)
    assert (await seating(hogwarts), list(await hogwarts.tables())) == (seats, [1])


async def test_a_team_has_a_limit(hogwarts):
    first, *others, last = [await hogwarts.connect() for _ in range(LARGEST_TEAM + 1)]
    await first.send("host trivia team=Owls")
    for other in others:
        await other.send("join 1 team=Owls")
    assert "at most 6" in (await last.refusal("join 1 team=Owls"))["text"]


async def test_the_host_adjusts_the_table_and_single_seats(hogwarts, people):
    ann, bob, _ = people
    await ann.send("host trivia charms=7,8", "addbot", "addbot")
    await bob.send("join 1")
    assert "for the host" in (await bob.refusal("adjust bob charms=1"))["text"]
    await ann.send("adjust bob charms=10", "adjust final=no pace=slow")
    assert "more than 9 charms" in (await ann.refusal("start"))["text"]
    await ann.send("handicap bob charms=3", "start")
    (terms,) = bob.events("terms_agreed")
    assert (terms["targets"], terms["final"]) == ([7, 8, 8, 3], False)
    await hogwarts.restart()
    assert "slow pace" in (await hogwarts.tables())[1]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("play trivia charms=0", "1 to 10"),
        ("play trivia charms=10", "more than 9"),
        ("play trivia final=on,off", "one value"),
        ("play trivia pack=none", "no pack"),
        ("play mystery charms=3", "No option"),
        ("set birthday 1/2", "month"),
        ("set birthday 30 february", "day and a month"),
    ],
)
async def test_a_bad_option_is_refused_and_opens_no_table(hogwarts, people, typed, cause):
    assert cause in (await people[0].refusal(typed))["text"]
    assert not await hogwarts.tables()


@pytest.mark.parametrize("typed", ["31 july", "July 31st", "31/7", "07-31", "the 31st of Jul"])
async def test_a_birthday_is_kept_and_never_shown(hogwarts, typed):
    ann = await hogwarts.register("Ann")
    assert "31" not in await ann.send(f"set birthday {typed}", "set")
    assert (await ann.answers("export"))[0]["data"]["settings"]["set"]["birthday"] == [7, 31]
    await ann.send("play trivia bots=1")
    assert hogwarts.opening()["terms"]["birthdays"] == [0, None]
