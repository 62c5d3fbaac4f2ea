"""What Mystery draws: that it fits, that it is true, and what a click on it does."""

from functools import cache
from random import Random

import pytest

from hogwarts_mud.engine.events import EVERYONE, PUBLIC
from hogwarts_mud.engine.panel import Space
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.game import Mystery
from hogwarts_mud.games.mystery.state import State
from hogwarts_mud.terminal.client import to_ascii
from hogwarts_mud.terminal.screen.foot import draw_foot
from hogwarts_mud.text.layout import width
from hogwarts_mud.text.style import line, plain
from tests.games.test_conformance import random_game
from tests.support.rig import CREST, Rig
from tests.support.world import MYSTERY, names, opening

CARDS, BOARD = MYSTERY.cards, MYSTERY.board
TINY, USUAL, LARGE, HUGE = Space(40, 13), Space(80, 15), Space(120, 26), Space(160, 37)
SPACES = [TINY, Space(45, 21), Space(50, 37), USUAL, LARGE, HUGE]
LONG_NAMES = ["Wolfeschlegelste", "哈利波特哈利波特", "Wolfeschlegelstu", "Di", "Ed", "Flo"]


@cache
def records(seats):
    return random_game(MYSTERY, opening(seats, seats, rounds=25), Random(seats))


def panel_of(rig, space, viewer=1, tab="", marks=()):
    ask = rig.ask if rig.asked == viewer else None
    voice = rig.voice(viewer)._replace(marks=dict(marks))
    return MYSTERY.text.panel(rig.view(viewer), ask, voice, space._replace(tab=tab))


def text_of(panel):
    return [plain(line(*row)) for row in panel.rows]


def drawn(*how, **more):
    return "\n".join(text_of(panel_of(*how, **more)))


def click(panel, text, right=0):
    row, found = next((y, row) for y, row in enumerate(text_of(panel)) if text in row)
    return panel.click(row, found.index(text) + right)


def square_on(panel, square):
    """Finds a square by the letters over the board and the numbers beside it."""
    rows = text_of(panel)
    row = next(y for y, row in enumerate(rows) if row[:2].strip() == square[1:])
    return row, rows[0].index(square[0])


def cells_of(panel, card):
    row = next(text for row in panel.rows if f" {card} " in (text := plain(row[-1])))
    return [cell.strip() for cell in row.rpartition(f" {card} ")[2].split("│")[1:]]


def after_a_hunch(**options):
    """Ann asks, Bob shows her Leviosa, and Cy has none."""
    rig = Rig(["potions", "o6", "crest"], ghost="f6", hands={2: ["leviosa"]}, **options)
    return rig.roll(2, 3).type("hunch draco leviosa ron", "show leviosa")


def every_tab(game, view, voice, space):
    tabs = game.text.panel(view, None, voice, space).tabs
    return [game.text.panel(view, None, voice, space._replace(tab=tab)) for tab in tabs]


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_every_tab_fits_any_space_and_keeps_its_height(seats):
    random, heights = Random(seats), {}
    spaces = SPACES + [Space(random.randint(40, 170), random.randint(13, 45)) for _ in range(14)]
    spaces += [Space(300, 93), Space(40, 93), Space(300, 13)]
    witnesses = {viewer: Witness(MYSTERY, seats, viewer) for viewer in (PUBLIC, 1, seats)}
    for record in records(seats):
        for viewer, witness in witnesses.items():
            witness.observe(record.events)
            space, voice = (
                random.choice(spaces),
                Voice(viewer, dict(enumerate(LONG_NAMES[:seats], 1))),
            )
            panels = every_tab(MYSTERY, witness.view, voice, space)
            assert any("Deck: " in row for panel in panels for row in text_of(panel))
            for panel in panels:
                assert len(panel.rows) == heights.setdefault(space, len(panel.rows)) <= space.rows
                assert max(sum(map(width, row)) for row in panel.rows) <= space.columns
                assert (panel.click is None) == (viewer == PUBLIC)


@pytest.mark.parametrize("columns", [40, 46, 47, 80, 160])
def test_the_map_fits_and_has_its_letters_numbers_and_key(columns):
    rig = Rig(["potions", "o6"], opened=["red-key", "green-footsteps"]).roll(2, 3)
    rows = MYSTERY.text.picture(rig.view(1), rig.ask, rig.voice(1), columns)
    text = [plain(row) for row in rows]
    assert max(map(width, rows)) <= columns
    assert text[0].replace(" ", "") == "abcdefghijklmnopqrstuv" and text[13].startswith("13")
    board, key = set("".join(text[:14])), set("".join(text[14:]))
    assert {sign for sign in board - key if not sign.isascii()} <= set("─│╭╮╰╯═║╔╗╚╝·")
    assert "Quirrell" in text[12] and len(rows) <= (17 if columns < 80 else 21)
    assert "?" not in to_ascii("".join(text))


def test_a_board_with_no_row_to_spare_still_fits():
    board = MYSTERY.materials["board"]
    rows = board["grid"].strip().splitlines()
    rows[:3] = [row[:10] + ":" + row[11:] for row in rows[:3]]
    game = Mystery({**MYSTERY.materials, "board": {**board, "grid": "\n".join(rows)}})
    for space in (TINY, Space(80, 13), *SPACES):
        panels = every_tab(game, game.view(6, 1), Voice(1, names(6)), space)
        assert all(len(panel.rows) <= space.rows for panel in panels)
        assert "Herbology" in "".join(text_of(panels[0]))


@pytest.mark.parametrize("space", [TINY, Space(80, 13), USUAL, LARGE, HUGE])
def test_hats_cover_no_name_however_many_share_a_room(space):
    for room in [*BOARD.classrooms, "great-hall"]:
        for count in (2, 6):
            rig = Rig([room] * count + ["k10"] * (count == 2))
            panel = panel_of(rig, space)
            board = [
                row[0] for row in panel.rows if any(s.style.background == "night" for s in row[0])
            ]
            text = "\n".join(map(plain, board))
            hats = [
                s for row in board for s in row if s.style.foreground == "black" and s.text.strip()
            ]
            assert len({hat.style for hat in hats}) == len(rig.hats) + 1, "every hat, and the Ghost"
            assert BOARD.rooms[room].label in text
            if space.rows >= USUAL.rows and room in CARDS.professors:
                assert CARDS.hints[CARDS.professors[room]].short in text


def test_a_large_board_has_whole_names_beside_the_sheet():
    rig = after_a_hunch()
    assert panel_of(rig, LARGE).tabs == ("board",)
    for name in ("Transfiguration", "Against the", "Dark Arts", "McGonagall", "∩", "≡≡≡"):
        assert name in drawn(rig, LARGE)
    assert "─Quirrell" not in drawn(rig, LARGE)
    for name in ("▒▒ gap", "History of Magic", "Professor Quirrell", "Wingardium Leviosa"):
        assert name in drawn(rig, HUGE)


@pytest.mark.parametrize("space", SPACES)
def test_your_last_hunch_stays_in_sight_after_another(space):
    rig = after_a_hunch()
    rig.roll(2, 3, seat=2).type("move transfiguration", "hunch fred locomotor harry")
    assert "Snape, Draco, Leviosa, Ron." in drawn(rig, space)
    assert "Bob showed Leviosa. Cy had none." in drawn(rig, space)
    assert "McGonagall, Fred, Locomotor, Harry." in " ".join(drawn(rig, space, PUBLIC).split())


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("viewer", [1, PUBLIC])
def test_the_longest_hunch_loses_nothing(space, viewer):
    hands = {3: ["crabbe"], 4: ["petrificus"], 5: ["hermione"]}
    rig = Rig(["transfiguration", *["crest"] * 5], ghost="p6", hands=hands).roll(2, 3)
    rig.type("hunch crabbe petrificus hermione", "show", "show", "show", "show")
    voice = Voice(viewer, dict(enumerate(LONG_NAMES, 1)))
    rows = text_of(MYSTERY.text.panel(rig.view(viewer), None, voice, space))
    start = max(
        y for y, row in enumerate(rows) if "McGonagall" in row[:60] and "Crabbe" in row[:70]
    )
    hunch = " ".join(rows[start : start + 2])
    assert "Petrificus" in hunch and "Hermione" in hunch
    assert "▲5" in hunch or "Ed" in hunch


def test_the_last_move_is_marked_until_another_is_made():
    rig = Rig(["k10", "o6"]).roll(2, 3).type("move p10")
    for space in (USUAL, LARGE):
        panel = panel_of(rig, space)
        row, column = square_on(panel, "k10")
        assert text_of(panel)[row][column] == "◎"
    panel = panel_of(rig.roll(2, 3, seat=2).type("ghost m9"), USUAL)
    row, column = square_on(panel, "h9")
    assert text_of(panel)[row][column] == "◎" and "".join(text_of(panel)).count("◎") == 1


def test_the_sheet_shows_who_has_who_lacks_and_who_has_one_of_which():
    rig = Rig(["potions", "o6", "crest"], ghost="f6", hands={2: ["leviosa", "fred"]})
    rig.roll(2, 3).type("hunch draco leviosa ron", "show leviosa")
    marks = {"harry:2": "maybe", "goyle:2": "has", "george:2": "lacks"}
    panel = panel_of(rig, LARGE, marks=marks)
    assert cells_of(panel, "Leviosa") == ["×", "■", "×"]
    assert [cells_of(panel, card)[1] for card in ("Harry", "Goyle", "George")] == ["~", "+", "-"]
    assert "× Goyle" in drawn(rig, USUAL, marks=marks)
    assert {"× crossed off", "+ has", "- lacks", "~ unsure"} <= set(map(plain, panel.key))
    onlooker = panel_of(rig, LARGE, viewer=3)
    assert [cells_of(onlooker, card)[1] for card in ("Draco", "Leviosa", "Fred")] == ["A", "A", ""]
    notes = "\n".join(map(plain, MYSTERY.text.report(rig.view(3), None, rig.voice(3), "notes")))
    assert "Bob has one of Snape, Draco, Leviosa or Ron; does not have Quirrell." in notes


def test_an_unaided_sheet_has_only_the_cards_seen():
    hand = ["draco", "crabbe", "goyle"]
    rig = Rig(["potions", "o6", "crest"], ghost="f6", hands={1: hand, 2: ["fred"]})
    rig.emit(e.HelpSet(e.SEEN, audience=EVERYONE))
    rig.roll(2, 3).type("hunch fred leviosa ron", "show fred")
    panel = panel_of(rig, LARGE)
    found = {card.short: cells_of(panel, card.short) for card in CARDS.hints.values()}
    yours = {card: ["■", "", ""] for card in ("Snape", "Draco", "Crabbe", "Goyle")}
    assert {card: row for card, row in found.items() if any(row)} == yours | {"Fred": ["", "■", ""]}
    notes = "\n".join(map(plain, MYSTERY.text.report(rig.view(1), None, rig.voice(1), "notes")))
    assert "? George" in drawn(rig, USUAL) and "solved" not in notes and "Fred (Bob)" in notes


@pytest.mark.parametrize("seats", [2, 4, 6])
@pytest.mark.parametrize("level", [e.SEEN, e.DEDUCTIONS])
def test_every_sign_on_the_sheet_is_true_of_the_hands(seats, level):
    state, witness, signs = State(BOARD, CARDS, seats), Witness(MYSTERY, seats, 1), set()
    witness.observe([e.HelpSet(level, audience=EVERYONE)])
    for record in records(seats):
        witness.observe(record.events)
        for event in record.events:
            state.apply(event)
        panel = MYSTERY.text.panel(witness.view, None, Voice(1, names(seats)), LARGE)
        rows = [plain(row[-1]).split("│")[-seats:] for row in panel.rows[1:24]]
        for seat, hand in state.hands.items():
            cells = {card: row[seat - 1] for card, row in zip(CARDS.hints, rows, strict=True)}
            for sign in set("".join(cells.values())) - {" "}:
                held = [card in hand for card, cell in cells.items() if sign in cell]
                assert {"■": all(held), "×": not any(held)}.get(sign, any(held))
                signs.add(sign)
    assert signs == {"■"} if level == e.SEEN else signs >= {"■", "×"}


def test_a_small_screen_turns_to_the_cards_for_a_hunch_unless_a_tab_is_chosen():
    rig = Rig(["g6", "o6"]).roll(2, 3)
    assert panel_of(rig, TINY).tab == "board"
    rig.type("move potions")
    assert [panel_of(rig, space).tab for space in SPACES[:4]] == [
        "cards",
        "sheet",
        "board",
        "board",
    ]
    assert panel_of(rig, TINY, tab="board").tab == "board"


@pytest.mark.parametrize("space", [USUAL, LARGE, HUGE])
def test_a_click_on_the_board_moves_a_piece(space):
    rig = Rig(["o7", "i9"]).roll(2, 3)
    panel = panel_of(rig, space)
    squares = {"j7": "move j7", "g13": "ghost g13", "i9": "ghost Bob", "h9": "ghost ", "k5": ""}
    assert {square: panel.click(*square_on(panel, square)) for square in squares} == squares
    assert click(panel, "Transfig") == "move transfiguration"
    assert click(panel_of(rig, space, viewer=2), "Transfig") == ""


def test_a_click_opens_an_accusation_or_answers_a_card():
    rig = Rig(["r4", "o6", "crest"], green=["free-period", "split-bag"])
    assert click(panel_of(rig.roll(2, 3), TINY), "Trapdoor") == "accuse "
    assert click(panel_of(rig.roll(CREST, 3), TINY), "Flying") == "choose flying"
    assert click(panel_of(rig.roll(CREST, 3), USUAL), "Cy") == "choose Cy"
    rig = Rig(["potions", "o6"], ghost="f6", hands={2: ["leviosa"]})
    rig.roll(2, 3).type("hunch draco leviosa ron")
    for space in SPACES:
        panel = panel_of(rig, space, viewer=2)
        assert (
            click(panel, "■ Leviosa" if "■ Leviosa" in "".join(text_of(panel)) else "■ Wingardium")
            == "show leviosa"
        )
        assert "Ann's hunch: Snape, Draco," in drawn(rig, space, viewer=2)


def test_the_smallest_screen_says_what_happened_to_you():
    rig = Rig(["g6", "k9"]).roll(2, 3).type("move potions", "draw")
    (card,) = rig.hand(1) - {"snape"}
    assert f"Your newest card: {CARDS.hints[card].name}." in drawn(rig, TINY)
    rig.roll(2, 3).type("ghost bob")
    assert "You saw Bob's card: McGonagall." in drawn(rig, TINY)
    assert "The Ghost chased you. Ann saw a card." in drawn(rig, TINY, viewer=2)
    assert "chased" not in drawn(rig.roll(2, 3, seat=2).type("move herbology"), TINY, viewer=2)


def test_a_piece_is_whole_on_any_square_of_the_smallest_board():
    rig = Rig(["crest", "potions"], ghost="v9")
    for square in filter(BOARD.is_square, BOARD.names):
        rig.emit(e.HatSent(1, square, audience=EVERYONE))
        assert "@1" in drawn(rig, TINY), square


@pytest.mark.parametrize("level", [e.SEEN, e.DEDUCTIONS])
def test_a_usual_decision_takes_three_rows_of_the_smallest_screen(level):
    rig = Rig(["crest", "crest"])
    rig.emit(e.HelpSet(level, audience=EVERYONE))
    for offer in (rig.roll(2, 3).offer, rig.roll(5, 6).type("move transfiguration").offer):
        assert len(draw_foot((), offer, 0, 40, room=20, most=20).rows) <= 3


def test_a_hunch_in_one_row_keeps_its_label():
    rig = Rig(["transfiguration", *["crest"] * 5], ghost="p6").roll(2, 3)
    rig.type("hunch draco petrificus harry", "show")
    assert "Hunch: Draco, Petrificus, Harry" in drawn(rig, TINY, tab="cards")


def test_hats_on_a_crest_one_row_high_are_whole():
    rig = Rig(["crest"] * 4)
    rows = MYSTERY.text.picture(rig.view(1), None, rig.voice(1), 80)
    assert " @1▲2▲3▲4 " in plain(rows[8])


async def test_each_step_of_a_guided_hunch_fits_the_smallest_screen(hogwarts):
    ann = await hogwarts.connect(output="screen", size=(40, 20))
    await ann.send("play mystery bots=1 pace=untimed")
    await hogwarts.until_asked("visit", ann)
    for typed, last in (("hunch", "George"), ("2", "Sleeping"), ("1", "Norris")):
        await ann.send(typed)
        assert f"[5] {last}" in ann.screen and "PageDown" not in ann.screen


async def test_a_click_on_a_card_adds_it_to_a_guided_hunch(hogwarts):
    ann = await hogwarts.connect(output="screen")
    await ann.send("play mystery pace=untimed")
    for _ in range(30):
        await hogwarts.clock.advance(10)
        if "You visit" in ann.screen:
            break
        await ann.send("1")
    await ann.send("hunch")
    await ann.click("Goyle")
    assert "Goyle, and which spell?" in ann.screen


@pytest.mark.parametrize(
    ("right", "key", "steps"),
    [(0, "harry", ["no", "yes", None]), (20, "harry:2", ["has", "lacks", "maybe", None])],
)
def test_clicks_step_through_the_marks(right, key, steps):
    rig, marks = after_a_hunch(), {}
    for expected in steps:
        voice = Voice(1, {1: "Ann", 2: "Potter", 3: "Cy"}, marks)
        panel = MYSTERY.text.panel(rig.view(1), None, voice, USUAL._replace(tab="sheet"))
        command = click(panel, "Harry", right)
        marks, _ = MYSTERY.mark(voice, command.removeprefix("mark "))
        assert marks.get(key) == expected
