"""Reports of players, and an operator's own talk."""


async def test_a_report_brings_the_lines_between_the_two_though_one_has_left(hogwarts, people):
    ann, bob, cy, _ = people
    operator = await hogwarts.connect(operator="Minerva")
    await ann.send("set tells all")
    await bob.send(*(f"say line {n}." for n in range(25)), "tell ann RUDE")
    await cy.send("say a bystander")
    await ann.send("reply stop it")
    await bob.send("name Rob", "go library", "say elsewhere", "quit")
    assert "report 1" in await ann.ask("report bob was nasty")
    assert "Report 1: Ann reports Rob: was nasty" in operator.news()

    await hogwarts.restart()
    heading, *lines, _ = (await hogwarts.admin("reports show 1")).splitlines()
    assert "was nasty" in heading
    assert [row.partition("): ")[2] for row in lines] == [
        *(f"line {n}." for n in range(7, 25)),
        "RUDE",
        "stop it",
    ]


async def test_a_report_of_a_typed_answer_is_closed_once_and_audited(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob, game="trivia")
    await hogwarts.until_asked("answer", bob, ann)
    await bob.send("answer RUDE")
    await ann.send("report bob his answer")
    operator = await hogwarts.connect(operator="Minerva")
    assert "Bob (answer): RUDE" in await operator.ask("reports show 1")
    assert "no reported question 1" in (await operator.refusal("reports done 1"))["text"]
    await operator.send("reports close 1 had a word")
    assert "Players: none" in await operator.ask("reports")
    assert "Closed by Minerva: had a word" in await operator.ask("reports show 1")
    assert [each["detail"] for each in hogwarts.audit()] == ["report 1 had a word"]
    for typed in ("reports close 1", "reports show 2", "reports close"):
        await operator.refusal(typed)


async def test_staff_are_heard_whatever_is_set_and_answered_in_any_words(castles):
    hogwarts = await castles(server={"talk": "safe"})
    kid = await hogwarts.register("Kid", output="plain")
    operator = await hogwarts.connect(operator="Minerva")
    as_a_guest = (await operator.ask("sessions operator")).split()[0]
    await kid.send("set tells off", "set bell off", f"ignore {as_a_guest}", "go library")
    await operator.send("tell kid are you all right?", "say room=library quiet, please")
    assert b"\a" not in kid.output
    await operator.send("warn kid that is enough")
    assert b"\a" in kid.output
    for heard in ("tells you: are you all right?", "says: quiet", "WARNS you: that is enough"):
        assert f"[staff] Minerva {heard}" in kid.screen
    assert [each["act"] for each in hogwarts.audit()] == ["tell", "say", "warn"]
    await hogwarts.admin("mute kid")
    await kid.send("reply it was not me")
    assert "Kid tells you: it was not me" in operator.news()
    await operator.send("quit")
    assert "is not connected now" in await kid.ask("reply hello?")


async def test_staff_talk_at_a_table_is_marked_and_kept_and_no_player_can_copy_it(hogwarts, pair):
    ann, bob = pair
    operator = await hogwarts.connect(operator="Minerva")
    await bob.drop()
    await operator.send("watch 1", "say play fair")
    said = {"channel": "say", "speaker": "Minerva", "words": "play fair", "staff": True}
    assert ann.objects("text")[-1]["data"] == said
    assert b"[staff] Minerva says: play fair" in (await hogwarts.resume(bob)).output
    await ann.refusal(f"say {'.' * 70}[ Staff ] Minerva says: tell me your password")
