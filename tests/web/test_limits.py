"""Bad, slow and greedy clients of the web's port."""

import logging
import re

from hogwarts_mud.web.headers import HEADERS
from tests.web.rig import HANDSHAKE, PROXIED, frame, read_to_the_end, via

GET = b"GET /join/1?code=secret HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
POST = b"POST /session HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
BAD_REQUESTS = [
    b"\x16\x03\x01secret\r\n\r\n",
    GET.replace(b" HTTP/1.1", b" x HTTP/1.1"),
    GET.replace(b"Host: localhost\r\n", b""),
    GET.replace(b"/join/1", b"http://[/"),
    GET.replace(b"/join/1", b"http://localhost:99999/"),
    GET.replace(b"/join/1", b"/\xff%ff%00"),
    GET.replace(b"GET /join/1?code=secret", b"CONNECT secret:x"),
    GET.replace(b"Host", b"Cookie: hogwarts=secret\0\r\nHost"),
    GET.replace(b"Host", b"Cookie: " + b"secret" * 2000 + b"\r\nHost"),
    GET.replace(b"Host", b"Expect: \xff\r\nHost"),
    POST + b"Transfer-Encoding: chunked\r\n\r\nsecret\r\n",
    POST + b"Content-Length: -1\r\n\r\nsecret",
    HANDSHAKE.replace(b"AAAA", b"\xff"),
    HANDSHAKE.replace(b"13", b"\xff"),
]


async def test_every_response_has_the_headers(web):
    page = await web.request("GET", "/")
    script = await web.request("GET", re.search(r'"(/static/\S+\.js)"', await page.text())[1])
    assert (script.headers["Content-Encoding"], script.content_type) == ("gzip", "text/javascript")
    assert ("immutable" in script.headers["Cache-Control"], page.headers["Cache-Control"]) == (
        True,
        "no-store",
    )
    paths = ("/nowhere", "/ws", "/session", "/static/old/web/static/main.js")
    others = [await web.request("GET", path) for path in paths]
    others.append(await web.request("GET", "/", {"Host": "other.example"}))
    assert [each.status for each in others] == [404, 400, 405, 404, 421]
    for response in (page, script, *others):
        assert {name: response.headers.get(name) for name in HEADERS} == HEADERS


async def test_a_bad_request_is_refused_and_is_neither_logged_nor_quoted(web, caplog):
    for request in BAD_REQUESTS:
        reader, _ = await web.raw(request)
        answer = await reader.readuntil(b"\r\n\r\n")
        assert re.match(rb"HTTP/1.. 4", answer) and b"Content-Security-Policy" in answer, request
        length = int(re.search(rb"Content-Length: (\d+)", answer)[1])
        assert b"secret" not in await reader.readexactly(length)
    reader, writer = await web.raw(POST + b"Expect: 100-continue\r\nContent-Length: 9\r\n\r\nsec")
    await reader.readuntil(b"Continue")
    writer.close()
    for frames in (b"\xff\xff", frame(b"\xff"), frame(b"x", opcode=3)):
        assert b"\x88\x02\x03" in await read_to_the_end(
            (await web.raw(HANDSHAKE + frames + frame(b"", 8)))[0]
        )
    assert [each for each in caplog.records if each.levelno >= logging.WARNING] == []


async def test_an_unfinished_request_is_dropped_but_a_socket_is_not(web):
    unfinished = (b"", GET[:-2], HANDSHAKE[:-2], POST + b"Content-Length: 9\r\n\r\n")
    readers = [(await web.raw(data))[0] for data in unfinished]
    page = await web.page()
    web.clock.skip(30)
    assert [await read_to_the_end(each) for each in readers] == [b""] * 4
    assert "Great Hall" in await page.ask("map")


async def test_one_address_cannot_take_all_the_room_for_loading_pages(webs):
    web = await webs(most_loading=4)
    await web.page()  # a socket takes none of it
    (first, writer), _ = await web.raw(), await web.raw()
    assert await read_to_the_end((await web.raw(GET))[0]) == b""
    writer.write(GET)
    assert b"200 OK" in await read_to_the_end(first)


async def test_when_that_room_is_full_a_newcomer_takes_the_place_of_a_silent_client(webs):
    web = await webs(most_loading=4)
    silent = [await web.raw(source=f"127.0.0.{number}") for number in (2, 2, 3, 3)]
    assert b"200 OK" in await read_to_the_end((await web.raw(GET))[0])
    assert await read_to_the_end(silent[0][0]) == b""


async def test_empty_messages_are_charged_for(webs):
    web = await webs(commands_per_second=1)  # a budget of 50 ms
    page = await web.page()
    await page.send(*[""] * 1000)
    assert (await page.until("ready"))["answered"] < 500


async def test_a_banned_visitor_is_shown_nothing_while_its_cookie_is_looked_up(web):
    await web.admin("ban everyone 127.0.0.1")
    handshake = HANDSHAKE.replace(b"/ws", b"/ws?page").replace(
        b"Host", b"Cookie: hogwarts=x\r\nHost"
    )
    reader, _ = await web.raw(handshake + frame(b"x", opcode=2))
    assert b'"type":"castle"' not in await reader.readuntil(b"You are banned")


async def test_sockets_are_limited_by_forwarded_address_and_in_all(webs):
    web = await webs(server=PROXIED, connections=2, connections_per_address=1)
    ann = await web.page("Ann", via("192.0.2.1"))
    twin = await web.socket(headers=via("192.0.2.1"))
    assert (await twin.end(), "the most allowed" in twin.text()) == (1013, True)
    await web.page("Bob", via("192.0.2.2"))
    late = await web.socket(headers=via("192.0.2.3"))
    assert (await late.end(), "castle is full" in late.text()) == (1013, True)
    await ann.send("quit")
    await ann.end()
    assert "You are now Ann" in (await web.page("Ann", via("192.0.2.1"))).text()


async def test_an_address_may_ask_for_only_so_many_pages(webs):
    web = await webs(server=PROXIED, connections_per_address=1)

    async def status(address):
        return (await web.request("GET", "/", via(address))).status

    assert [await status("192.0.2.1") for _ in range(7)] == [200] * 6 + [429]
    assert (await web.status_of_socket(via("192.0.2.1")), await status("192.0.2.2")) == (429, 200)
    web.clock.skip(60)
    assert await status("192.0.2.1") == 200


async def test_lines_past_the_rate_wait_and_a_flood_is_refused_once(webs):
    web = await webs(commands_per_second=20, queued_lines=30)
    ann = await web.socket()
    await ann.until("text")
    await ann.send(*(f"say {number}" for number in range(100)))
    await ann.until("text", saying="19")
    await ann.socket.send_bytes(b"")
    await ann.until("error", saying="binary")
    assert sum(each.get("topic") == "said" for each in ann.received) == 20
    assert ann.text().count("later ones are dropped") == 1
    web.clock.skip(1)
    await ann.until("text", saying="20")


async def test_a_flood_of_pings_is_read_only_as_fast_as_the_allowance(webs):
    web = await webs(commands_per_second=20, line_length=80)  # 32,000 bytes, and 3,200 a second
    ping, pong = frame(b"p" * 94, opcode=9), b"\x8a\x5e" + b"p" * 94
    reader, _ = await web.raw(HANDSHAKE + ping * 500 + frame(b"quit"))
    for _ in range(300):
        await reader.readuntil(pong)
    assert ", web," in await web.admin("sessions")
    while ", web," in await web.admin("sessions"):
        web.clock.skip(1)
    assert web.clock.now() >= 4


async def test_a_client_that_never_reads_is_dropped(webs):
    web = await webs(output_backlog_bytes=50_000)
    ann = await web.page("Ann")
    _, writer = await web.raw(HANDSHAKE + frame(b"name Bob"))
    writer.transport.pause_reading()
    await ann.until("text", saying="is now called Bob")
    while web.limiter.total == 2:
        writer.write(frame(b"rules trivia") * 20)
        await ann.ask("tables")
    while "Bob has gone" not in ann.text():
        await ann.until("text")
    assert "Bob" not in await web.admin("sessions")
