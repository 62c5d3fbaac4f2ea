"""Starting a quiz, and knowing its answers."""

from hogwarts_mud.questions.question import Question
from tests.support.world import WORLD

KEYS = {
    each.as_read: each.answer
    for each in map(Question.restored, WORLD.games["quiz"].materials["pack"]["entries"])
}


def key(client):
    return KEYS[client.events("question_read")[-1]["question"]]


def totals(client):
    return client.events("scored")[-1]["totals"]


async def begin(hogwarts, options="", names=("Ann", "Bob", "Cy"), accounts=False):
    arrive = hogwarts.register if accounts else hogwarts.connect
    host, *others = clients = [await arrive(name) for name in names]
    for each in clients:
        await each.send("set state on")
    await host.send(f"host quiz questions=2 pace=instant {options}")
    for each in others:
        await each.send("join 1")
    await host.send("start")
    return clients


def agrees(hogwarts):
    return hogwarts.run("verify", 1).exit_code == 0
