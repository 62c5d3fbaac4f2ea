"""Telnet's options, byte for byte, on a transport with no socket and a clock that stands still."""

import json
import re
import socket

import pytest

from hogwarts_mud.net.telnet.options import Options
from hogwarts_mud.visits.origin import Origin
from tests.support.castle import settle
from tests.support.telnet import (
    AYT,
    BINARY,
    CHARSET,
    COMMANDS,
    DO,
    DONT,
    EC,
    ECHO,
    EL,
    EOR,
    GA,
    GMCP,
    MSSP,
    MUD,
    MUDLETS_LIST,
    NAWS,
    NOP,
    OPENING,
    RECORDS,
    SCREEN,
    SGA,
    TTYPE,
    WILL,
    WONT,
    XTERM,
    Wire,
    dial,
    named,
    packages,
    sb,
    telnet_server,
    window,
)


async def test_a_terminal_is_asked_its_type_then_offered_echo_then_given_the_screen(hogwarts):
    wire = await dial(hogwarts)
    assert wire.output == OPENING
    assert wire.socket_options[socket.SOL_SOCKET, socket.SO_KEEPALIVE] == 1
    ask, name = sb(TTYPE, b"\1"), sb(TTYPE, b"\0XTERM-256COLOR")
    assert await wire.send(WILL + TTYPE + WILL + NAWS + window(80, 24)) == DO + BINARY + ask
    assert await wire.send(name) == ask
    assert await wire.send(name) == WILL + ECHO + WILL + SGA
    assert (await wire.send(DO + ECHO + DO + SGA)).count(SCREEN) == 1
    assert not COMMANDS.search(await wire.send(b"look\r\0"))
    assert wire.person.origin == Origin("127.0.0.1", encrypted=False, telnet=True)


async def test_a_slow_terminal_is_greeted_in_lines_and_then_given_the_screen(hogwarts):
    wire = await dial(hogwarts)
    await hogwarts.clock.advance(0.2)
    assert b"Welcome" in wire.news()
    assert SCREEN in await wire.send(XTERM)
    assert "Type play mystery" in "".join(wire.display.display)


async def test_a_terminal_that_stops_answering_is_judged_by_what_it_said(hogwarts):
    wire = await dial(hogwarts, named("xterm") + WILL + NAWS + window(80, 24))
    await hogwarts.clock.advance(0.7)
    assert wire.news().startswith(WILL + ECHO + WILL + SGA)
    assert SCREEN in await wire.send(DO + ECHO + DO + SGA)


async def test_windows_telnet_is_asked_its_type_only_once(hogwarts):
    wire = await dial(hogwarts, named("ANSI"))
    assert wire.output == OPENING + DO + BINARY + sb(TTYPE, b"\1") + WILL + ECHO + WILL + SGA


async def test_a_terminal_that_refuses_sga_is_left_to_echo_its_own_lines(hogwarts):
    wire = await dial(hogwarts, named("xterm", "xterm"))
    sent = await wire.send(DO + ECHO + DONT + SGA)
    assert (sent[:3], sent[-4:], SCREEN in sent) == (WONT + ECHO, b"> " + GA, False)


async def test_a_size_of_255_arrives_doubled(hogwarts):
    wire = await dial(hogwarts, XTERM)
    assert "\x1b[30;1H" in (sent := (await wire.send(window(255, 30))).decode())
    assert "─" * 255 in sent
    assert "─" * 256 not in sent


@pytest.mark.parametrize(
    ("hello", "colour", "unicode", "pictures"),
    [
        (MUD, True, True, True),
        (named("TINTIN++", "xterm", "MTTS 1"), True, False, True),
        (named("xterm", "xterm-256color", "MTTS 4"), False, True, True),
        (named("MUDLET", "ANSI", "MTTS 69"), True, True, False),
        (named("zmud", "zmud"), True, False, True),
        (DO + GMCP + named("xterm", "xterm"), True, False, True),
        (DO + GMCP + WONT + TTYPE, True, False, True),
        (named("dumb", "dumb"), False, False, True),
        (WONT + TTYPE, False, False, True),
    ],
)
@pytest.mark.parametrize("late", [False, True])
async def test_a_mud_client_gets_lines_that_suit_it(
    hogwarts, late, hello, colour, unicode, pictures
):
    wire = await dial(hogwarts, b"\r\n" * late, hello)
    sent = await wire.send("say é\r\n".encode())
    assert (b"\x1b[" in sent, "é".encode() in sent) == (colour, unicode)
    assert wire.person.preferences.output == ("screen" if pictures else "plain")
    assert (WILL + ECHO in wire.output, SCREEN in wire.output) == (False, False)


@pytest.mark.parametrize(("abilities", "rich"), [(1, False), (9, True), (257, True)])
async def test_mtts_gives_the_depth_of_colour(hogwarts, abilities, rich):
    wire = await dial(hogwarts, named("MUDLET", "ANSI", f"MTTS {abilities}"))
    assert (b"38;5;" in await wire.send(b"play mystery\r\n", b"map\r\n")) == rich


@pytest.mark.parametrize(
    ("agreed", "mark"), [(DO + RECORDS, EOR), (DONT + RECORDS, GA), (DO + SGA, b"")]
)
async def test_a_prompt_ends_with_eor_or_ga(hogwarts, agreed, mark):
    wire = await dial(hogwarts, agreed + MUD)
    sent = await wire.send(b"look\r\n")
    assert sent.endswith(b"\r\n> " + mark)
    assert COMMANDS.findall(sent) == [mark] * bool(mark)


@pytest.mark.parametrize("answers", [True, False])
async def test_a_mud_client_stops_echoing_for_a_password_and_only_then(hogwarts, answers):
    await hogwarts.register("Harry")
    wire = await dial(hogwarts, MUD)
    for _ in range(2):
        assert (await wire.send(b"login Harry\r\n")).startswith(WILL + ECHO)
        assert await wire.send((DO + ECHO) * answers) == b""
        sent = await wire.send(b"not the one\r\n")
        assert WONT + ECHO in sent and (sent.startswith(b"\r\n") or not answers)
        assert await wire.send((DONT + ECHO) * answers) == b""
    assert re.findall(rb"\xff[\xfb\xfc]\x01", wire.output) == [WILL + ECHO, WONT + ECHO] * 2
    assert await wire.send(DO + ECHO) == (WONT + ECHO) * answers


async def test_unknown_options_are_refused_and_nothing_loops(hogwarts):
    wire = await dial(hogwarts, MUD + DO + RECORDS)
    assert await wire.send(DO + b"V" + WILL + b"'") == WONT + b"V" + DONT + b"'"
    assert await wire.send(DONT + b"V" + WONT + b"'" + DO + RECORDS + WILL + TTYPE) == b""
    assert await wire.send(DONT + RECORDS + DONT + RECORDS) == WONT + RECORDS
    assert await wire.send((DO + b"W") * 1000) == (WONT + b"W") * 32
    assert (await wire.send((DO + MSSP + DONT + MSSP) * 1000)).count(b"PLAYERS") == 17


async def test_latin_1_is_read_and_written_once_agreed(hogwarts):
    wire, bob = await dial(hogwarts, MUD), await hogwarts.connect(output="pipe")
    assert await wire.send(DO + CHARSET) == sb(CHARSET, b"\1;UTF-8;ISO-8859-1;US-ASCII")
    assert (await wire.send(sb(CHARSET, b"\2iso-8859-1"))).startswith(WILL + BINARY)
    sent = await wire.send(b"name Ann\r\nset unicode on\r\nsay caf\xe9 \xff\xff\r\n")
    assert b"caf\xe9 \xff\xff\r\n" in sent
    assert bob.news().endswith("Ann says: café ÿ\n")


@pytest.mark.parametrize(
    ("first", "asked", "answer"),
    [
        (WILL + CHARSET, b"\1 KOI8-R utf-8 ASCII", b"\2utf-8"),
        (WILL + CHARSET, b"\1[TTABLE]\1;US-ASCII", b"\2US-ASCII"),
        (WILL + CHARSET, b"\1;KOI8-R", b"\3"),
        (WILL + CHARSET, b"\1", b"\3"),
        (WILL + CHARSET + DO + CHARSET, b"\1;UTF-8", b"\3"),  # crossed with the server's request
        (DO + CHARSET, b"\4\1table", b"\5"),
    ],
)
async def test_a_client_may_propose_character_sets(hogwarts, first, asked, answer):
    wire = await dial(hogwarts, MUD + first)
    assert (await wire.send(sb(CHARSET, asked))).startswith(sb(CHARSET, answer))


async def test_mssp_tells_the_name_the_players_and_when_the_castle_opened(hogwarts):
    await hogwarts.connect(), await hogwarts.connect()
    await hogwarts.clock.advance(50)
    sent = await (await dial(hogwarts)).send(DO + MSSP)
    sent = sent.removeprefix(DO + BINARY)
    assert (sent[:4], sent[-2:]) == (b"\xff\xfaF\1", b"\xff\xf0")
    facts = dict(pair.split("\2") for pair in sent[4:-2].decode().split("\1"))
    wanted = {"NAME": "Hogwarts", "PLAYERS": "2", "UPTIME": "1800000000", "SSL": "0"}
    assert wanted.items() <= facts.items()


async def test_gmcp_carries_the_objects_of_the_json_protocol(hogwarts):
    wire = await dial(hogwarts, DO + GMCP + MUD, b"set output json\r\n")
    sent = await wire.send(b"play mystery pace=instant\r\n", b"nonsense\r\n")
    while b"game_over" not in sent[-3000:]:
        sent += await wire.send(b"auto\r\n")
    found = packages(sent)
    assert [body for _, body in found] == list(
        map(json.loads, COMMANDS.sub(b"", sent).splitlines())
    )
    names = {body["type"]: name for name, body in found}
    assert [names[each] for each in ("event", "decision", "error", "game_over")] == [
        "Hogwarts.Event", "Hogwarts.Decision", "Hogwarts.Error", "Hogwarts.GameOver",
    ]  # fmt: skip
    assert packages(await wire.send(b"quit\r\n"))[-1] == ("Core.Goodbye", "Goodbye.")


@pytest.mark.parametrize(
    ("messages", "wanted"),
    [
        (['Hello {"client": "Mudlet", "version": "4"}'], "Text Error"),
        (['Supports.Set ["Char 1"]'], "Text Error"),
        (['Supports.Set ["Char 1"]', 'supports.add ["Hogwarts 1"]'], "Text Error"),
        (['Supports.Set ["Hogwarts 1"]', 'Supports.Set ["Hogwarts.Error 1", 7]'], "Error"),
        (['Supports.Set ["Hogwarts 1"]', 'Supports.Remove ["Hogwarts.Error"]'], "Text"),
        (['Supports.Add ["Hogwarts.Text 1"]', 'Supports.Remove ["Hogwarts"]'], ""),
        (["Supports.Set 7", "Supports.Set " + "[" * 4000, "Supports.Set"], "Text Error"),
    ],
)
async def test_gmcp_sends_what_the_client_supports(hogwarts, messages, wanted):
    wire = await dial(hogwarts, DO + GMCP + MUD)
    assert await wire.send(*(sb(GMCP, f"Core.{each}".encode()) for each in messages)) == b""
    found = packages(await wire.send(b"who\r\nnonsense\r\n"))
    assert [name.removeprefix("Hogwarts.") for name, _ in found] == wanted.split()
    assert await wire.send(sb(GMCP, b"Core.Ping 120")) == sb(GMCP, b"Core.Ping")


def room(key, **exits):
    data = {"id": key, "name": key.title(), "exits": exits}
    return {"type": "text", "text": "...", "topic": "room", "data": data}


SAID = {"type": "text", "text": "Ann says: hi", "topic": "said"}
SAID["data"] = {"channel": "say", "speaker": "Ann", "words": "hi"}


async def carried(wire, *objects):
    for each in objects:
        wire.link.send_object(each)
    await settle()
    return packages(wire.news())


async def test_a_stock_list_gets_our_packages_and_the_usual_ones(hogwarts):
    wire = await dial(hogwarts, DO + GMCP + sb(GMCP, MUDLETS_LIST) + MUD)
    hall, tower = room("hall", northeast="tower", out="tower"), room("tower", down="hall")
    found = await carried(wire, hall, tower, SAID)
    assert found[::2] == [("Hogwarts.Text", each) for each in (hall, tower, SAID)]
    here, there = found[1][1]["num"], found[3][1]["num"]
    assert here != there and all(0 < number < 2**31 for number in (here, there))
    area = {"area": "Hogwarts"}
    assert found[1::2] == [
        ("Room.Info", {"num": here, "name": "Hall", **area, "exits": {"ne": there, "out": there}}),
        ("Room.Info", {"num": there, "name": "Tower", **area, "exits": {"d": here}}),
        ("Comm.Channel.Text", {"channel": "say", "talker": "Ann", "text": "Ann says: hi"}),
    ]


@pytest.mark.parametrize(
    ("messages", "wanted"),
    [
        (['Remove ["Hogwarts", "Room"]'], "Comm.Channel.Text"),
        (['Remove ["Hogwarts", "Comm.Channel"]'], "Room.Info"),
        (['Remove ["Hogwarts", "Comm.Channel", "Room"]', 'Add ["Comm 1"]'], "Comm.Channel.Text"),
    ],
)
async def test_the_usual_packages_can_be_turned_off(hogwarts, messages, wanted):
    asked = (sb(GMCP, f"Core.Supports.{each}".encode()) for each in messages)
    wire = await dial(hogwarts, DO + GMCP + MUD, *asked)
    assert [name for name, _ in await carried(wire, room("hall"), SAID)] == [wanted]


async def test_every_timing_mark_is_answered(hogwarts):
    wire = await dial(hogwarts, named("dumb", "dumb"))
    assert (await wire.send((b"\xff\xf4" + DO + b"\6") * 100)).count(WONT + b"\6") == 100


async def test_no_gmcp_is_sent_unless_agreed(hogwarts):
    wire = await dial(hogwarts, MUD)
    assert GMCP not in await wire.send(sb(GMCP, b"Core.Ping") + b"quit\r\n")


@pytest.mark.parametrize("hello", [MUD, XTERM])
async def test_erase_character_erase_line_and_are_you_there(hogwarts, hello):
    wire = await dial(hogwarts, hello)
    assert b"hi" in await wire.send(b"junk" + EL + b"say hx" + EC + b"i\r\n")
    assert b"not a command" not in wire.output
    assert b"still here" in await wire.send(AYT)


async def test_a_bare_cr_is_sent_with_a_nul(hogwarts):
    wire = await dial(hogwarts, XTERM, window(40, 10))
    assert b"\r\0" in (sent := await wire.send(b"look\r\0"))
    assert not re.search(rb"\r[^\0\n]", sent)


async def test_a_bare_socket_can_speak_json(hogwarts):
    wire = await dial(hogwarts, b"who\n", b"set output json\n", b"who\n")
    assert b"\xff" not in wire.output.removeprefix(OPENING)
    first, second = (json.loads(row) for row in wire.output.splitlines()[-2:])
    assert (first["text"], second["type"]) == ("Your output is now json.", "text")


async def test_json_asked_for_before_negotiation_ends_is_kept(hogwarts):
    wire = await dial(hogwarts, b"set output json\r\n", XTERM)
    assert json.loads(await wire.send(b"who\r\n"))["type"] == "text"


@pytest.mark.parametrize("hello", [MUD, XTERM])
async def test_a_program_is_not_told_its_game_again_when_negotiation_ends(hogwarts, hello):
    wire = await dial(hogwarts, b"set output json\r\nplay mystery\r\n")
    assert b"{" not in await wire.send(hello)


async def test_a_flood_of_commands_is_read_no_faster_than_keys(castles):
    hogwarts = await castles(keys_per_second=100)
    wire = await dial(hogwarts, NOP * 300)
    await hogwarts.clock.advance(1.9)
    assert not wire.reading
    await hogwarts.clock.advance(0.2)
    assert wire.reading


async def test_a_second_hold_leaves_no_timer_to_cut_a_later_one_short(hogwarts):
    wire = await dial(hogwarts, MUD)
    wire.link.pause_input(1)
    wire.link.pause_input(2)
    await hogwarts.clock.advance(1)
    assert wire.reading
    wire.link.pause_input(5)
    await hogwarts.clock.advance(4)
    assert not wire.reading


async def test_a_client_that_stops_reading_is_dropped_and_its_seat_kept(hogwarts):
    wire = await dial(hogwarts, MUD, b"play mystery\r\n")
    code = re.search(rb"resume ([\w-]+)", wire.output)[1].decode()
    wire.unread = hogwarts.app.settings.limits.output_backlog_bytes + 1
    assert (await wire.send(b"who\r\n"), wire.state) == (b"", "closed")
    back = await hogwarts.connect()
    await back.send(f"resume {code}")
    assert back.objects("table")[0]["id"] == 1


async def test_a_client_that_does_not_hang_up_loses_its_place(castles):
    hogwarts = await castles(connections_per_address=1)
    server = telnet_server(hogwarts)
    first = Wire(server)
    await first.send(b"quit\r\n")
    refused = Wire(server)
    assert refused.output.startswith(b"Your address already has 1 connections, the most allowed.")
    assert (first.state, refused.state) == ("ended", "closed")
    await hogwarts.clock.advance(10)
    assert (first.state, Wire(server).state, Wire(server).state) == ("closed", "open", "closed")


async def test_a_mapped_address_shares_the_limit_and_the_ban_of_its_ipv4_address(castles):
    hogwarts = await castles(connections_per_address=1)
    server, mapped = telnet_server(hogwarts), "::ffff:192.0.2.1"
    states = [Wire(server, peer).state for peer in ("192.0.2.1", mapped, "::ffff:192.0.2.2")]
    assert states == ["open", "closed", "open"]
    minerva = await hogwarts.connect(operator="Minerva")
    await minerva.send("ban 192.0.2.1")
    assert b"banned" in await Wire(telnet_server(hogwarts), mapped).send(MUD)


async def test_a_client_still_negotiating_is_told_of_a_shutdown(hogwarts):
    wire = Wire(server := telnet_server(hogwarts))
    server.stop_listening()
    await hogwarts.clock.advance(1)
    assert (wire.output, wire.state) == (
        OPENING + b"The castle is closing. It will be back soon.\r\n",
        "ended",
    )
    assert len(hogwarts.app.visits) == 0


@pytest.mark.parametrize(("answers", "on"), [((True, False, True), True), ((False, False), False)])
def test_changes_of_mind_that_cross_their_answers_start_no_loop(answers, on):
    sent = []
    options = Options(sent.append, WILL[1], WONT[1])
    for wanted in (True, False, True):
        options.want(ECHO[0], wanted)
    for answer in answers:
        options.receive(ECHO[0], answer)
    assert sent == [WILL + ECHO, WONT + ECHO, WILL + ECHO]
    assert (ECHO[0] in options, options.pending) == (on, {})
