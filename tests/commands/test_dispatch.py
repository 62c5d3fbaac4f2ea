from random import Random

import pytest

from tests.support.client import first_label
from tests.support.wiring import COMMANDS, HELP_TOPICS
from tests.support.world import MYSTERY, TRIVIA

VERBS = COMMANDS + [v.name for v in MYSTERY.text.verbs]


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
    assert await hogwarts.tables() == {}


async def test_play_takes_its_options(hogwarts):
    client = await hogwarts.connect()
    await client.send("PLAY Mystery at Hogwarts bots = 5 level=e pace=slow")
    (table,) = (await hogwarts.tables()).values()
    assert f"slow pace, with {await client.name()}, " in table
    assert (table.count("(easy bot)"), len(client.objects("lineup")[0]["names"])) == (5, 6)


async def test_help_covers_every_command(hogwarts):
    client = await hogwarts.connect(output="pipe")
    lists = await client.send("help", "play mystery", "help")
    for verb in VERBS:
        assert f"`{verb}" in lists
        assert (await client.send(f"help {verb}")).startswith(f"`{verb}"), verb
    assert "Pointing the finger" in await client.send("rules")


async def test_every_topic_that_help_names_has_its_own_page(hogwarts):
    client = await hogwarts.connect(output="pipe")
    for topic, text in HELP_TOPICS.items():
        assert text.strip().splitlines()[-1] in await client.send(f"help {topic}")


async def test_completion_follows_where_you_are(hogwarts):
    client = await hogwarts.connect()

    def complete(typed):
        return list(hogwarts.completions(client, typed))

    assert complete("pl") == ["play"]
    assert complete("play m") == ["mystery"]
    assert complete("go lib") == ["library"]
    assert complete("play mystery pace=i") == ["pace=instant"]
    assert complete("dra") == []
    await hogwarts.table(client, bots=1)
    await hogwarts.until_asked("visit", client)
    assert (complete("dr"), complete("pl"), complete("mov")) == (["draw"], [], [])
    assert complete("hunch draco LE") == ["leviosa"]


@pytest.mark.parametrize("game", ["mystery", "trivia"])
@pytest.mark.parametrize("seed", range(2))
async def test_no_run_of_commands_and_accidents_causes_a_fault(castles, caplog, seed, game):
    hogwarts, random = await castles(seed=seed), Random(seed)
    words = [game, f"{game} pace=instant", "1", "2", "ann", "potions", "trapdoor", "k7", "", ""]
    words += ["snape draco leviosa ron", "output plain", "output screen", "output json", "é`\x1b"]
    words += ["²", "team=Owls", "team=oak", "oak charms=2", "final=off", "birthday 31 july", "yes"]
    verbs = [
        *VERBS,
        *(verb.name for verb in TRIVIA.text.verbs),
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
        rest = other.resume if verb == "resume" else random.choice([*words, "", "", "", ""])
        if random.random() < 0.05:
            verb, rest = random.choice(["play", "host"]), random.choice(words[:2])
        client.feed(f"{verb} {rest}\t\r".encode())
        if random.random() < 0.02:
            other.hang_up()
            clients.remove(other)
        if random.random() < 0.6:
            await hogwarts.clock.advance(random.choice([0, 0, 1, 130]))
    for client in clients:
        await client.drop()
    await hogwarts.clock.advance(8 * 86400)
    assert not caplog.records
    assert (await hogwarts.admin("who")).startswith("1 in the castle")  # the one who asks
    assert await hogwarts.tables() == {}
    assert hogwarts.games()


@pytest.mark.parametrize("verb", ["enter ", ""])
async def test_the_words_of_an_option_can_be_typed(hogwarts, verb):
    client = await hogwarts.connect(output="pipe")
    await hogwarts.table(client, bots=1)
    await hogwarts.play_until(
        [client], lambda: first_label(client) in ("Potions", "Defense", "Herbology", "Flying")
    )
    command = client.decision.options[0]
    await client.send(command.replace("move ", verb))
    assert f"move {client.events('hat_moved')[-1]['to']}" == command
