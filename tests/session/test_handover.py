"""Carrying on in another process: after a planned handover, and after a crash."""

import json
from collections import Counter
from dataclasses import MISSING, asdict, fields
from functools import partial

import pytest

from hogwarts_mud.app.handover import throttles_of
from hogwarts_mud.app.renaming_and_erasing import erase, rename
from hogwarts_mud.app.resuming import HICCUP
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.node.backend import AppBackend
from hogwarts_mud.runtime.portable import dump, load
from hogwarts_mud.runtime.rate_limits import Throttle
from hogwarts_mud.store.moderation import Sanction
from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.connection import TerminalConnection
from hogwarts_mud.terminal.link import Arrival
from hogwarts_mud.visits import visit as v
from hogwarts_mud.visits.ignored import Ignored, Trail
from hogwarts_mud.visits.origin import Key, Origin
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.web.socket_client import SocketClient
from hogwarts_mud.web.socket_link import SocketArrival
from tests.support.castle import PASSWORD
from tests.support.client import Client
from tests.support.clock import settle
from tests.support.moving import MovingHarness

either_way = pytest.mark.parametrize("crash", [False, True], ids=["planned", "crash"])


@pytest.fixture
async def hogwarts(tmp_path, monkeypatch):
    monkeypatch.setattr(Client, "keeps_state", True)
    harness = await MovingHarness.open(tmp_path / "data")
    yield harness
    await harness.close()


class Page(Client):
    def __init__(self, hogwarts):
        def admit(link, kept=None):
            backend, arrival = (
                AppBackend(hogwarts.app),
                SocketArrival(Origin(site="x"), True, False),
            )
            return SocketClient(hogwarts.app, link, arrival, backend._feed, backend._assets, kept)

        self.readmit = admit
        super().__init__(admit, None, True)
        hogwarts._clients.append(self)

    def send(self, texts):
        for text in texts if self.connected else ():
            self._take(json.loads(text))

    async def type(self, *lines):
        for typed in lines:
            self._far_end.receive(typed)
            await settle()


def words(client):
    return "\n".join(each["text"] for each in client.objects("text", "error"))


def test_every_field_of_a_visit_survives():
    """A new field needs a value here that is not its default."""
    visit = v.Visit(
        *(7, "Ann", "library", Origin("10.0.0.1", Key("f", "t"), token="c")),
        *(Preferences("screen", birthday=(7, 31), chosen={"bell": True}, chosen_here={"a"}), True),
        *(True, v.SignedIn(1, "Ann", "Ravenclaw", True, "m"), ("Owl11",), True, "d", True, True),
        *(3, "playing", {3}, {2}, {1}, Counter({2**62: 1})),
        password_prompt=v.PasswordPrompt("register", "Ann", "repeat", "d"),
        confirmation=v.PendingConfirmation(4, Action("accuse", ("a", "b")), "Sure?"),
        erasure_asked=(2, 1.5),
        may_type_password=True,
        afk=v.AwayNote("tea", "Back soon.", {8}),
        owls_put_off=True,
        ignoring={"bob": Ignored("Bob", 2, 8, "f", Trail("10.0.0.2", 9, {4}))},
        contacts={"visit 8": True},
        last_teller=v.OwlSender(2),
        new_tellers={8: "Bob"},
        staff_heard={"Minerva": 1},
        invitations={"Bob": 3},
        cookie_digest="d",
        name_rank=1,
        moves=2,
        letters_read={"a": 5},
        program=True,
    )
    for each in fields(visit):
        default = each.default if each.default_factory is MISSING else each.default_factory()
        assert getattr(visit, each.name) != default, each.name
    assert repr(asdict(load(v.Visit, dump(visit)))) == repr(asdict(visit))


@either_way
@pytest.mark.parametrize("game", ["mystery", "trivia", "quiz"])
async def test_a_game_goes_on_and_each_event_is_told_once(hogwarts, game, crash):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.connect("Bob", output="screen")
    await hogwarts.table(ann, bob, bots=1, game=game, pace="fast")
    cy = await hogwarts.connect("Cy")
    await cy.send("watch 1")
    for _ in range(3):
        goal = len(ann.events()) + 5
        await hogwarts.play_until([ann, bob], lambda goal=goal: len(ann.events()) > goal)
        await hogwarts.move(crash)
    for client, viewer in ((ann, "Ann"), (bob, "Bob"), (cy, "public")):
        told = [(each["seq"], each["kind"]) for each in client.events()]
        assert told == [(each["seq"], each["kind"]) for each in hogwarts.replay(viewer)]
        assert len(client.objects("table", "lineup")) == 2
        assert words(client).count(HICCUP) == 3 * crash
        assert not any(each in words(client) for each in ("is back", "has gone", "lost the conn"))
    if not crash:
        asked = [each["id"] for each in ann.objects("decision")]
        assert len(asked) == len(set(asked))


async def test_what_was_stored_but_not_sent_is_told_even_if_it_ended_the_game(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, bots=1, game="quiz questions=3")
    bob.connected = False
    await hogwarts.play_until([ann], lambda: hogwarts.app.tables.get(1).ended or bob.feed("auto\n"))
    await hogwarts.move(crash=True)
    assert [each["seq"] for each in bob.events()] == [e["seq"] for e in hogwarts.replay("Bob")]
    for client in (ann, bob):
        summaries = [each for each in client.objects("text") if each.get("topic") == "summary"]
        assert len(client.objects("game_over")) == len(summaries) == 1


@either_way
async def test_requests_for_a_pause_and_a_rematch_carry_on(hogwarts, crash):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, bots=1, pace="fast")
    await ann.send("pause")
    await hogwarts.move(crash)
    assert "The game is paused" in await bob.ask("pause")
    await hogwarts.admin("end 1")
    await hogwarts.move(crash)
    await ann.send("rematch")
    await hogwarts.move(crash)
    await bob.send("rematch")
    assert (ann.table, bob.table, len(bob.objects("lineup"))) == (2, 2, 2)


async def test_a_seat_that_was_stored_but_not_told_of_is_taken(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await ann.send("host mystery")
    bob.connected = False
    await bob.send("join 1")
    await hogwarts.move(crash=True)
    assert (bob.table, await bob.whereabouts()) == (1, "seated at table 1")


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_screen_comes_back_as_it_was(hogwarts, size):
    ann = await hogwarts.connect("Ann", output="screen", size=size)
    bob = await hogwarts.connect("Bob", output="screen", size=size)

    async def check():
        def seen():
            cursors = [(each.rows, each.display.cursor.x) for each in (ann, bob)]
            return cursors, [ann.display.buffer[y][x] for y in range(24) for x in range(80)]

        before = seen()
        ann.news()
        await hogwarts.move()
        for each in (ann, bob):
            await each.press("\x1b[I")  # no key, but any input brings on the first frame
        assert "\x1b[2J" in ann.news()
        assert seen() == before

    await ann.send("look", "say hello there")
    await ann.press("say hel")
    await bob.send("help")
    await check()
    await ann.press("\x03")
    await hogwarts.table(ann, bob, bots=1, pace="fast")
    await check()
    for keys in ("say good luck\r", "\x1b[C", "\x1b[5~", "\x1bsay é\x1b[D"):
        goal = len(ann.events()) + 6
        await hogwarts.play_until([ann, bob], lambda goal=goal: len(ann.events()) > goal)
        await ann.press(keys)
        await check()
    await ann.press("\x03\x12hello")
    assert "say hello there" in ann.rows[-1]
    await ann.press("\x03")
    await hogwarts.admin("end 1")
    await check()
    await ann.send("replay 1 player", "step 9")
    await bob.send("rematch")
    await check()
    await ann.send("step")
    assert "Replay 1" in ann.rows[0]


async def test_a_screen_is_repainted_at_once_only_after_a_long_gap(hogwarts):
    ann = await hogwarts.connect("Ann", output="screen")
    before, _ = ann.screen, ann.news()
    await hogwarts.move()
    assert not ann.news()
    async with hogwarts.gap(seconds=20):
        ann.write(b"The castle is not answering.")
    assert ann.screen == before


async def test_a_professors_question_and_a_guests_things_are_kept(hogwarts):
    ann = await hogwarts.connect("Ann")
    castle, lore = hogwarts.app.castle, hogwarts.app.castle.lore
    key, professor = next(each for each in lore.characters.items() if each[1].quiz)
    hogwarts.app.visits.move(visit := ann._far_end.visit, castle.cast.room_of(professor))
    await castle.finds.change(visit, add=list(lore.things)[:1])
    carried = await ann.ask("inventory")
    await ann.send(f"ask {key} for a question")
    answer = castle.quizzing.waiting_for(visit).question.answer
    await hogwarts.move()
    assert "That would be a house point" in await ann.ask(f"answer {answer}")
    await hogwarts.move(crash=True)
    assert await ann.ask("inventory") == carried


async def test_lines_carry_on_without_a_byte_repeated(hogwarts):
    plain = await hogwarts.connect("Ann", output="plain")
    arrival = Arrival(Terminal("mudlet", {}, 80, 24, edits_lines=True))

    def admit(link, kept=None):
        return TerminalConnection(hogwarts.app, link, arrival, kept)

    mud = Client(admit, None, False)
    mud.readmit = admit
    hogwarts._clients.append(mud)
    await plain.press(b"say caf\xc3")
    await mud.press("say hal")
    before = plain.output, mud.output
    await hogwarts.move()
    assert (plain.output, mud.output) == before
    await plain.press(b"\xa9\r")
    await mud.press("ves\n")
    assert "café" in words(mud)
    assert "halves" in words(plain)


async def test_queued_lines_run_once_and_early_ones_wait(hogwarts):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    ann.feed("say one\nsay two;say three\n")
    async with hogwarts.gap():
        hogwarts.when_attached = partial(ann.feed, "say four\n")
    await hogwarts.move(crash=True)
    said = [each["data"]["words"] for each in bob.objects("text") if each.get("topic") == "said"]
    assert " ".join(said).replace(";say", "") == "one two three four"


@either_way
@pytest.mark.parametrize("opening", ["login Harry\r", "login Harry "])
async def test_a_password_that_is_being_typed_stays_hidden(hogwarts, crash, opening):
    await (await hogwarts.register()).drop()
    ann, bob = await hogwarts.connect(output="screen"), await hogwarts.connect()
    await ann.press(opening)
    await ann.press(PASSWORD[:3])
    await hogwarts.move(crash)
    await ann.press(PASSWORD[3:])
    await ann.press("\r")
    assert PASSWORD[3:8].encode() not in ann.output + bob.output + b"".join(ann.kept.values())
    assert ("Welcome back, Harry" in words(ann)) != crash
    assert "not a command" not in words(ann)


@either_way
async def test_no_clock_runs_in_the_gap(hogwarts, crash):
    ann, bob = await hogwarts.connect("Ann"), await hogwarts.connect("Bob")
    await hogwarts.table(ann, bob, bots=1, pace="fast")
    asked = await hogwarts.play_until([], lambda: next((c for c in (ann, bob) if c.decision), None))
    seconds = asked.decision.seconds
    await hogwarts.clock.advance(5)
    async with hogwarts.gap(crash, seconds=3600):
        await hogwarts.clock.advance(9)
    await hogwarts.clock.advance(seconds - 0.5 - (0 if crash else 5))
    assert "Your time ran out" not in words(asked)
    await hogwarts.clock.advance(1)
    assert "Your time ran out" in words(asked)


@either_way
async def test_a_gathering_table_its_invitations_and_names_carry_on(hogwarts, crash):
    ann, bob, cy = [await hogwarts.connect(name) for name in ("Ann", "Bob", "Cy")]
    await ann.send("host mystery private", "invite Bob", "ignore Cy")
    await cy.send("watch bots")
    async with hogwarts.gap(crash):
        newcomer = Client(partial(hogwarts._wiring.admit, **ann.admit.keywords), None, False)
        newcomer.feed("name Ann\n")
    assert "already called Ann" in words(newcomer)
    await hogwarts.clock.advance(600)
    await bob.send("accept")
    assert [await each.whereabouts() for each in (ann, bob)] == ["seated at table 1"] * 2
    assert len(cy.objects("lineup")) == 2
    await cy.send("leave", "name Cyril", "tell Ann psst")
    assert "psst" not in words(ann)


@either_way
async def test_what_operators_did_in_the_gap_applies(hogwarts, crash):
    ann, bob, cy, flo = [await hogwarts.register(name) for name in ("Ann", "Bob", "Cy", "Flo")]
    di, ed = [await hogwarts.connect(name, address="10.0.0.1") for name in ("Dilys", "Eddie")]
    operator = await hogwarts.connect(operator="Minerva")
    await operator.send("mute Dilys 1h")
    revoked = await hogwarts.connect(operator="Albus", key=("gone", "text"))
    async with hogwarts.gap(crash):
        app, named = hogwarts.app, hogwarts.app.store.account_named
        await rename(app, "Minerva", await named("Ann"), "Annie")
        await erase(app, await named("Bob"), "Minerva")
        await app.operators.reset_password("Minerva", await named("Flo"), "another hash")
        app.sanctions.add(Sanction("ban", "account", "cy", "Cy", None, ""))
    assert await ann.name() == "Annie"
    assert [each.connected for each in (bob, cy, flo, revoked)] == [False] * 4
    assert "You are muted" in await di.ask("say hello")
    assert "You are muted" not in await ed.ask("say hello")


async def test_an_upgrade_forgets_neither_guesses_nor_what_a_report_quotes(hogwarts):
    await (await hogwarts.register()).drop()
    ann, bob = await hogwarts.connect("Ann", address="10.0.0.1"), await hogwarts.connect("Bob")
    await ann.send("say something rude")
    await ann.send(*["login Harry not-the-one"] * hogwarts.settings.limits.guesses_per_account)
    await hogwarts.move()
    assert "Too many wrong passwords" in await ann.ask(f"login Harry {PASSWORD}")
    await bob.send("report Ann rudeness")
    assert "something rude" in hogwarts.dump()


async def test_every_throttle_is_handed_over(hogwarts, monkeypatch):
    made, make = set(), Throttle.__init__
    monkeypatch.setattr(Throttle, "__init__", lambda own, *how: made.add(own) or make(own, *how))
    await hogwarts.move()
    assert set(dict(throttles_of(hogwarts.app)).values()) == made


async def test_the_words_of_one_who_is_erased_between_nodes_do_not_come_back(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.connect("Bob")
    await ann.send("say my street is Privet Drive")

    async def erase_ann(app):
        await erase(app, await app.store.account_named("Ann"), "Minerva")

    async with hogwarts.gap(offline=erase_ann):
        pass
    await bob.send("report Ann rudeness")
    assert "Privet Drive" not in hogwarts.dump()


@either_way
async def test_a_page_is_sent_nothing_twice_and_its_lines_are_counted(hogwarts, crash):
    page = Page(hogwarts)
    await page.type("play mystery pace=untimed", "auto")
    once = "welcome", "table", "lineup", "components", "event"
    before = page.objects(*once)
    await hogwarts.move(crash)
    assert page.objects(*once) == before
    assert len(page.objects("recount")) == crash
    await page.type(*[None] * crash, "who")
    assert page.objects("ready")[-1]["answered"] == (1 if crash else 3)


async def test_what_cannot_be_read_starts_a_new_visit(hogwarts):
    ann = await hogwarts.connect("Ann", output="plain")
    async with hogwarts.gap():
        ann.kept["visit"] = ann.kept["visit"].replace(b'"version":1', b'"version":99')
    assert "so this is a new one" in words(ann)
    assert await ann.name() != "Ann"
