"""A finished table holds no memory, and finding one table reads no other."""

import gc
import weakref


async def test_a_finished_game_is_freed_without_the_garbage_collector(hogwarts):
    ann = await hogwarts.connect("Ann", "screen")
    for game in ("mystery", "trivia"):
        gc.disable()
        try:
            table = hogwarts.app.tables.get(await hogwarts.table(ann, bots=1, game=game))
            match = table.match
            held = list(map(weakref.ref, (table, match._arbiter, match.witnesses[1].view)))
            for _ in range(2):
                await ann.auto()
            await hogwarts.admin(f"end {ann.table}")
            del table, match
            await ann.send("leave")
            await hogwarts.clock.advance(2)
            await hogwarts.admin("audit")  # so that the journal's thread lets go of its last job
            assert [each() for each in held] == [None] * 3
        finally:
            gc.enable()


async def test_coming_back_reads_no_other_table(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    own, other = [hogwarts.app.tables.get(await hogwarts.table(c, bots=1)) for c in (ann, bob)]
    code = ann.resume
    await ann.send("register Ann", "password1", "password1")
    await ann.drop()

    back = await hogwarts.connect()
    state, other.state = other.state, None  # so that reading it would be a fault
    assert "No open table" in (await back.refusal("resume abcdefghjk"))["text"]
    assert hogwarts.app.seating.seat_with(code)[0] is own
    await back.send("login Ann", "password1")
    other.state = state
    assert (back.table, len(back.objects("error"))) == (own.id, 1)
