"""A third game, of which the server knows nothing, works everywhere that the first two do."""

import json

import pytest

from hogwarts_mud.engine.decision import Outcome
from hogwarts_mud.engine.game import Adjustment
from hogwarts_mud.games.registry import GAMES
from tests.games.toy import NUMBERS, Toy, ToyRules
from tests.support import cli
from tests.support.playing import MINUTE, points, rating, told
from tests.support.wiring import load_world
from tests.support.world import SETTINGS


@pytest.fixture(scope="module")
def world():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, Toy.key, Toy)
        yield load_world(SETTINGS.server.world_folder)


@pytest.fixture
async def hogwarts(castles, world):
    return await castles(world=world)


@pytest.fixture
async def pair(hogwarts):
    """Two accounts in a game that has just begun. It is Ann's turn."""
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.table(ann, bob, game="toy", pace="normal")
    return ann, bob


def secret(client):
    (dealt,) = {event["number"] for event in client.events("dealt")}
    return dealt


async def miss(client, rival):
    untried = [option for option in client.decision.options if secret(rival) not in option]
    await client.send(untried[-1])


async def ann_wins(ann, bob, misses=1):
    for _ in range(misses):
        await miss(ann, bob)
        await miss(bob, ann)
    await ann.send(f"guess {secret(bob)}")


@pytest.mark.parametrize("output", ["json", "pipe", "plain", "screen"])
async def test_it_is_played_to_the_end_against_one_bot_in_every_output(hogwarts, output):
    ann = await hogwarts.connect("Ann", output)
    await ann.send("play toy")
    assert "Oak (random bot)" in (await hogwarts.tables())[1]
    assert "Which number?" in ann.output.decode()
    over = await hogwarts.finish(ann, auto=False)
    assert hogwarts.games("winner") == [over["winner"]] != [None]
    assert not ann.objects("error")


async def test_a_hosted_table_takes_one_bot_and_is_then_full(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    assert "a bot, level random" in await ann.ask("host toy", "addbot")
    assert "it seats 2" in (await ann.refusal("addbot"))["text"]
    assert "full" in (await bob.refusal("join 1"))["text"]
    await ann.send("start")
    assert "You guess" in await ann.auto()


async def test_a_wrong_option_is_answered_with_ones_that_this_game_takes(hogwarts):
    ann = await hogwarts.connect("Ann")
    assert "bots is 1 in this game" in await ann.ask("play toy bots=3")
    assert "Choose from random" in await ann.ask("play toy level=easy")
    await ann.send((await ann.ask("play toy quickly")).split("`")[1])
    assert ann.decision.kind == "guess"


async def test_the_greeting_names_every_game_and_no_level_that_one_lacks(hogwarts):
    ann = await hogwarts.connect(output="screen")
    assert "play mystery, play trivia, play quiz or play toy" in ann.screen
    assert "H O G W A R T S" in ann.screen and "level=" not in ann.screen
    assert "play GAME, tables, map or help" in ann.rows[-1]


async def test_the_screen_has_its_panel_and_hints_only_at_commands_that_it_has(hogwarts):
    ann, bob, cy = [await hogwarts.connect(name, "screen") for name in ("Ann", "Bob", "Cy")]
    await hogwarts.table(ann, bob, game="toy")
    await cy.send("watch 1")
    assert "Hidden Numbers · table 1 · round 1" in ann.rows[0]
    assert ann.rows[1:3] == [f"You: secret {secret(ann)}, tried", "Bob: secret ?, tried"]
    assert "say, look, map, rules or help" in bob.rows[-1]
    assert "watching: look, tables" in cy.rows[-1]


async def test_help_rules_look_and_map_come_from_the_game(hogwarts, pair):
    ann, _ = pair
    visitor = await hogwarts.connect()
    for client, typed in ((ann, "help"), (ann, "help guess"), (visitor, "help toy")):
        assert "Guess your rival's number." in await client.ask(typed)
    assert "hunch" not in await ann.ask("help")
    assert "Take turns" in await ann.ask("rules")
    assert await ann.ask("rules") == await visitor.ask("rules toy")
    for typed in ("look", "map", "map picture"):
        assert f"You: secret {secret(ann)}, tried \nBob: secret ?" in await ann.ask(typed)


async def test_tab_offers_the_game_its_options_and_its_legal_moves(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    await ann.press("play to\t")
    assert ann.rows[-1].startswith("> play toy")
    assert list(hogwarts.completions(ann, "play toy bots=")) == ["bots=1"]
    await ann.press("\r")
    await ann.press("gu\t")
    assert ann.rows[-1].startswith("> guess")
    assert list(hogwarts.completions(ann, "guess ")) == list(NUMBERS)


async def test_a_number_that_was_tried_is_refused(pair):
    ann, bob = pair
    await miss(ann, bob)
    await miss(bob, ann)
    tried = ann.events("guessed")[0]["number"]
    for typed in (f"guess {tried}", "guess 0", "guess"):
        assert "that you have not tried" in (await ann.refusal(typed))["text"]


async def test_the_default_is_played_when_time_runs_out_and_then_a_bot_stands_in(hogwarts, pair):
    ann, bob = pair
    assert secret(bob) not in "12"
    for _ in range(2):
        await hogwarts.clock.advance(2 * MINUTE)
        await miss(bob, ann)
    await hogwarts.clock.advance(1)
    assert "A bot stands in for Ann." in told(bob)
    answers = [each for record in hogwarts.records() for each in record["answers"]]
    assert [each["by"] for each in answers if each["seat"] == 1] == ["timer", "timer", "bot"]
    assert answers[0]["action"] == ["guess", "1"]


@pytest.mark.parametrize("crash", [False, True], ids=["shutdown", "crash"])
async def test_it_carries_on_after_a_restart(hogwarts, pair, crash):
    await miss(*pair)
    asked = pair[1].decision
    await hogwarts.restart(crash)
    ann, bob = await hogwarts.login("Ann"), await hogwarts.login("Bob")
    assert (bob.decision.id, bob.decision.options) == (asked.id, asked.options)
    await bob.send(f"guess {secret(ann)}")
    assert hogwarts.games("winner") == ["Bob"]


async def test_a_spectator_sees_the_guesses_and_no_secret(hogwarts, pair):
    spectator = await hogwarts.connect(only_watches=True)
    await spectator.send("watch 1")
    await miss(*pair)
    assert len(spectator.events("guessed")) == 1 and not spectator.events("dealt")
    assert (await spectator.ask("look")).count("secret ?") == 2
    assert "hides" not in await spectator.ask("replay 1 text")
    assert "A spectator can look but not act" in (await spectator.refusal("guess 1"))["text"]


async def test_it_is_replayed_as_text_and_in_the_player(hogwarts, pair):
    ann, bob = pair
    await ann_wins(ann, bob)
    cy = await hogwarts.connect("Cy", "screen")
    story = await cy.ask("replay 1 as bob text")
    assert f"hide {secret(bob)}" in story and "Ann hides" not in story and "Ann wins" in story
    await cy.send("replay 1", "step")
    assert "Replay 1" in cy.rows[0] and cy.rows[1].startswith(f"Ann: secret {secret(ann)}, tried")
    refusal = await cy.refusal("notes")
    assert refusal["text"] == "Hidden Numbers has no `notes`, but there is `look`."
    assert "not a command" in await ann.ask("replay 1 player", "notes")  # still at its table
    for typed in ("look", "map"):
        assert f"Bob: secret {secret(bob)}" in await ann.ask(typed)


async def test_the_features_that_it_lacks_are_refused_with_what_to_do_instead(pair):
    ann, bob = pair
    await ann_wins(ann, bob)
    assert "has no review, but there is `replay 1`" in (await ann.refusal("review"))["text"]
    advice = (await ann.refusal("tutorial toy"))["text"]
    assert "has no tutorial" in advice and "`play toy level=random pace=untimed`" in advice


async def test_a_win_counts_in_its_own_standings(pair):
    ann, bob = pair
    await ann_wins(ann, bob, misses=5)  # fewer would make it a walkover
    assert await rating(ann, game="toy") > await rating(bob, game="toy")
    assert await points(ann, game="toy") > await points(ann, game="mystery") == 0
    assert "Hidden Numbers\n 1. Ann" in await bob.ask("leaderboard toy")
    assert "toy with Bob: won" in await ann.ask("history")


async def test_the_command_line_replays_and_verifies_it(hogwarts, pair):
    await ann_wins(*pair)
    assert "Ann wins the game!" in hogwarts.run("replay", 1).output
    assert "Hidden Numbers, game 1" in hogwarts.run("replay", 1, "--format", "cast").output
    assert "all 4 records agree" in hogwarts.run("verify", 1).output


def test_simulate_seats_as_many_bots_as_it_takes(world):
    summary = json.loads(cli.run("simulate", "toy", "--games", 20, "--json").output)
    assert summary["wins"] == {"random": 20} and len(summary["wins_by_turn_order"]) == 2
    assert "toy seats 2, not 1" in cli.run("simulate", "toy", "--bots", "random").stderr
    assert "is not mystery, trivia, quiz, case or toy" in cli.run("simulate", "chess").stderr


async def test_an_options_values_are_given_as_a_range_only_if_they_are_one(hogwarts, monkeypatch):
    target, lives = Adjustment("target", ("20", "30", "50"), "30"), Adjustment("lives", "123", "2")
    monkeypatch.setattr(Toy, "adjustments", (target, lives))
    ann = await hogwarts.connect("Ann")
    assert "target is 20, 30 or 50, not" in await ann.ask("play toy target=25")
    for typed in (["help toy"], ["host toy", "adjust"]):
        answer = (await ann.ask(*typed)).replace("`", "")
        assert "target= takes 20, 30 or 50, usually 30." in answer
        assert "lives= takes 1 to 3, usually 2." in answer


def test_simulate_tells_a_game_with_no_winner_from_an_unfinished_one(world, monkeypatch):
    monkeypatch.setattr(ToyRules, "outcome", lambda r: Outcome(None) if r.state.winner else None)
    assert (
        "5 games, 0 unfinished, 5 with no winner" in cli.run("simulate", "toy", "--games", 5).output
    )
