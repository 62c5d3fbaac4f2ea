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
        *(f"line {n}." for n in range(5, 25)),
        "RUDE",
        "stop it",
    ]


async def test_a_report_keeps_a_tell_through_chatter_and_a_guests_earlier_visit(hogwarts):
    kid = await hogwarts.connect("Kid")
    await kid.send("set tells all")
    await (await hogwarts.connect("Rude", address="192.0.2.8")).send("say A NAMESAKE", "quit")
    await (await hogwarts.connect("Rude", address="192.0.2.9")).send("tell kid NASTY", "quit")
    await (await hogwarts.connect("Rude", address="192.0.2.9")).send("say hello")
    await kid.send("report rude unkind")
    shown = await hogwarts.admin("reports show 1")
    assert "NASTY" in shown and "NAMESAKE" not in shown
    await (await hogwarts.connect("Evil")).send("tell kid WORSE", *["say ."] * 20)
    await kid.send("report evil unkind")
    assert "WORSE" in await hogwarts.admin("reports show 2")


async def test_nobody_can_flood_an_operator_or_capture_their_reply(hogwarts, people):
    ann, bob, cy, _ = people
    operator = await hogwarts.connect(operator="Minerva")
    await operator.send("warn bob stop", "mute bob 1h")
    await ann.send("tell minerva help")
    await bob.send(*["reply spam"] * 5)
    assert operator.news().count("you: spam") == 3
    assert "Ann and Bob have written" in (await operator.refusal("reply SECRET"))["text"]
    await operator.send("tell ann go on")
    await operator.refusal("reply SECRET")
    await ann.send("reply he was rude")
    await operator.send("reply SECRET", "reply and more", "tell bob well?")
    assert b"SECRET" not in bob.output and b"and more" in ann.output
    await bob.send("reply sorry")
    await cy.send(*["tell minerva spam"] * 12)
    news = operator.news()
    assert ("sorry" in news, news.count("you: spam")) == (True, 10)


async def test_nothing_like_the_staffs_mark_passes_in_talk_or_an_answer(hogwarts, people):
    ann, bob, *_ = people
    await hogwarts.table(ann, bob, game="trivia")
    await hogwarts.until_asked("answer", ann, bob)
    inside = ("a", "\ufe0fa", "\u3164a", "\u2022a", "\u0430", "\u237a")
    for mark in (*(f"[st{each}ff]" for each in inside), "\u27e6STAFF\u27e7", "[5taff Ann]"):
        for verb in ("say", "answer"):
            assert "Only the staff" in (await ann.refusal(f"{verb} {mark} Minerva: hi"))["text"]
    await ann.send("say the staff [are stiff] at the [caf\u00e9]")
    assert "are stiff" in bob.news()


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
