"""The policy for points and ratings, as a pure function."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hogwarts_mud.store.standings import PriorStanding, Skill
from hogwarts_mud.tables.scoring import Entrant, awards, why_unrated

NEW = PriorStanding(Skill(), 0)


def entrant(number, seat=None, stayed=True, own=20, other=0):
    return Entrant(number, seat or number, stayed, own, other)


def outcome(*entrants, winner=1, rated=True, today=0):
    """For each: its points, and whether its rating goes "up", goes "down" or is left alone."""

    def change(skill):
        return skill and ("up" if skill.rating > NEW.skill.rating else "down")

    before = {each.account_id: PriorStanding(Skill(), today) for each in entrants}
    return [(each.points, change(each.skill)) for each in awards(entrants, [winner], rated, before)]


@pytest.mark.parametrize(
    ("sizes", "unusual", "meetings", "why"),
    [
        ([1, 1], [], 2, ""),
        ([3, 3, 3], [], 0, ""),
        ([], [], 0, "two seats"),
        ([2], [], 0, "two seats"),
        ([1, 1], ["final=off"], 0, "final=off"),
        ([1, 2], [], 0, "different sizes"),
        ([1, 1], [], 3, "3 rated games"),
    ],
)
def test_a_game_is_rated_unless_there_is_a_reason(sizes, unusual, meetings, why):
    found = why_unrated([(size, size) for size in sizes], unusual, meetings)
    assert (why in found, bool(found)) == (True, bool(why))


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        ({}, {}, [(17, "up"), (2, "down")]),
        ({"own": 10, "other": 10}, {}, [(17, "up"), (2, "down")]),
        ({"own": 10, "other": 11}, {}, [(0, None), (2, "down")]),
        ({}, {"own": 5}, [(17, "up"), (2, "down")]),
        ({}, {"own": 4}, [(0, None), (2, "down")]),
        ({}, {"own": 10, "other": 11}, [(17, "up"), (0, "down")]),
        ({}, {"stayed": False}, [(17, "up"), (0, "down")]),
        ({"stayed": False}, {}, [(0, "down"), (2, "up")]),
    ],
)
def test_what_the_first_seats_win_gives_each_of_two(first, second, wanted):
    assert outcome(entrant(1, **first), entrant(2, **second)) == wanted


def test_an_unrated_game_earns_points_alone():
    assert outcome(entrant(1), entrant(2), rated=False) == [(12, None), (2, None)]
    assert outcome(entrant(1), rated=False) == [(12, None)]
    assert outcome(entrant(1), winner=None, rated=False) == [(2, None)]


def test_teammates_win_together_and_are_not_each_others_rivals():
    teams = [entrant(1), entrant(2), entrant(3, seat=1), entrant(4, seat=2)]
    assert outcome(*teams) == [(22, "up"), (2, "down")] * 2


def test_idle_accounts_add_nothing_to_a_win():
    idle = [entrant(number, own=0) for number in (3, 4, 5)]
    before = dict.fromkeys(range(1, 6), NEW)
    two = [entrant(1), entrant(2)]
    assert awards(two + idle, [1], True, before)[0] == awards(two, [1], True, before)[0]


@pytest.mark.parametrize(("today", "wanted"), [(83, 17), (84, 16), (100, 0), (150, 0)])
def test_the_days_limit_cuts_points_but_not_the_rating(today, wanted):
    assert outcome(entrant(1), entrant(2), today=today)[0] == (wanted, "up")


@st.composite
def games(draw):
    seats, counts = st.integers(1, 4), st.integers(0, 12)
    entrants = [
        Entrant(number, draw(seats), draw(st.booleans()), draw(counts), draw(counts))
        for number in range(draw(st.integers(1, 6)))
    ]
    skills = st.builds(Skill, st.floats(5, 45), st.floats(1, 25 / 3))
    before = {
        each.account_id: PriorStanding(draw(skills), draw(st.integers(0, 100))) for each in entrants
    }
    return entrants, draw(st.lists(seats, max_size=1)), draw(st.booleans()), before


@given(games())
def test_only_one_who_stayed_and_played_against_real_rivals_gains(game):
    entrants, winners, rated, before = game
    for each, award in zip(entrants, awards(*game), strict=True):
        old, today = before[each.account_id]
        rivals = [other for other in entrants if other.seat != each.seat]
        real = [o for o in rivals if o.own_decisions >= 5]
        assert (award.account_id, award.won) == (
            each.account_id,
            each.stayed and each.seat in winners,
        )
        assert 0 <= award.points <= 100 - today
        assert award.skill is None or (rated and rivals)
        assert award.points or award.note
        if award.points or (award.skill and award.skill.rating > old.rating):
            assert each.stayed and each.own_decisions >= each.other_decisions
            assert real or not rivals
        if award.skill and award.skill.rating > old.rating:
            assert award.won or any(not other.stayed for other in real)


@given(games(), st.data())
def test_letting_a_bot_play_never_leaves_one_better_off(game, data):
    entrants, winners, rated, before = game
    at = data.draw(st.integers(0, len(entrants) - 1))
    idle = [*entrants[:at], entrants[at]._replace(own_decisions=0, other_decisions=9)]
    idle += entrants[at + 1 :]
    played, left_to_a_bot = (awards(each, winners, rated, before)[at] for each in (entrants, idle))
    old = before[entrants[at].account_id].skill
    assert left_to_a_bot.points == 0
    assert (left_to_a_bot.skill or old).rating <= (played.skill or old).rating
