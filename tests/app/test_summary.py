"""What is shown when a game ends, and `seed`."""

import re

import pytest

from tests.support.playing import accuse_wrongly, rating, told, win


def summary(client):
    return [each for each in client.objects("text") if each.get("topic") == "summary"][-1]


async def test_players_and_spectators_get_the_solution_and_every_hand(hogwarts, people):
    ann, bob, cy, di = people
    await hogwarts.table(ann, bob, bots=2)
    await cy.send("watch 1")
    assert "has ended" in (await cy.refusal("result"))["text"]
    await accuse_wrongly(hogwarts, bob, ann)
    winner = (await hogwarts.finish(ann, bob))["winner"]
    events, data = hogwarts.replay("all"), summary(cy)["data"]
    assert data == summary(ann)["data"] and data["solution"] == events[1]["trapdoor"]
    dealt = {each["card"]: each["seat"] for each in events if each["kind"] == "card_received"}
    assert {card: seat["seat"] for seat in data["seats"] for card in seat["hand"]} == dealt
    places = [(seat["name"], seat["place"]) for seat in data["seats"]]
    assert (places[0], places[1][1], places[2][1], places[3]) == ((winner, 1), 2, 2, ("Bob", 4))
    assert re.search(r"4th  Bob \(you\)\n +Expelled", summary(bob)["text"])
    assert "`rematch trivia`" in summary(bob)["text"] and "rematch" not in summary(cy)["text"]
    assert await cy.ask("result") == summary(cy)["text"]
    assert "trapdoor" not in told(di)


async def test_each_rating_comes_with_its_change(castles, known_world):
    hogwarts = await castles(world=known_world)
    harry, ron = await hogwarts.register(address="a"), await hogwarts.register("Ron", address="b")
    await hogwarts.table(harry, ron, game="trivia")
    await win(hogwarts, harry, ron)
    won, lost, text = await rating(harry), await rating(ron), summary(ron)["text"]
    assert f"1st  Harry: 17 points, rating {won} (up {won - 1000})" in text
    assert f"2nd  Ron (you): 2 points, rating {lost} (down {1000 - lost})" in text
    assert "charms (6 needed)" in text and "`review`" not in text


@pytest.mark.parametrize("size", [(80, 24), (40, 40)])
async def test_it_covers_the_board_on_one_page(hogwarts, size):
    ann = await hogwarts.connect("Ann", "screen", size)
    await hogwarts.table(ann, bots=3)
    await hogwarts.finish(ann)
    shown = " ".join(ann.screen.split())
    assert re.search(r"the game!.*Under the trapdoor.*1st.*Wins after 1 game.*leave\.", shown)
    assert shown.count("Held ") + shown.count("Expelled") == 4


async def test_an_abandoned_game_has_no_places_and_adds_nothing_to_the_score(hogwarts):
    ann = await hogwarts.connect("Ann", "plain")
    await ann.send("play mystery", "resign")
    text = summary(ann)["text"]
    assert text.startswith("The game is abandoned.") and "Under the trapdoor" in text
    assert not re.search(r"1st|Wins after|\*", text)
    assert text.endswith("Type `review 1` or `replay 1`.")


@pytest.mark.parametrize("output", ["screen", "plain", "pipe"])
async def test_the_seed_is_shown_only_by_seed(hogwarts, output):
    ann = await hogwarts.connect("Ann", output)
    await ann.send("play trivia")
    await hogwarts.admin("end 1")
    assert not re.search(rb"[0-9a-f]{32}", ann.output)
    seed = hogwarts.opening()["seed"]
    assert ann.events("game_ended")[0]["seed"] == seed
    assert seed in await ann.ask("seed") and seed in await ann.ask("leave", "seed 1")


async def test_seed_keeps_a_running_games_secret_and_a_closed_game_to_its_players(people):
    ann, bob, cy, _ = people
    await ann.send("play mystery")
    await bob.send("play mystery private")
    reply = await cy.ask("seed 1")
    assert ann.events("game_began")[0]["seed_hash"] in reply and "Seed: secret" in reply
    assert "only its players" in (await cy.refusal("seed 2"))["text"]
    assert "No game has been played" in (await cy.refusal("seed 9"))["text"]
    for typed in ("seed", "seed cake"):
        assert "`seed ID`" in (await cy.refusal(typed))["text"]
