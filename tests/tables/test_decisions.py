"""Only the right player answers a decision, and only with a line that was meant for it."""

from tests.support.client import first_label


async def test_spectators_and_players_out_of_turn_are_refused(hogwarts, pair):
    await hogwarts.until_asked("move", *pair)
    watchers = [await hogwarts.connect(), await hogwarts.connect(only_watches=True)]
    records = hogwarts.records()
    for watcher in watchers:
        await watcher.send("watch ann")
        await watcher.refusal("hand")
    for client in (pair[1], *watchers):
        legal = pair[0].objects("decision")[-1]["options"][0]
        for typed in (legal, "2", "auto", "draw", "yes", "start", "addbot", "join 1"):
            await client.refusal(typed)
    for typed in ("say hi", "tell ann hi", "name Eve", "play mystery", "go library", "resume x"):
        assert "not act or talk" in (await watchers[1].refusal(typed))["text"]
    assert hogwarts.records() == records


async def test_a_second_connection_gets_the_public_view_only(hogwarts, pair):
    ann, bob = pair
    await hogwarts.until_asked("show", ann, bob)
    await ann.auto()
    again = await hogwarts.connect()
    await again.send("watch ann")
    assert [event["seq"] for event in again.events()] == list(range(1, len(again.events()) + 1))
    assert not again.events("card_received", "card_shown", "card_seen", "cards_hidden")
    for client in (ann, again):
        told = await client.send("replay 1")
        assert "shows a card" in told
        assert not any(secret in told for secret in ("It is ", " gets ", "Hidden", "seed was"))
    await hogwarts.finish(ann, bob)
    assert "Hidden under the trapdoor" in await again.send("replay 1")


async def test_a_number_typed_ahead_is_not_taken_for_the_next_decision(hogwarts):
    ann, bob = await hogwarts.connect("Ann", "pipe"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, bots=2)
    await hogwarts.play_until(
        [ann, bob], lambda: first_label(ann) in ("Potions", "Defense", "Herbology", "Flying")
    )
    records = len(hogwarts.records())
    await ann.press("1\n1\n")
    assert ann.objects("error")[-1]["reason"] == "stale"
    assert len(hogwarts.records()) == records + 1


async def test_a_command_typed_ahead_is_not_taken_for_another_kind(hogwarts, pair):
    ann, _ = pair
    asked = await hogwarts.until_asked("visit", *pair)
    for typed in (
        "move potions",
        "show snape",
        "pass",
        "@999 leave",
        f"@{asked.id - 1} draw",
        "@x draw",
    ):
        await ann.refusal(typed)
    await ann.send(f"@{asked.id} draw")
    assert 1 in [event["seat"] for event in ann.events("hint_drawn")]
    assert ann.objects("error")[-2]["reason"] == "stale"


async def test_after_a_timeout_they_are_told_and_the_first_bare_number_is_refused(hogwarts):
    ann = await hogwarts.connect()
    await hogwarts.table(ann, bots=1)
    asked = await hogwarts.until_asked("move", ann)
    assert asked.seconds == 120
    await hogwarts.clock.advance(119.9)
    assert ann.decision is asked
    await hogwarts.clock.advance(0.1)
    assert ann.objects("decision_closed") == [{"type": "decision_closed", "id": asked.id}]
    assert "Your time ran out" in ann.news()
    assert ann.decision.id > asked.id
    assert (await ann.refusal("1"))["reason"] == "stale"
    assert '"event"' in await ann.send("1")


async def test_a_yes_does_not_outlive_its_decision(hogwarts):
    ann = await hogwarts.connect(output="pipe")
    await hogwarts.table(ann, bots=1)
    await hogwarts.until_asked("move", ann)
    assert "Type `yes` or `no`" in await ann.send("move trapdoor")
    await hogwarts.clock.advance(120)
    assert "has closed" in await ann.send("yes")
