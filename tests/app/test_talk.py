"""Who hears what is said, and that it reaches them only as text."""

import re

import pytest

NAMES = ("Ann", "Bob", "Cy", "Di")


def hearers(people, words):
    named = zip(NAMES, people, strict=True)
    return [name for name, client in named if words.encode() in client.output]


async def test_each_kind_of_talk_reaches_those_that_it_should(hogwarts, people):
    ann, bob, cy, di = people
    await cy.send("go library", "set tells all")
    await di.send("set chat off")
    await ann.send("emote waves", "chat anyone?", "tell cy psst")
    await cy.send("reply what")
    assert hearers(people, "* Ann waves") == ["Ann", "Bob", "Di"]
    assert hearers(people, "[chat] Ann: anyone?") == ["Ann", "Bob", "Cy"]
    assert hearers(people, "Cy tells you: what") == ["Ann"]
    await bob.refusal("reply hello")
    await di.refusal("chat hello")


async def test_the_ignored_are_not_heard_under_any_name_and_are_not_told(people):
    ann, bob, *_ = people
    await ann.send("ignore bob", "set tells all")
    await bob.send(
        "name Rob", "say zap", "emote zap", "chat zap", "tell ann zap", "host trivia", "invite ann"
    )
    assert (b"zap" in ann.output, b"invites" in ann.output, bob.objects("error")) == (
        False,
        False,
        [],
    )
    await ann.send("unignore bob")
    await bob.send("tell ann sorry")
    assert b"sorry" in ann.output


async def test_the_gallery_hears_the_table_and_the_table_does_not_hear_the_gallery(
    hogwarts, people
):
    ann, bob, cy, _ = people
    await hogwarts.table(ann, bots=1)
    for each in (bob, cy):
        await each.send("watch ann")
    await bob.send("say it is Snape", "emote nods", "chat Snape, I say")
    await ann.send("say hmm")
    assert hearers(people, "it is Snape") == hearers(people, "Bob nods") == ["Bob", "Cy"]
    assert hearers(people, "Snape, I say") == ["Bob", "Cy", "Di"]
    assert hearers(people, "Ann says: hmm") == ["Bob", "Cy"]


@pytest.mark.parametrize("output", ["screen", "plain", "pipe", "json"])
async def test_nobodys_text_reaches_a_terminal_as_anything_but_text(hogwarts, output):
    nasty = "a\x1b]0;x\x07\x9b2J\u202e\x85z"
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob", output=output)
    await bob.send("set bell off")
    await hogwarts.table(ann, bob, game="trivia")
    await hogwarts.until_asked("answer", ann, bob)
    await ann.send(
        *(f"{verb} {nasty}" for verb in ("say", "emote", "chat", "tell bob", "report", "answer"))
    )
    await hogwarts.clock.advance(20)
    await bob.send("replay 1")
    assert b"a]0;x2Jz" in bob.output
    assert not re.search("\x1b]|[\x07\x80-\x9f\u202e]", bob.output.decode())
