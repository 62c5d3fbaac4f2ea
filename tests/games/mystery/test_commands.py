import pytest

from hogwarts_mud.games.mystery.events import HunchMade
from hogwarts_mud.games.mystery.text import lesson
from hogwarts_mud.text.layout import wrap
from hogwarts_mud.text.refusals import Ambiguous, Illegal, NotUnderstood
from hogwarts_mud.text.style import marked, plain
from tests.support.rig import CREST, Rig
from tests.support.world import MYSTERY


def visiting():
    return Rig(["g6", "crest"]).roll(2, 3).type("move potions")


@pytest.mark.parametrize(
    "typed",
    [
        "fred leviosa ron",
        "RON, Fred; lev",
        "fred levoisa ron",
        "fred weasley wingardium leviosa ron weasley",
        "snape fred wing ron",
        "Professor Snape, did you catch Fred Weasley casting a Wingardium Leviosa spell on Ron?",
    ],
)
def test_cards_are_named_in_any_order_case_and_length(typed):
    assert visiting().read(f"hunch {typed}").action.args == ("fred", "leviosa", "ron")


@pytest.mark.parametrize(
    ("typed", "refusal", "text"),
    [
        ("weasley leviosa harry", Ambiguous, "Fred Weasley or George Weasley"),
        ("draco potion ron", Ambiguous, "Forgetfulness Potion or Sleeping Potion"),
        ("draco fred leviosa ron", Ambiguous, "both culprit cards"),
        ("fred weasley leviosa", NotUnderstood, "Name a victim"),
        ("hagrid leviosa ron", NotUnderstood, "No card matches"),
        ("", NotUnderstood, "Name a culprit"),
        ("filch draco leviosa ron", Illegal, "Professor Snape"),
    ],
)
def test_a_refused_hunch_says_why(typed, refusal, text):
    with pytest.raises(refusal, match=text):
        visiting().read(f"hunch {typed}")


@pytest.mark.parametrize("typed", ["potions", "POT", "to the potions dungeon", "snape"])
def test_a_room_is_named_by_itself_or_its_professor(typed):
    assert Rig(["g6", "crest"]).roll(2, 3).read(f"move {typed}").action.args == ("potions",)


def test_a_room_out_of_reach_is_approached_round_the_pieces():
    rig = Rig(["v9", "crest"]).roll(2, 3)
    (square,) = rig.read("move potions").action.args
    layout = rig.view().layout
    assert layout.distance(square, "potions") == layout.distance("v9", "potions") - 5


def test_a_shut_room_is_approached_after_a_warning():
    intent = Rig(["j6", "crest"]).roll(2, 3).read("move office")
    assert intent.action.args == ("j4",)
    assert "No green card has opened a way to Filch's Office" in intent.warning


def test_the_ghost_can_be_sent_to_a_door():
    intent = Rig(["crest", "potions"]).roll(2, 3).read("ghost potions")
    assert (intent.action.args, intent.warning) == (("f6",), "")


@pytest.mark.parametrize(
    ("hat", "room"), [("crest", "flying"), ("crest", "library"), ("f6", "potions")]
)
def test_a_door_that_is_far_shut_or_taken_is_approached_after_a_warning(hat, room):
    intent = Rig([hat, "crest"]).roll(2, 3).read(f"ghost {room}")
    assert "cannot put the Ghost at the door" in intent.warning
    assert f"to {intent.action.args[0]} instead?" in intent.warning


def test_a_move_that_gets_no_nearer_is_warned_of_and_listed_as_blocked():
    rig = Rig(["m4", "crest"], ghost="m5", opened=["blue-key"]).roll(2, 3)
    assert "no nearer to the Potions" in rig.read("move potions").warning
    assert not any(rig.read(option.command).warning for option in rig.offer.options)
    assert any("wait for" in option.label for option in rig.offer.options)


def test_a_draw_that_names_a_card_is_warned_of():
    assert "Only a `hunch`" in visiting().read("draw fred leviosa ron").warning
    assert not any(visiting().read(f"draw {rest}").warning for rest in ("", "a hint", "snape"))


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("move h9", "h9 is taken"),
        ("move z99", "not a square"),
        ("move i4", "broken passage"),
        ("move j6", "where it began"),
        ("ghost ann", "your own hat"),
        ("ghost bob", "cannot reach Bob"),
        ("ghost cy i13", "No route of 5 steps bumps Cy and ends on i13"),
    ],
)
def test_an_illegal_move_names_the_rule(typed, text):
    with pytest.raises(Illegal, match=text):
        Rig(["j6", "v9", "l7"]).roll(2, 3).read(typed)


def test_completion_offers_what_is_legal_now():
    def complete(rig, *typed):
        return MYSTERY.text.complete(rig.view(1), rig.ask, rig.voice(1), typed)

    rig = Rig(["j4", "j5", "crest"]).roll(2, 3)
    assert complete(rig) == ["ghost"]
    assert [word for word in complete(rig, "ghost") if word.isalpha()] == ["bob"]
    for word in complete(rig, "ghost"):
        rig.read(f"ghost {word}")
    assert complete(visiting()) == ["draw", "hunch"]
    assert complete(visiting(), "hunch", "ron", "draco") == list(MYSTERY.cards.piles["spell"])


def test_a_roll_is_not_spent_on_something_else_without_warning():
    rig = Rig(["h6", "crest"], ghost="f6").roll(2, 3)
    assert "A piece is in the way" in rig.read("move potions").warning
    with pytest.raises(Illegal, match="already at the door"):
        rig.read("ghost potions")
    with pytest.raises(Ambiguous, match="An option, or a seat"):
        Rig(["crest"] * 3, green=["split-bag"]).roll(CREST, 2).read("choose 2")


def test_an_accusation_takes_solved_piles_from_the_checklist():
    rig = Rig(["s4", "crest"], hands={1: ["harry", "ron", "hermione", "neville"]}).roll(2, 3)
    intent = rig.read("accuse snape draco leviosa")
    assert intent.action.args == ("snape", "draco", "leviosa", "norris")
    assert "Your sheet rules out Snape" in intent.warning


def test_a_hunch_asks_the_professor_what_they_caught():
    rig = visiting().type("hunch fred leviosa ron")
    (hunch,) = rig.happened(HunchMade)
    said = plain(MYSTERY.text.narrate(hunch, rig.voice(2)).line)
    assert said == 'Ann asks Snape: "Did you catch Fred casting Wingardium Leviosa on Ron?"'


def test_each_tip_fits_three_rows_of_a_narrow_screen():
    tips = [tip.words for tip in vars(lesson).values() if isinstance(tip, lesson.Tip)]
    assert max(len(wrap(marked(tip), 40)) for tip in tips) <= 3
