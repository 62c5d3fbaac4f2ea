"""Watching, the summary, replays, the review and the pages of standings."""

import asyncio
import json
import re
from random import Random

import pytest

from tests.support.browser import PHONE, arrived, button, check_screen, type_line
from tests.support.castle import PASSWORD
from tests.support.server import Program, Server, run_cli

SLIDER, VIEWERS = "input[type=range]", "select[aria-label='Whose view']"
REFUSED_TO_ONLOOKERS = {
    "auto": "A spectator can look but not act",
    "join 1": "A spectator can look but not act",
    "replay 1 as all text": "only the public view",
    "result": "whose game has ended",
}


def events_of(server, viewer):
    done = run_cli("replay", 1, "--as", viewer, "--format", "jsonl", "--data", server.data)
    return [json.loads(row) for row in done.stdout.splitlines()]


async def recording(browser, url):
    """A page, and a list that gets all that it is sent: frames, and documents as `html`."""
    page, heard = await browser.open("about:blank"), []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda f: heard.append(json.loads(f))))
    heard.append({"type": "html", "html": await (await page.goto(url)).text()})
    return page, heard


async def refusal_of(page, line):
    await type_line(page, line)
    return await page.locator("#toast .card").inner_text()


def secrets_in(heard, truth, public):
    """The kinds of secret in what was heard. `truth` has every event; `public`, the open ones."""
    text, found = json.dumps(heard, ensure_ascii=False), set()
    events = [each for each in heard if each["type"] == "event"]
    states = [each for each in heard if each["type"] == "state"]
    answers = [each["answer"] for each in truth if each["kind"] == "question_drawn"]
    open_events = {(each["seq"], each["kind"]) for each in public}
    found |= {each["kind"] for each in events if (each["seq"], each["kind"]) not in open_events}
    found |= {"hand" for each in states if each["hand"]}
    sheets = [row for each in states for row in each.get("checklist", {}).values()]
    found |= {"solution" for row in sheets if row["status"] == "yes"}
    found |= {"seed"} if truth[-1]["seed"] in text else set()
    return found | {"answer" for last in answers[-1:] if last.lower() in text.lower()}


@pytest.mark.parametrize(
    ("game", "asked", "secrets"),
    [
        ("mystery", "visit", {"seed", "hand", "solution", "cards_hidden", "card_received"}),
        ("trivia", "answer", {"seed", "hand", "answer", "decks_shuffled", "question_drawn"}),
    ],
)
async def test_a_running_game_shows_onlookers_no_secret(browser, seeded, game, asked, secrets):
    with Program(seeded) as ann:
        for line in ("name Ann", f"play {game} pace=instant"):
            ann.send(line)
        ann.until("decision")
        page, heard = await recording(browser, f"{seeded.site}/watch/1")
        await page.locator(".game").wait_for()
        for step in range(100):
            ann.send("auto")
            if ann.until("decision")["kind"] == asked and step >= 5:  # some of it is seen live
                break
        else:
            pytest.fail(f"no decision was {asked}")

        for line, why in REFUSED_TO_ONLOOKERS.items():
            assert why in await refusal_of(page, line)
        assert re.search("waits until|has no review", await refusal_of(page, "review 1"))
        await type_line(page, "seed")
        await page.locator("#log").get_by_text("Seed's hash").wait_for()
        heard.append({"type": "html", "html": await page.content()})
        assert not [each for each in heard if each["type"] == "decision"]

        heard.append(
            {"type": "html", "html": await (await page.goto(f"{seeded.site}/game/1")).text()}
        )
        await slide_to(page, await page.get_attribute(f"{SLIDER}[max]", "max"))
        assert await page.locator(f"{VIEWERS} option").all_inner_texts() == ["As a spectator"]
        assert "only the public view" in await refusal_of(page, "as Ann")
        while_running = [*heard, {"type": "html", "html": await page.content()}]
        ann.send("resign")
        ann.until("game_over")

    truth, public = events_of(seeded, "all"), events_of(seeded, "public")
    assert any(each["type"] == "event" for each in while_running)
    assert secrets_in(while_running, truth, public) == set()
    for line in ("leave", "replay 1 as all", "position 2", "end", "as Ann"):
        await type_line(page, line)
    await page.locator("h1", has_text="as Ann").wait_for()
    assert secrets_in(heard, truth, public) >= secrets  # so the check would have caught one


async def test_a_tip_goes_with_its_decision(browser, tmp_path):
    with Server(tmp_path, "[paces.untimed]\npause_seconds = 0", seed=1) as server:
        page, heard = await recording(browser, server.site)
        await type_line(page, "set side off")
        await type_line(page, "tutorial trivia")
        await page.locator(".game").wait_for()
        for step in range(30):
            await page.locator(".own-turn").wait_for()
            had_a_tip = await page.inner_text(".tip")
            heard.clear()
            await type_line(page, "auto")
            await type_line(page, f"say step {step}.")
            await page.locator("#log .said", has_text=f"step {step}.").wait_for()
            prompts = [each["prompt"] for each in heard if each["type"] == "prompt"]
            has_a_new_tip = any(each["type"] == "tip" for each in heard)
            if had_a_tip and prompts and all(prompts) and not has_a_new_tip:
                break
        else:
            pytest.fail("no decision with a tip led straight to one without")
        assert await page.inner_text(".tip") == ""


async def slide_to(page, position):
    await page.fill(SLIDER, str(position))
    await at_position(page, position)


async def at_position(page, position):
    await page.locator(f"{SLIDER}[aria-valuetext*='position {position} of']").wait_for()


async def check_at_both_sizes(page):
    laptop = page.viewport_size
    for size in (PHONE["viewport"], laptop):
        await page.set_viewport_size(size)
        await check_screen(page)


async def test_a_closed_game_ends_in_a_rematch_and_replays_only_for_its_player(browser, tmp_path):
    with Server(tmp_path, "rounds = 1", seed=1) as server, Program(server) as bob:
        for line in ("name Bob", "host mystery bots=1 watch=off pace=instant"):
            bob.send(line)
        bob.until("table")
        ann = await browser.open(server.site, "phone")
        async with ann.expect_response("**/session"):
            await type_line(ann, f"register Ann {PASSWORD}")
        await type_line(ann, "join 1")
        await ann.locator("#log").get_by_text("Table 1").first.wait_for(state="attached")
        bob.send("start")
        playing = asyncio.create_task(asyncio.to_thread(bob.play, Random(1)))
        for _ in range(200):
            await ann.locator(".own-turn, .summary-banner").first.wait_for()
            if await ann.is_visible(".summary"):
                break
            await type_line(ann, "auto")
        else:
            pytest.fail("the round did not end")
        await playing
        assert await ann.inner_text(".summary h2") == "The rounds ran out"
        await button(ann, "Replay").click()
        await ann.locator(SLIDER).wait_for()
        assert await button(ann, "A link to this game").count() == 0
        bob.send("rematch trivia")
        await ann.locator(".banner [data-command='rematch trivia']", has_text="Accept").wait_for()
        await button(ann, "Close the replay").click()
        await ann.locator(".summary-offer", has_text="Bob would like a rematch").wait_for()
        assert await ann.get_attribute(".summary .gold-button", "data-command") == "rematch trivia"

        assert (await ann.inner_text("#log")).count("nobody wins") == 1

        await ann.reload()
        await ann.locator(".summary h2", has_text="The rounds ran out").wait_for()
        await ann.locator(".summary-offer", has_text="Bob would like a rematch").wait_for()
        await ann.goto(f"{server.site}/game/1")
        await ann.locator(SLIDER).wait_for()

        stranger, heard = await recording(browser, f"{server.site}/game/1")
        await stranger.get_by_text("opens for its players who had an account").wait_for()
        await stranger.goto(f"{server.site}/watch/1")
        await arrived(stranger)
        assert not {"state", "event"} & {each["type"] for each in heard}


async def test_a_finished_game_has_a_summary_a_review_a_replay_and_standings(browser, seeded):
    with Program(seeded) as ann:
        for line in (f"register Ann {PASSWORD}", "host mystery bots=2 pace=instant"):
            ann.send(line)
        ann.until("table")
        page, heard = await recording(browser, f"{seeded.site}/watch/1")
        await arrived(page)
        ann.send("start")
        ann.play(Random(1))
        await page.locator(".summary-banner").wait_for()
    summary = next(each["data"] for each in heard if each.get("topic") == "summary")
    names = [each["name"] for each in summary["seats"]]
    assert await page.inner_text(".summary h2") == f"{names[0]} wins!"
    assert await page.locator(".summary h3").all_inner_texts() == names
    assert summary["words"][0] in await page.inner_text(".summary")
    assert await page.locator("[data-command=rematch]").count() == 0
    await check_at_both_sizes(page)
    await page.get_by_role("button", name="See the board").click()
    assert await page.is_hidden(".summary")
    await page.get_by_role("button", name="See the result").click()

    await page.click(".summary [data-command='review 1']")
    await page.click("dialog [data-command='review 1 as Ann']")
    await page.get_by_role("heading", name="Notes for Ann").wait_for()
    review = [each["data"] for each in heard if each.get("topic") == "review"][-1]
    lines = await page.locator(".review-chart polyline").evaluate_all(
        "lines => lines.map(line => [...line.points].map(point => point.y))"
    )
    for depths, seat in zip(lines[:3], review["seats"], strict=True):
        assert depths.index(min(depths)) == seat["chances"].index(max(seat["chances"]))
    for depths, seat in zip(lines[3:], review["seats"], strict=True):
        assert len(depths) == len(seat["solutions"]) and depths == sorted(depths)
    at_the_deal = await page.locator("dialog tbody tr:first-child td").all_text_contents()
    assert at_the_deal[:3] == [f"{each['chances'][0]}%" for each in review["seats"]]
    assert at_the_deal[3:] == [str(each["solutions"][0]) for each in review["seats"]]
    notes = await page.locator(".review-remark").all_inner_texts()
    assert notes == [each["words"] for each in review["moves"]] + review["remarks"]
    assert "Best turn" in await page.inner_text("dialog")
    await check_at_both_sizes(page)
    await page.keyboard.press("Escape")

    await page.click(".summary [data-command='replay 1']")
    await slide_to(page, 20)
    await page.select_option(VIEWERS, "Ann")
    await page.locator("h1", has_text="as Ann").wait_for()
    state = [each for each in heard if each["type"] == "state"][-1]
    assert state["names"][state["seat"] - 1] == "Ann" and state["hand"]
    await page.press(SLIDER, "ArrowRight")
    await at_position(page, 21)
    await check_at_both_sizes(page)
    await page.reload()
    await at_position(page, 21)
    assert (page.url, await page.input_value(VIEWERS)) == (f"{seeded.site}/game/1", "Ann")

    for path in ("/cup", "/leaderboard", "/player/Ann"):
        await page.goto(seeded.site + path)
        assert "Gryffindor" in await page.inner_text("main")
        await check_at_both_sizes(page)
