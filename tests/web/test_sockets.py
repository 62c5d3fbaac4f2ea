"""The socket, for a program and for a page. The rig checks each object against the schema."""

from random import Random

import pytest

from tests.web.rig import PROXIED, via


@pytest.mark.parametrize("game", ["mystery", "trivia"])
async def test_a_program_plays_a_whole_game_with_state_from_the_start(web, game):
    ann, random = await web.socket(), Random(1)
    await ann.send(f"play {game} pace=instant bots=2 level=normal")
    while (found := await ann.until("decision", "game_over", "error"))["type"] == "decision":
        assert found["legal"] and ann.last("state")["decision"] == found["id"]
        await ann.send(f"@{found['id']} {random.choice([*found['options'][:1], 'auto'])}")
    assert found["type"] == "game_over"
    types = [each["type"] for each in ann.received]
    assert types.index("components") < types.index("state") < types.index("decision")
    assert not {"welcome", "scene", "castle", "prompt", "ready"} & set(types)
    assert not any("lines" in each for each in ann.received)


async def first_tip(web, page, game):
    await page.ask(f"tutorial {game}")
    while not page.last("tip"):  # the bot has the first turn
        web.clock.skip(1)
        await page.ask("hand")
    return page.last("tip")


async def test_a_scene_has_what_friends_change_and_whom_the_table_waits_for(web):
    ann, bob = await web.page("Ann"), await web.page("Bob")
    await ann.ask("host mystery pace=untimed")
    await bob.ask("join 1")
    await ann.ask("look")
    table = ann.last("scene")["table"]
    assert (table["options"]["help"], table["only_alone"]) == (["deductions"], {"help": "odds"})
    await ann.ask("adjust help=odds", "start")
    assert ann.last("scene")["table"]["only_alone"] == {}
    briefing = "".join(text for text, _ in ann.last("lineup")["lines"][0])
    assert "Trapdoor" in briefing and "help=" not in briefing

    await bob.ask("look")
    gone, left = (ann, bob) if ann.last("prompt")["prompt"] else (bob, ann)
    await gone.ask("away")
    await left.ask("look")
    assert {each["hours_left"] for each in left.last("scene")["table"]["seats"]} == {None, 24}


async def test_a_page_is_sent_each_of_its_own_objects(web):
    ann, _ = await web.signed_in()
    assert ann.received[0]["type"] == "welcome"
    assert ann.last("scene")["you"]["name"] == "Harry"
    await ann.ask("host trivia", "addbot", "nonsense")
    assert ann.last("scene")["table"]["invitation"]["link"] == f"{web.site}/join/1"
    await ann.ask("leave")
    await first_tip(web, ann, "mystery")
    assert ann.last("tip")["lines"] and ann.last("prompt")["prompt"]["kind"] == "decision"
    await ann.ask("resign", "yes", "leave", "replay 2", "step", "step")
    assert ann.last("scene")["replay"]["id"] == 2
    await ann.ask("back")
    await ann.send("quit")
    assert await ann.end() == 1000
    assert {"castle", "rewound", "farewell"} <= {each["type"] for each in ann.received}


async def test_a_quiet_page_still_hears_from_the_server(web):
    ann = await web.page()
    web.clock.skip(20)
    assert (await ann.until("ready"))["answered"] == 1


async def test_the_output_cannot_be_changed(web):
    assert "stays as it is" in await (await web.page()).ask("set output plain")


async def test_a_message_that_is_not_one_line_of_text_is_refused(web):
    ann = await web.page("Ann")
    assert "at most 500 characters" in await ann.ask("say " + "x" * 497)
    assert "a message of its own" in await ann.ask("say one\nsay two")
    assert await ann.ask("") == ""
    assert "[2Jhi there" in await ann.ask("say \x1b[2Jhi\0\u202e\tthere\r\n")
    await ann.socket.send_bytes(b"look")
    assert "not as a binary one" in (await ann.until("error"))["text"]
    await ann.send("x" * 100_001)
    assert await ann.end() == 1009


async def test_mutes_and_ignore_hold(web):
    ann, bob = await web.page("Ann"), await web.page("Bob")
    await bob.ask("ignore Ann")
    await ann.ask("say unwanted")
    await bob.ask("unignore Ann")
    await ann.ask("say wanted")
    await web.admin("mute Ann")
    assert "You are muted" in await ann.ask("say muted")
    await bob.ask("look")
    said = [each["data"]["words"] for each in bob.received if each.get("topic") == "said"]
    assert said == ["wanted"]


async def test_a_kick_and_a_ban_close_the_socket_for_good(webs):
    web = await webs(server=PROXIED)
    ann, bob = await web.page("Ann", via("192.0.2.1")), await web.page("Bob", via("192.0.2.2"))
    await web.admin("kick Ann\nban everyone 192.0.2.2 1h rude")
    again = await web.socket("page&watch", via("192.0.2.2"))
    assert [await each.end() for each in (ann, bob, again)] == [1000] * 3
    assert "You are banned" in again.last("farewell")["text"]
    assert again.last("castle") is None


async def test_a_guest_at_a_banned_address_sees_nothing_until_it_logs_in(webs):
    web = await webs(server=PROXIED)
    await web.admin("ban address 192.0.2.2")
    bob = await web.page(headers=via("192.0.2.2"))
    assert bob.last("scene")["you"]["must_log_in"] and bob.last("castle") is None
    web.clock.skip(60)
    assert await bob.end() == 1000


async def test_a_spectator_cannot_act(web):
    assert "can look but not act" in await (await web.page(query="page&watch")).ask("say hello")


async def gathering(web):
    """Ann hosts, and Bob has sat down and lost his connection."""
    ann, bob = await web.page("Ann"), await web.page("Bob")
    await ann.ask("host trivia", "addbot")
    await bob.ask("join 1")
    await bob.socket.close()
    await ann.until("text", saying="Bob has lost the connection")
    assert "Bob is not here. Wait a little, or `kick Bob`." in await ann.ask("start")
    assert [seat["away"] for seat in ann.last("scene")["table"]["seats"]] == [False, False, True]
    return ann, bob.last("table")["resume"]


async def test_a_page_that_drops_keeps_its_seat_at_a_gathering_table(web):
    ann, code = await gathering(web)
    await (await web.page()).ask(f"resume {code}")
    await ann.ask("start")
    assert len(ann.last("lineup")["names"]) == 3


@pytest.mark.parametrize("by_kick", [True, False])
async def test_the_host_can_start_without_one_who_does_not_come_back(web, by_kick):
    ann, code = await gathering(web)
    if by_kick:
        await ann.ask("kick Bob")
    else:
        web.clock.skip(180)
        while len(ann.last("scene")["table"]["seats"]) == 3:
            await ann.until("scene")
    await ann.ask("start")
    assert len(ann.last("lineup")["names"]) == 2
    assert "No open table has a seat" in await (await web.page()).ask(f"resume {code}")


async def finished_alone(web, page):
    """The page plays a closed game to its end, and then drops."""
    await page.ask("play trivia private pace=instant")
    code = page.last("table")["resume"]
    while not page.last("game_over"):
        await page.ask("auto")
    await page.socket.close()
    other = await web.page(query="page&watch")
    while "1 in the castle" not in await other.ask("who"):
        pass
    return code


async def test_a_guests_page_that_drops_after_the_end_gets_its_summary_and_replay_back(webs):
    web = await webs(rounds=1)
    code, page = await finished_alone(web, await web.page("Ann")), await web.page()
    assert "only its players" in await page.ask("replay 1 text")
    assert "Wins after 1 game" in await page.ask(f"resume {code}")
    assert "The game begins" in await page.ask("replay 1 text")
    assert "No open table has a seat" in await (await web.page()).ask(f"resume {code}")
    await page.ask("rematch")
    assert (page.last("table")["id"], page.last("lineup")["names"][0]) == (2, "Ann")


async def test_so_does_an_accounts_and_nobody_elses(webs):
    web = await webs(rounds=1)
    page, cookie = await web.signed_in()
    await finished_alone(web, page)
    assert "You have no seat" in await (await web.page()).ask("resume 1")
    assert "Wins after 1 game" in await (await web.page(headers=cookie)).ask("resume 1")


async def test_an_ended_table_waits_half_an_hour_and_leaves_room_for_another(webs):
    web = await webs(rounds=1, tables=1)
    code = await finished_alone(web, await web.page())
    assert "You open table 2" in await (await web.page()).ask("host trivia")
    web.clock.skip(1800)
    assert "No open table has a seat" in await (await web.page()).ask(f"resume {code}")


@pytest.mark.parametrize(("game", "words"), [("mystery", "tap the first"), ("trivia", "Now roll")])
async def test_a_page_gets_a_tutorials_tips_in_its_own_words(web, game, words):
    assert words in (await first_tip(web, await web.page(), game))["text"]


async def test_each_page_that_drops_has_three_minutes_of_its_own(web):
    ann, _ = await gathering(web)
    cy = await web.page("Cy")
    await cy.ask("join 1")
    web.clock.skip(170)
    await cy.socket.close()
    await ann.until("text", saying="Cy has lost the connection")
    web.clock.skip(20)
    await ann.until("text", saying="Bob has not come back")
    assert "You are back" in await (await web.page()).ask(f"resume {cy.last('table')['resume']}")


async def test_no_seat_is_kept_for_a_host_who_quits(web):
    ann, bob = await web.page("Ann"), await web.page("Bob")
    await ann.ask("host trivia")
    await bob.ask("join 1")
    await ann.send("quit")
    while not bob.last("scene")["table"]["is_host"]:
        await bob.until("scene")
    assert [seat["name"] for seat in bob.last("scene")["table"]["seats"]] == ["Bob"]


async def test_dropping_is_no_way_round_a_kick(web):
    ann, (harry, cookie) = await web.page("Ann"), await web.signed_in()
    await ann.ask("host trivia private")
    join = ann.last("scene")["table"]["invitation"]["command"]
    await harry.ask(join)
    await harry.socket.close()
    await ann.until("text", saying="Harry has lost the connection")
    assert "The code has changed" in await ann.ask("kick Harry")
    assert "private" in await (await web.page()).ask(join)
    join = ann.last("scene")["table"]["invitation"]["command"]
    assert "sent you away" in await (await web.page(headers=cookie)).ask(join)


async def test_a_pages_command_is_never_taken_for_its_answer(web):
    page = await web.page("Ann")
    await page.ask("play trivia bots=1 pace=untimed", "set side off")
    for _ in range(200):
        if (prompt := page.last("prompt")["prompt"]) and prompt["free_text"]:
            break
        web.clock.skip(1)
        await page.ask(prompt["options"][0]["command"] if prompt else "hand")
    await page.ask("join 9 abc123", "watch 9", "profile")
    assert page.last("prompt")["prompt"] == prompt
    await page.ask("a toad")
    assert page.last("prompt")["prompt"] != prompt


async def test_a_pages_private_word_does_not_go_to_a_longer_name(web):
    ann, bobby = await web.page("Ann"), await web.page("Bobby")
    assert "Nobody here is called" in await ann.ask("tell Bob a secret")
    assert "a secret" not in await bobby.ask("set bell off") + bobby.text()
