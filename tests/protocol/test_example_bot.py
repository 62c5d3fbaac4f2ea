"""The example bot's reasoning, on seeded deals. tests/net/test_ssh.py runs it over real SSH."""

from runpy import run_path

from hogwarts_mud.settings.config import HOME

Player = run_path(str(HOME / "scripts/example-bot"))["Player"]


def without_the_servers_reasoning(found):
    return {key: found[key] for key in found.keys() - {"checklist", "options", "text"}}


async def play(hogwarts, bot, rash=None):
    """The rash player guesses as soon as it can."""
    player, read = Player(), 0
    while not bot.objects("game_over"):
        news = bot.objects()[read:]
        read += len(news)
        for command in filter(None, map(player.reply, map(without_the_servers_reasoning, news))):
            await bot.send(command)
        if rash and rash.decision:
            options = rash.decision.options
            guess = next((each for each in options if each.startswith("accuse")), None)
            await rash.send(guess or ("move trapdoor" if "move" in options[0] else options[0]))
        assert news or (rash and rash.decision)
    assert not bot.objects("error")
    assert all(event["right"] for event in bot.events("accused") if event["seat"] == 1)
    return bot.objects("game_over")[0]["winner"] == "Ann"


async def test_it_beats_easy_bots_and_never_accuses_wrongly(hogwarts):
    wins = 0
    for _ in range(6):
        bot = await hogwarts.connect("Ann")
        await bot.send("set state on", "play mystery bots=3 level=easy pace=instant")
        wins += await play(hogwarts, bot)
        await bot.drop()
    assert wins >= 3


async def test_its_reasoning_survives_a_rivals_cards_being_dealt_out(hogwarts):
    bot, rash = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await bot.send("set state on")
    await bot.send("host mystery pace=instant")
    await rash.send("join 1")
    await bot.send("addbot easy", "start")
    assert await play(hogwarts, bot, rash)
    assert bot.events("expelled")
