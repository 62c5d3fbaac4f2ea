"""The tutorial, played on a small screen by someone who does as its tips say."""

import pytest

IDEAS = [
    "press Enter to roll",
    "Choose where to land",
    "Just type your answer",
    "side answer",
    "You have charms",
    "Not sure?",
    "gave you a spell",
    "Hermione card",
    "enough charms",
    "house is in reach",
    "final question",
]


@pytest.mark.parametrize("seed", range(2))
async def test_it_brings_in_one_idea_at_a_time_and_is_soon_won(castles, seed):
    hogwarts = await castles(seed=seed)
    ann = await hogwarts.connect(output="screen", size=(40, 20))
    await ann.send("tutorial trivia")
    met = []
    while not ann.objects("game_over"):
        await hogwarts.clock.advance(10)
        tip, shown = ann.objects("text")[-1]["text"], " ".join(ann.screen.split())
        if new := [idea for idea in IDEAS if idea in tip and idea not in met]:
            assert tip.replace("`", "") in shown and len(tip) <= 110
            met += new
        kind = ann.decision and ann.decision.kind
        if kind == "answer":
            events = [event for record in hogwarts.records() for event in record["events"]]
            await ann.send([e for e in events if e["kind"] == "question_drawn"][-1]["answer"])
        elif kind in ("hermione", "roll"):
            await ann.send(ann.decision.options[-1])
        else:
            await ann.send("1" if kind else "")
    assert met[:7] == IDEAS[:7] and sorted(met) == sorted(IDEAS)  # the die may bring home sooner
    assert ann.events("game_ended")[0]["seat"] == 1 and ann.events("turn_began")[-1]["round"] <= 6
    assert hogwarts.run("verify", 1).exit_code == 0
