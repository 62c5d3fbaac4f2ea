"""Owls wait for an account, under the rules of a tell."""


async def ann_and_absent_bob(hogwarts, *bobs_lines):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await bob.send(*bobs_lines, "quit")
    return ann


async def test_an_owl_waits_follows_a_rename_and_is_reportable(hogwarts):
    ann = await ann_and_absent_bob(hogwarts)
    assert "`owl Bob WORDS`" in (await ann.refusal("tell bob hi"))["text"]
    await ann.send("owl bob Come; at six")
    assert "Come; at six" in await ann.send("export")
    await hogwarts.restart()
    await hogwarts.admin("accounts rename Ann Anna")
    bob = await hogwarts.login("Bob")
    assert b"1 owl waiting" in bob.output
    assert "Owl from Anna, 2027-01-15: Come; at six" in await bob.ask("owls")
    assert "No new owls" in await bob.ask("owls")
    await bob.send("report anna rude")
    assert "Anna (owl): Come; at six" in await hogwarts.admin("reports show 1")
    await (await hogwarts.login("Anna")).send("owl bob now")
    assert "Anna tells you: now" in bob.news()
    await hogwarts.admin("accounts delete Anna")
    assert "at six" not in await bob.ask("owls")


async def test_the_ignored_cannot_tell_that_they_are(hogwarts):
    ann = await ann_and_absent_bob(hogwarts, "ignore ann")
    cy = await hogwarts.register("Cyd")
    answers = [await each.ask(*["owl bob psst"] * 4) for each in (ann, cy)]
    assert answers[0] == answers[1] and "3 of your owls" in answers[0]
    assert "Ann" not in await (await hogwarts.login("Bob")).ask("owls")


async def test_stored_choices_safe_talk_and_mutes_hold(hogwarts):
    ann = await ann_and_absent_bob(hogwarts)
    await (await hogwarts.connect()).refusal("owl bob hello")
    await ann.send("owl bob psst")
    await hogwarts.admin("safetalk Bob on")
    await ann.refusal("owl bob psst")
    await ann.send("owl bob hELLO")
    bob = await hogwarts.login("Bob")
    assert "Hello!" in await bob.ask("owls", "export", "set tells off", "quit")
    assert b"psst" not in bob.output
    assert "not taking" in (await ann.refusal("owl bob hello"))["text"]
    await hogwarts.admin("mute Ann")
    assert "muted" in (await ann.refusal("owl bob hello"))["text"]


async def test_owls_are_withheld_while_their_sender_is_banned_or_muted(hogwarts):
    await (await ann_and_absent_bob(hogwarts)).send("owl bob psst")
    for effect, time, end in (("mute", "5 minutes", "2027-01-15"), ("ban", "2 days", "2027-01-17")):
        told = await hogwarts.admin(f"{effect} Ann {time} rude")
        assert f"until {end}" in told and "UTC: rude" in told
        bob = await hogwarts.login("Bob")
        await bob.send("owls", "export", "quit")
        assert b"psst" not in bob.output and b"owl waiting" not in bob.output
        await hogwarts.admin(f"un{effect} Ann")
    assert "1 owl waiting" in (await hogwarts.login("Bob")).output.decode()


async def test_reply_answers_an_owl_with_a_tell_or_another_owl(hogwarts):
    ann = await ann_and_absent_bob(hogwarts)
    await ann.send("owl bob psst")
    bob = await hogwarts.login("Bob")
    await bob.send("owls", "reply what")
    assert "Bob tells you: what" in ann.news()
    await ann.drop()
    assert "will wait 30 days for Ann: speak up" in await bob.send("reply speak up")


async def test_a_guests_owl_can_be_reported_until_it_expires(hogwarts):
    await ann_and_absent_bob(hogwarts, "set tells all")
    assert "enough of those" in await (await hogwarts.connect("Gus")).ask(*["owl bob boo"] * 11)
    await hogwarts.restart()
    await (await hogwarts.login("Bob")).send("report gus rude")
    assert "Gus (guest's owl): boo" in await hogwarts.admin("reports show 1")
    await hogwarts.restart(down=31 * 86400)
    assert "boo" not in await (await hogwarts.login("Bob")).ask("owls")
    assert not hogwarts.query("SELECT * FROM owls")


async def test_owls_are_withheld_during_a_rated_game(hogwarts):
    ann, bob, cy = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cyd")]
    await hogwarts.table(ann, bob, pace="untimed")
    await cy.send("owl ann psst")
    assert "rated" in (await ann.refusal("owl cyd hi"))["text"]
    assert "rated" in (await ann.refusal("owls"))["text"]
    await ann.send("export")
    assert b"psst" not in ann.output and b"owl waiting" not in ann.output
    await hogwarts.admin("end 1")
    assert "1 owl waiting" in await ann.ask("look") and "psst" in await ann.ask("owls")
