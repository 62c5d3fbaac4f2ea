from random import Random

import pytest

from hogwarts_mud.commands.dispatch import completions
from hogwarts_mud.commands.manual import _TOPICS, GROUPS
from tests.support.world import MYSTERY, TRIVIA

VERBS = [c.name for group in GROUPS for c in group.commands] + [v.name for v in MYSTERY.verbs]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("lok", "Did you mean `look`?"),
        ("rm -rf /", '"rm" is not a command'),
        ("play", "Type `play mystery`"),
        ("play chess", "Choose from mystery"),
        ("play mystery bots=9", "from 1 to 5"),
        ("play mystery bots=0", "from 1 to 5"),
        ("play mystery level=wise", "Choose from easy, normal or hard"),
        ("play mystery speed=fast", "Choose from pace, bots, level"),
        ("play mystery fast", "pace=fast"),
        ("join 7", "No table"),
        ("replay 7", "No game has been played"),
        ("draw", "not in a game"),
        ("go common room", "could be the Gryffindor common room"),
        ("set output loud", "Choose from screen, plain or json"),
    ],
)
async def test_a_bad_command_gets_a_helpful_refusal(hogwarts, typed, text):
    client = await hogwarts.connect()
    assert text in (await client.refusal(typed))["text"]
    assert list(hogwarts.castle.tables) == []


async def test_play_takes_its_options(hogwarts):
    client = await hogwarts.connect()
    await client.send("PLAY Mystery at Hogwarts bots = 5 level=e pace=slow")
    (table,) = hogwarts.castle.tables
    assert (table.pace, [chair.bot for chair in table.chairs]) == ("slow", [None, *["easy"] * 5])


async def test_help_covers_every_command(hogwarts):
    client = await hogwarts.connect(output="pipe")
    lists = await client.send("help", "play mystery", "help")
    for verb in VERBS:
        assert f"`{verb}" in lists
        assert (await client.send(f"help {verb}")).startswith(f"`{verb}")
    assert "Pointing the finger" in await client.send("rules")


async def test_every_topic_that_help_names_has_its_own_page(hogwarts):
    client = await hogwarts.connect(output="pipe")
    for topic, text in _TOPICS.items():
        assert text.strip().splitlines()[-1] in await client.send(f"help {topic}")


async def test_completion_follows_where_you_are(hogwarts):
    client = await hogwarts.connect()

    def complete(typed):
        return completions(hogwarts.castle, client.person, typed)

    assert complete("pl") == ["play"]
    assert complete("play m") == ["mystery"]
    assert complete("go lib") == ["library"]
    assert complete("play mystery pace=i") == ["pace=instant"]
    assert complete("dr") == []
    await hogwarts.table(client, bots=1)
    await hogwarts.until_asked("visit", client)
    assert (complete("dr"), complete("pl"), complete("mo")) == (["draw"], [], [])
    assert complete("hunch draco LE") == ["leviosa"]


@pytest.mark.parametrize("game", ["mystery", "trivia"])
@pytest.mark.parametrize("seed", range(3))
async def test_no_run_of_commands_and_accidents_causes_a_fault(castles, caplog, seed, game):
    hogwarts, random = await castles(seed=seed), Random(seed)
    words = [game, f"{game} pace=instant", "1", "2", "ann", "potions", "trapdoor", "k7", "", ""]
    words += ["snape draco leviosa ron", "output plain", "output screen", "output json", "é`\x1b"]
    words += ["²", "team=Owls", "team=oak", "oak charms=2", "final=off", "birthday 31 july", "yes"]
    verbs = [
        *VERBS,
        *(verb.name for verb in TRIVIA.verbs),
        *["auto", "1", "2", "start", "addbot", "join", "watch"] * 4,
        "@1",
        "n",
    ]
    clients = []
    for _ in range(700):
        clients = [client for client in clients if client.status is None]
        if len(clients) < 4:
            output = random.choice(["json", "pipe", "plain", "screen"])
            clients.append(
                await hogwarts.connect(output=output, only_watches=random.random() < 0.1)
            )
        client, other = random.choice(clients), random.choice(clients)
        verb = random.choice(verbs)
        table = hogwarts.castle.table_of(other.person)
        code = table.present[other.person.id].resume_code if table else ""
        rest = code if verb == "resume" else random.choice([*words, "", "", "", ""])
        if random.random() < 0.05:
            verb, rest = random.choice(["play", "host"]), random.choice(words[:2])
        client.session.receive(f"{verb} {rest}\t\r".encode())
        if random.random() < 0.02:
            other.session.disconnected()
            clients.remove(other)
        if random.random() < 0.6:
            await hogwarts.clock.advance(random.choice([0, 0, 1, 130]))
    for client in clients:
        await client.drop()
    await hogwarts.clock.advance(8 * 86400)
    assert not caplog.records
    assert (len(hogwarts.castle.people), list(hogwarts.castle.tables)) == (0, [])
    assert await hogwarts.summaries()


@pytest.mark.parametrize("start", [0, 1], ids=["label", "name alone"])
async def test_the_words_of_an_option_can_be_typed(hogwarts, start):
    client = await hogwarts.connect()
    await hogwarts.table(client, bots=1)

    def entering():
        return client.decision and client.decision.offer.options[0].label.startswith("enter")

    await hogwarts.play_until([client], entering)
    command, label, _ = client.decision.offer.options[0]
    await client.send(" ".join(label.split()[start:]))
    assert f"move {client.events('hat_moved')[-1]['to']}" == command
