"""Games whose outcome a test chooses, and what they earn, all by typing."""

import re
import shutil

from tests.support.world import SETTINGS

MINUTE, HOUR, DAY = 60, 3600, 86400
ANSWER = "Toad"


def copy_of_the_world(folder):
    return shutil.copytree(SETTINGS.server.world_folder, folder / "world")


def questions(count, first=0):
    return [{"question": f"Question {n}?", "answer": ANSWER} for n in range(first, first + count)]


async def quiz_until(hogwarts, done, knowing, *guessing):
    """Plays trivia by hand. Only the first client answers rightly."""
    for _ in range(3000):
        if result := done():
            return result
        client = next((each for each in (knowing, *guessing) if each and each.decision), None)
        if client is None:
            await hogwarts.clock.advance(1)
        elif client.decision.kind == "answer":
            await client.send(f"answer {ANSWER if client is knowing else 'zebra'}")
        elif "pass" in client.decision.options:
            await client.send(f"@{client.decision.id} pass")
        else:
            await client.first_option()
    raise AssertionError("it never happened")


async def dawdle(client):
    """Makes a decision in Mystery by hand, and never one that leads to an accusation."""
    asked = client.decision
    idle = (each for each in asked.options if not re.search("accuse|trapdoor", each))
    await client.send(f"@{asked.id} {next(idle)}")


def outcome(client):
    return next((each for each in client.objects("game_over") if each["id"] == client.table), None)


async def win(hogwarts, winner, *losers):
    """Returns the name that `game_over` gives."""
    return (await quiz_until(hogwarts, lambda: outcome(winner), winner, *losers))["winner"]


async def rating(client, name="", game="trivia"):
    found = re.search(r"rating (-?\d+)", await client.ask(f"profile {name} {game}"))
    return found and int(found[1])


async def points(client, name="", game="trivia"):
    found = re.search(r"(\d+) points?", await client.ask(f"profile {name} {game}"))
    return int(found[1]) if found else 0


def told(client):
    """All the words that it has been sent, but for a game's events."""
    return "\n".join(each["text"] for each in client.objects("text", "error"))


async def reach_the_trapdoor(hogwarts, client, *others):
    """Heads for it from the start, until an accusation is on offer."""

    def can_accuse():
        return client.decision and any(
            each.startswith("accuse") for each in client.decision.options
        )

    while not can_accuse():
        await hogwarts.until_asked("move", client, *others)
        if not can_accuse() and '"error"' in await client.send("move trapdoor"):
            await client.auto()


async def accuse_rightly(hogwarts, client, *others):
    """Names the cards that the operator's replay shows to be hidden."""
    await reach_the_trapdoor(hogwarts, client, *others)
    events = hogwarts.replay("all", client.table)
    (hidden,) = (each["trapdoor"] for each in events if each.get("kind") == "cards_hidden")
    await client.send(f"accuse {' '.join(hidden)}")


async def accuse_wrongly(hogwarts, client, *others):
    """Names a card from its own hand."""
    await reach_the_trapdoor(hogwarts, client, *others)
    own = client.events("card_received")[0]["card"]
    await client.send(f"accuse {own} draco leviosa ron")
    assert client.events("trapdoor_opened")


async def start_in_teams(owls, cats):
    await owls[0].send("host trivia pace=instant")
    for team, name in ((owls, "Owls"), (cats, "Cats")):
        for each in team:
            await each.send(f"join {owls[0].table} team={name}")
    await owls[0].send("start")
