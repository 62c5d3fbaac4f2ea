"""The policy for house points and ratings. The player's guide states the same rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.store.standings import Award, Before, Skill

FOR_FINISHING, FOR_WINNING, FOR_EACH_RIVAL = 2, 10, 5  # house points
POINTS_A_DAY = 100
RATED_MEETINGS_A_DAY = 3
FEWEST_DECISIONS = 5
TOO_FEW_ACCOUNTS = "it needs accounts in two seats"


class Entrant(NamedTuple):
    """An account that had its seat when the game started."""

    account_id: int
    seat: Seat
    stayed: bool  # it did not leave for good
    own_decisions: int  # its seat's, made by a person
    other_decisions: int  # made by `auto`, a stand-in or the clock

    @property
    def played(self) -> bool:
        return self.own_decisions >= self.other_decisions

    @property
    def competed(self) -> bool:
        """Beating it means something."""
        return self.played and self.own_decisions >= FEWEST_DECISIONS


def why_unrated(team_sizes: Sequence[int], standard_terms: bool, meetings: int) -> str:
    """Empty for a game that is rated.

    `team_sizes` has the number of people in each seat that has an account. `meetings` is the most
    rated games that two opponents have begun together in the last 24 hours.
    """
    if len(team_sizes) < 2:
        return TOO_FEW_ACCOUNTS
    if not standard_terms:
        return "it is not on the standard terms"
    if len(set(team_sizes)) > 1:
        return "the teams are of different sizes"
    if meetings >= RATED_MEETINGS_A_DAY:
        return f"two of you have played {RATED_MEETINGS_A_DAY} rated games together in 24 hours"
    return ""


def awards(
    entrants: Sequence[Entrant], winner: Seat | None, rated: bool, before: Mapping[int, Before]
) -> list[Award]:
    """What a finished game gives each entrant.

    A loss of rating always stands. Points, and a gain of rating, go only to one who stayed and
    played, and are won only from rivals who competed.
    """
    found = []
    for each in entrants:
        rivals = [other for other in entrants if other.seat != each.seat]
        beaten = [other for other in rivals if other.competed]
        won, (old, points_today) = each.stayed and each.seat == winner, before[each.account_id]
        note = ""
        if not each.stayed:
            note = "you left the game"
        elif not each.played:
            note = "a bot or the clock made most of your decisions"
        elif rivals and not beaten:
            note = "it was a walkover, as no opposing account really played"

        skill = None
        if rated and rivals:
            among_all = _skill_after(each, entrants, winner, before)
            if among_all.rating < old.rating:
                skill = among_all
            elif not note:
                field = [other for other in entrants if other.seat == each.seat or other.competed]
                earned = _skill_after(each, field, winner, before)
                skill = earned if earned.rating >= old.rating else old

        points = 0 if note else FOR_FINISHING
        if won and not note:
            points += FOR_WINNING + (FOR_EACH_RIVAL * len(beaten) if rated else 0)
        if points > (room := max(POINTS_A_DAY - points_today, 0)):
            points, note = room, f"an account earns at most {POINTS_A_DAY} points in 24 hours"
        found.append(Award(each.account_id, won, points, skill, note))
    return found


def _skill_after(
    own: Entrant, field: Sequence[Entrant], winner: Seat | None, before: Mapping[int, Before]
) -> Skill:
    """The winner is first, the rest who stayed are tied, and those who left are last."""
    from openskill.models import PlackettLuce

    model, teams = PlackettLuce(), defaultdict[tuple[Seat, bool], list[Entrant]](list)
    for each in field:
        teams[each.seat, each.stayed].append(each)
    old = [[model.rating(*before[e.account_id].skill) for e in team] for team in teams.values()]
    ranks: list[float] = [int(seat != winner) if stayed else 2 for seat, stayed in teams]
    new = dict(zip(teams, model.rate(old, ranks=ranks), strict=True))
    rating = new[own.seat, own.stayed][teams[own.seat, own.stayed].index(own)]
    return Skill(rating.mu, rating.sigma)
