from random import Random

import pytest

from hogwarts_mud.games.simulate import simulate, summary
from tests.games.trivia.rig import SIX, Rig
from tests.support.world import TRIVIA


def choice(game, seat=1):
    action = TRIVIA.bot("normal", game.view(seat), game.arbiter.pending[seat].ask, Random(0))
    return " ".join([action.verb, *action.args])


@pytest.mark.parametrize(
    ("places", "spell", "charms", "chosen"),
    [
        (["dungeon", "r9", "r20"], "alohomora", {}, "cast alohomora-1"),
        (["r2", "r9", "r20"], "alohomora", {}, "roll"),
        (["r2", "r9", "r20"], "snape", {}, "roll"),
        (["r2", "r9", "r20"], "snape", {3: SIX}, "cast snape-1 3"),
        (["r2", "ravenclaw", "r20"], "peeves", {}, "cast peeves-1 2"),
        (["r2", "r9", "r20", "gryffindor"], "switch", {}, "cast switch-1 4"),
        (["r2", "dungeon"], "switch", {1: SIX}, "roll"),
        (["r2", "r20"], "stairs", {2: SIX}, "roll"),
        (["r2", "r12"], "stairs", {2: SIX}, "cast stairs-1 2"),
        (["r41", "r9"], "nimbus", {1: SIX}, "cast nimbus-1"),
        (["r47", "r9"], "nimbus", {1: SIX}, "roll"),
    ],
)
def test_a_bot_casts_what_helps_and_keeps_the_rest(places, spell, charms, chosen):
    assert choice(Rig(*places, hands={1: [spell]}, charms=charms)) == chosen


@pytest.mark.parametrize(("place", "chosen"), [("r12", "counter"), ("r20", "pass")])
def test_a_bot_counters_only_what_hurts(place, chosen):
    game = Rig("r2", place, hands={1: ["stairs"], 2: ["counter"]}, charms={2: SIX})
    assert choice(game.type(1, "cast stairs"), 2) == chosen


def test_a_bot_seeks_questions_then_home_and_trades_only_a_spare():
    def rolled(charms):
        return Rig("r7", "r30", dice=[6], charms={1: charms}).type(1, "roll")

    assert (choice(rolled([])), choice(rolled(SIX))) == ("move r13", "move hall")
    assert choice(rolled(SIX).type(1, "move hall")) == "pass"
    assert choice(rolled([*SIX, "owl"]).type(1, "move hall")) == "trade owl"


def test_levels_rank_in_order_and_games_are_of_a_good_length():
    levels = ["hard", "normal", "easy"]
    result = summary(list(simulate(TRIVIA, levels, 60, 1, 150)), levels)
    assert result["wins"]["hard"] > result["wins"]["normal"] > result["wins"]["easy"]
    assert (result["unfinished"], 6 <= result["median_rounds"] <= 16) == (0, True)
