"""`components` and `state`: who is sent them, when, and that they agree with the events."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from tests.games.toy import Toy
from tests.support.playing import quiz_until
from tests.support.world import WORLD

both_games = pytest.mark.parametrize("key", ["mystery", "trivia"])


async def program(hogwarts, name=None, **how):
    client = await hogwarts.connect(name, **how)
    await client.send("set state on")
    return client


def types(objects):
    return [each["type"] for each in objects if each["type"] != "text"]


def last_state(client):
    return client.objects("state")[-1]


def round_reached(client, number):
    return lambda: any(event["round"] >= number for event in client.events("turn_began"))


def check_mystery(state, events, components):
    def of(*kinds):
        return [event for event in events if event["kind"] in kinds]

    places = dict.fromkeys(range(1, len(state["names"]) + 1), "crest")
    for event in of("hat_moved", "hat_sent", "bumped", "expelled", "accused"):
        fixed = {"bumped": "great-hall", "accused": "trapdoor"}.get(event["kind"])
        places[event["seat"]] = event.get("to", fixed)
    assert {each["seat"]: each["place"] for each in state["players"]} == places
    assert state["ghost"] == ["h9", *(event["to"] for event in of("ghost_moved"))][-1]
    assert state["dice"] == of("rolled")[-1]["dice"]
    assert state["deck"] == of("faculty_dealt", "hint_drawn")[-1]["deck"]
    assert sum(each["cards"] for each in state["players"]) + state["deck"] + 4 == 23
    assert set(state["hand"]) == {event["card"] for event in of("card_received")}
    passages = {passage["id"] for passage in components["board"]["passages"]}
    assert set(state["opened"]) == {event["card"] for event in of("green_card_drawn")} & passages
    assert [each["cards"] for each in state["hunches"]] == [e["cards"] for e in of("hunch_made")]
    answers = [answer for hunch in state["hunches"] for answer in hunch["answers"]]
    assert [answer["showed"] for answer in answers] == [e["showed"] for e in of("answered")]
    assert [a["card"] for a in answers if a["card"]] == [e["card"] for e in of("card_shown")]
    for event in of("card_received", "card_shown", "card_seen"):
        holder = event.get("holder", event["seat"])
        assert state["checklist"][event["card"]] == {"status": "no", "holder": holder}


def check_trivia(state, events, components):
    places, charms, hand, question = {}, Counter(), Counter(), None
    for event in events:
        match event:
            case {"kind": "moved" | "sent"}:
                places[event["seat"]] = event["to"]
            case {"kind": "charms_drawn"}:
                charms.update((event["seat"], charm) for charm in event["charms"])
            case {"kind": "charm_lost" | "charm_taken", "seat": seat, "charm": charm}:
                charms[event.get("holder", seat), charm] -= 1
                charms[seat, charm] += "holder" in event
            case {"kind": "spell_received" | "spell_lost" | "spell_cast", "card": card}:
                change = 1 if event["kind"] == "spell_received" else -1
                hand[card] += change if event["seat"] == state["seat"] else 0
            case {"kind": "question_read"}:
                question = {"text": event["question"], "choices": [], "answer": None}
            case {"kind": "choices_read" | "answer_revealed"}:
                question |= {key: event[key] for key in question.keys() - {"text"} if key in event}
    for player in state["players"]:
        assert player["place"] == places.get(player["seat"], "hall")
        assert player["score"] == min(len(set(player["charms"])), player["target"])
    assert Counter((p["seat"], c) for p in state["players"] for c in p["charms"]) == +charms
    assert Counter(state["hand"]) == +hand
    assert set(state["hand"]) <= {card["id"] for card in components["spells"]}
    assert question == (state["question"] and {key: state["question"][key] for key in question})


def check_all_that_was_sent(client, key):
    """Each state is that of the events before it, and none is missing before a decision."""
    (components,) = client.objects("components")
    objects = client.objects("components", "state", "event", "decision", "game_over")
    assert types(objects).index("components") < types(objects).index("state")
    events, before = [], None
    for each in objects:
        if each["type"] == "event":
            events.append(each)
        elif each["type"] == "state":
            turn = next(event for event in reversed(events) if event["kind"] == "turn_began")
            assert (each["game"], each["seq"]) == (key, events[-1]["seq"])
            assert each["round"] == turn["round"]
            assert each["turn"] == (None if each["over"] else turn["seat"])
            (check_mystery if key == "mystery" else check_trivia)(each, events, components)
        elif each["type"] != "components":
            assert before["type"] == "state"
            assert before["decision"] == (each["id"] if each["type"] == "decision" else None)
        before = each


@both_games
async def test_the_state_agrees_with_the_events_for_a_player_and_spectators(hogwarts, key):
    ann = await program(hogwarts, "Ann")
    early, late = [await program(hogwarts, only_watches=True) for _ in range(2)]
    await ann.send(f"host {key} pace=instant{' charms=3' if key == 'trivia' else ''}")
    await early.send("watch 1")
    await ann.send("addbot", "addbot", "start")
    await hogwarts.play_until([ann], round_reached(ann, 4))
    await late.send("watch 1")
    over = await hogwarts.finish(ann)
    for client, seat in (ann, 1), (early, None), (late, None):
        check_all_that_was_sent(client, key)
        end = last_state(client)
        assert (end["seat"], end["table"], end["over"]) == (seat, 1, True)
        assert end["names"][end["winner"] - 1] == over["winner"]


async def test_states_that_wait_behind_a_backlog_are_as_they_were_when_made(hogwarts):
    ann, late = await hogwarts.connect("Ann"), await program(hogwarts, only_watches=True)
    await hogwarts.table(ann, bots=3)
    await hogwarts.play_until([ann], lambda: len(ann.events()) > 300 and ann.decision)
    late.feed("watch 1\n")
    await ann.press("auto\n" * 6)
    assert len({state["seq"] for state in late.objects("state")}) > 2
    check_all_that_was_sent(late, "mystery")


@both_games
async def test_only_those_who_ask_are_sent_them_and_they_may_ask_in_mid_game(hogwarts, key):
    ann = await hogwarts.connect("Ann")
    await hogwarts.table(ann, bots=2, game=key)
    await hogwarts.play_until([ann], lambda: round_reached(ann, 2)() and ann.decision)
    assert not ann.objects("components", "state")
    assert not any("legal" in each for each in ann.objects("decision"))
    for _ in range(2):
        sent = await ann.answers("set state on")
        assert types(sent) == ["components", "state", "decision"]
        assert sent[1]["seq"] == len(ann.events()) and sent[2]["legal"]
    await ann.send("set state off")
    assert types(sent := await ann.answers("options")) == ["decision"] and "legal" not in sent[0]


async def test_it_lasts_for_one_visit_and_a_resumed_seat_gets_the_same_state(hogwarts):
    harry = await hogwarts.register()
    await harry.send("set state on", "set bell on", "play mystery pace=instant")
    await hogwarts.play_until([harry], lambda: round_reached(harry, 6)() and harry.decision)
    await harry.drop()
    again = await hogwarts.login()
    assert again.decision and not again.objects("state")
    await again.drop()
    back = await program(hogwarts)
    await back.send(f"resume {harry.resume}")
    assert types(back.objects())[-2:] == ["state", "decision"]
    assert last_state(back) == last_state(harry)
    check_all_that_was_sent(back, "mystery")


async def test_a_mark_and_a_pause_are_changes_and_a_mark_is_its_owners_alone(hogwarts):
    ann, bob = await program(hogwarts, "Ann"), await program(hogwarts, "Bob")
    await hogwarts.table(ann, bob)
    told = len(bob.objects())
    await ann.send("mark ron too obvious")
    assert last_state(ann)["marks"] == {"ron": "too obvious"}
    assert len(bob.objects()) == told
    assert (last_state(ann)["status"] == "Your turn") == bool(ann.decision) != bool(bob.decision)
    await ann.send("pause")
    await bob.send("pause")
    assert last_state(ann)["status"] == last_state(bob)["status"] == "Paused"


async def test_the_checklist_is_at_the_tables_level_of_help(castles):
    beyond_what_was_seen = {}
    for level in ("seen", "deductions"):
        hogwarts = await castles(level)
        ann = await program(hogwarts, "Ann")
        await hogwarts.table(ann, bots=2, game=f"mystery help={level}")
        await hogwarts.finish(ann)
        state = ann.objects("state")[-2]
        seen = {event["card"] for event in ann.events("card_received", "card_shown", "card_seen")}
        out = {card for card, entry in state["checklist"].items() if entry["status"] == "no"}
        held = {card for card, entry in state["checklist"].items() if entry["holder"]}
        inferred = held - seen or any(player["lacks"] for player in state["players"])
        assert (state["help"], bool(inferred)) == (level, level == "deductions")
        beyond_what_was_seen[level] = bool(out - seen)
    assert beyond_what_was_seen == {"seen": False, "deductions": True}


async def test_the_words_of_someone_ignored_are_in_no_object(hogwarts):
    ann, bob = await program(hogwarts, "Ann"), await program(hogwarts, "Bob")
    await ann.send("ignore bob")
    await hogwarts.table(ann, bob, game="trivia")
    await quiz_until(hogwarts, lambda: bob.decision and bob.decision.kind == "appeal", ann, bob)
    await bob.send("appeal")
    assert ann.decision.kind == "vote"
    assert "zebra" in json.dumps(bob.objects()) and "zebra" not in json.dumps(ann.objects())


@both_games
async def test_a_replay_has_the_states_that_the_game_had(hogwarts, key):
    def of_the_game(state):
        return {field: state[field] for field in state.keys() - {"status", "decision", "replay"}}

    ann = await program(hogwarts, "Ann")
    await hogwarts.table(ann, bots=2, game=key)
    await hogwarts.play_until([ann], round_reached(ann, 12))
    await ann.send("resign")
    live = {state["seq"]: of_the_game(state) for state in ann.objects("state")}
    viewer = await hogwarts.connect()
    await viewer.send("replay 1 as ann player", "step")
    assert types(await viewer.answers("set state on")) == ["components", "state"]
    for command in ("step", "step 5", "round 3", "back", "end", "back 30", "start"):
        *_, event, state = await viewer.answers(command)
        assert state["seq"] == event["seq"] and of_the_game(state) == live[state["seq"]]
    await viewer.send("as all", "play 2")
    await hogwarts.clock.advance(1)
    replay = last_state(viewer)["replay"]
    assert replay == {"viewer": "all", "position": 2, "length": len(hogwarts.records()), "speed": 2}
    assert len(viewer.objects("components")) == 1


@both_games
async def test_the_components_name_every_place_that_they_link_or_the_game_uses(hogwarts, key):
    ann = await program(hogwarts, "Ann")
    await hogwarts.table(ann, bots=2, game=key)
    await hogwarts.play_until([ann], round_reached(ann, 10))
    board = ann.objects("components")[0]["board"]
    if key == "mystery":
        cells, rooms = board["squares"], [*board["rooms"], {"id": "crest", **board["crest"]}]
    else:
        cells, rooms = [*board["spaces"], board["hall"]], board["houses"] + board["detentions"]
    at = {cell["id"]: (cell["x"], cell["y"]) for cell in cells}
    assert len(set(at.values())) == len(cells)
    for cell in cells:
        for x, y in (at[link] for link in cell["links"] if "hall" not in (link, cell["id"])):
            assert max(abs(x - cell["x"]), abs(y - cell["y"])) == 1
    for room in rooms:
        ways = room.get("doors") or room.get("links") or [room.get("corner") or room["gate"]]
        assert set(ways) <= at.keys()
    used = {player["place"] for state in ann.objects("state") for player in state["players"]}
    assert len(used) > 10 and used <= {place["id"] for place in cells + rooms}


async def test_a_game_with_no_code_for_programs_can_be_played_by_one(castles):
    hogwarts = await castles(world=replace(WORLD, games={"toy": Toy({})}))
    ann, bob = await program(hogwarts, "Ann"), await program(hogwarts, "Bob")
    await hogwarts.table(ann, bob, game="toy")
    assert ann.objects("components") == [{"type": "components", "game": "toy"}]
    assert ann.objects("decision")[0]["legal"] == [{"verb": "guess", "args": [list("123456789")]}]
    assert last_state(ann)["look"] == (await ann.ask("look")).splitlines()
