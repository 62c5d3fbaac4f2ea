"""A crowd holds up no player, and leaves nothing behind. Order is tested, and never time."""

import asyncio
import gc
import weakref

import pytest

from hogwarts_mud.castle.leisure import Leisure
from tests.support.castle import FakeClock, settle


def note_writes(clients):
    order = []
    for client in clients:
        write = client.write
        client.write = lambda data, c=client, w=write: (order.append(c), w(data))
    return order


async def test_players_see_a_move_before_the_gallery_and_the_gallery_misses_nothing(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob)
    gallery = [await hogwarts.connect() for _ in range(20)]
    for spectator in gallery:
        await spectator.send("watch 1")
    order = note_writes([ann, bob, *gallery])
    mover = ann if ann.decision else bob
    mover.session.receive(b"auto\n")
    await settle()
    assert set(order[:2]) == {ann, bob} and set(order[2:]) == set(gallery)

    late = await hogwarts.connect()
    await late.send("watch 1")
    assert all(spectator.events() == late.events() for spectator in gallery)


async def test_a_key_is_echoed_while_the_chat_is_still_going_round(hogwarts):
    crowd = [await hogwarts.connect(output="screen") for _ in range(30)]
    speaker, typist = crowd[0], crowd[-1]
    order = note_writes(crowd)
    speaker.session.receive(b"chat hello\r")
    write = crowd[1].write
    crowd[1].write = lambda data: (write(data), typist.session.receive(b"x"))
    await settle()
    assert order.index(typist) < 8
    assert all("hello" in each.screen for each in crowd)


async def test_work_at_leisure_goes_on_after_a_fault_and_countdowns_come_last():
    leisure, done = Leisure(FakeClock()), []
    leisure.add(lambda: done.append("tick"), last=True)
    for job in (lambda: done.append(1), lambda: 1 / 0, lambda: done.append(2)):
        leisure.add(job)
    await settle()
    assert done == [1, 2, "tick"]


async def test_on_a_busy_server_leisure_still_gets_its_share():
    clock, done = FakeClock(), []
    leisure = Leisure(clock)

    def job():
        clock.time += 1
        done.append(clock.time)

    for _ in range(100):
        leisure.add(job)
    clock.time += 40
    await asyncio.sleep(0)
    assert len(done) == 10
    await settle()


async def test_countdowns_thin_out_on_a_busy_loop_but_do_not_stop():
    clock, done = FakeClock(), []
    leisure = Leisure(clock)
    for _ in range(20):
        leisure.add(lambda: done.append(clock.time), last=True)
    for _ in range(9):
        clock.time += 0.008
        await asyncio.sleep(0)
    assert done == pytest.approx([0.024, 0.048, 0.072])
    await settle()
    assert len(done) == 20


async def test_a_spectator_who_is_behind_is_caught_up_before_anything_else(hogwarts):
    ann, bob, eve = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Eve")]
    table = await hogwarts.table(ann, bob)
    await eve.send("watch 1")
    hogwarts.castle.leisure.add = lambda job, last=False: job.__name__ == "catch_up" or job()
    told = len(eve.events())
    await (ann if ann.decision else bob).send("auto")
    assert len(eve.events()) == told
    await ann.send("say there")
    assert len(eve.events()) == len(table.match.witnesses["public"].events) > told
    assert eve.objects()[-1]["text"] == "Ann says: there"


async def test_a_room_has_its_players_back_when_they_get_up_or_the_game_ends(hogwarts):
    ann, bob, cat = [await hogwarts.connect(name, "pipe") for name in ("Ann", "Bob", "Cat")]
    table = await hogwarts.table(ann, bob)
    code = table.resume_code(ann.person)
    assert "Here with you" not in await cat.send("look")
    await ann.send("leave")
    assert "Here with you: Ann." in await cat.send("look")
    await ann.send(f"resume {code}")
    await cat.send("say boo")
    assert "boo" not in ann.news()
    await hogwarts.castle.tables.abandon(table)
    assert "Here with you: Bob and Ann." in await cat.send("look")


async def test_a_crowded_room_names_a_few_and_counts_the_rest(hogwarts):
    crowd = [await hogwarts.connect(output="pipe") for _ in range(15)]
    assert f"{crowd[12].person.name} and 2 more." in await crowd[0].send("look")


async def test_a_finished_game_is_freed_without_the_garbage_collector(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    for game in hogwarts.castle.games:
        gc.disable()
        try:
            table = await hogwarts.table(ann, bots=1, game=game)
            match = table.match
            held = list(map(weakref.ref, (table, match._arbiter, match.witnesses[1].view)))
            await ann.send("auto", "auto")
            await hogwarts.castle.tables.abandon(table)
            del table, match
            await ann.send("leave")
            await hogwarts.clock.advance(2)
            await hogwarts.summaries()  # so that the journal's thread has let go of its last job
            assert [each() for each in held] == [None] * 3
        finally:
            gc.enable()


async def test_coming_back_reads_no_other_table(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    own, other = await hogwarts.table(ann, bots=1), await hogwarts.table(bob, bots=1)
    code, reads = own.resume_code(ann.person), []
    other.chairs.members = lambda: reads.append(1) or []
    await ann.send("register Ann", "password1", "password1")
    await ann.drop()

    back = await hogwarts.connect()
    assert "No open table" in (await back.refusal("resume abcdefghjk"))["text"]
    assert hogwarts.castle.usher.seat_with(code)[0] is own
    await back.send("login Ann", "password1")
    assert (back.person.table, reads) == (own.id, [])
