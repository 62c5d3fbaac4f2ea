"""A crowd holds up no player. Order is tested, and never time."""

from tests.support.castle import settle


def note_writes(clients):
    order = []
    for client in clients:
        client.on_write = lambda data, client=client: order.append(client)
    return order


async def test_players_see_a_move_before_the_gallery_and_the_gallery_misses_nothing(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob)
    gallery = [await hogwarts.connect() for _ in range(20)]
    for spectator in gallery:
        await spectator.send("watch 1")
    order = note_writes([ann, bob, *gallery])
    mover = ann if ann.decision else bob
    await mover.auto()
    assert set(order[:2]) == {ann, bob} and set(order[2:]) == set(gallery)

    late = await hogwarts.connect()
    await late.send("watch 1")
    assert all(spectator.events() == late.events() for spectator in gallery)


async def test_a_key_is_echoed_while_the_chat_is_still_going_round(hogwarts):
    crowd = [await hogwarts.connect(output="screen") for _ in range(30)]
    speaker, typist = crowd[0], crowd[-1]
    order = note_writes(crowd)
    speaker.feed(b"chat hello\r")
    note = crowd[1].on_write
    crowd[1].on_write = lambda data: (note(data), typist.feed(b"x"))
    await settle()
    assert order.index(typist) < 8
    assert all("hello" in each.screen for each in crowd)


async def test_a_room_has_its_players_back_when_they_get_up_or_the_game_ends(hogwarts):
    ann, bob, cat = [await hogwarts.connect(name, "pipe") for name in ("Ann", "Bob", "Cat")]
    await hogwarts.table(ann, bob)
    assert "Here with you" not in await cat.send("look")
    await ann.send("leave")
    assert "Here with you: Ann." in await cat.send("look")
    await ann.send(f"resume {ann.resume}")
    await cat.send("say boo")
    assert "boo" not in ann.news()
    await hogwarts.admin("end 1")
    assert "Here with you: Bob and Ann." in await cat.send("look")


async def test_a_crowded_room_names_a_few_and_counts_the_rest(hogwarts):
    crowd = [await hogwarts.connect(output="pipe") for _ in range(15)]
    assert f"{await crowd[12].name()} and 2 more." in await crowd[0].send("look")


async def test_a_spectator_who_is_behind_is_caught_up_before_anything_else(hogwarts):
    ann, bob, eve = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Eve")]
    await hogwarts.table(ann, bob)
    await eve.send("watch 1")
    put_off = []
    hogwarts.app.low_priority.add = lambda job, last=False: put_off.append(job)
    told = len(eve.events())
    await (ann if ann.decision else bob).auto()
    await ann.send("say there")
    assert len(eve.events()) == told
    for job in put_off:
        job()
    assert len(eve.events()) == len(hogwarts.replay("public")) > told
    assert eve.objects()[-1]["text"] == "Ann says: there"
