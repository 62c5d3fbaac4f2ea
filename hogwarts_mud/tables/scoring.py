"""The policy for house points and ratings. The player's guide states the same rules."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hogwarts_mud.engine.decision import FULL_CREDIT, Credit
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.store.standings import Award, PriorStanding, Skill

FOR_FINISHING, FOR_WINNING, FOR_EACH_RIVAL = 2, 10, 5  # house points
FOR_A_DAILY, FOR_A_DAILY_SOLVED = 2, 10
POINTS_A_DAY = 100
RATED_MEETINGS_A_DAY = 3
FEWEST_DECISIONS = 5
TOO_FEW_ACCOUNTS = "it needs accounts in two seats"
PEOPLE_AND_PROGRAMS = "people and programs are not rated against each other"
_WON, _LOST, _LEFT = range(3)  # places


class Entrant(NamedTuple):
    """An account that had its seat when the game started, or that came late."""

    account_id: int
    seat: Seat
    stayed: bool  # it did not leave for good
    own_decisions: int  # its seat's, made by a person
    other_decisions: int  # made by `auto`, a stand-in or the clock
    credit: Credit = FULL_CREDIT
    rounds_as_a_latecomer: int | None = None
    program: bool = False

    @property
    def played(self) -> bool:
        return self.own_decisions >= self.other_decisions

    @property
    def competed(self) -> bool:
        """Beating it means something. Handing a lost game to a bot does not undo that."""
        return self.own_decisions >= FEWEST_DECISIONS and not self.came_too_late

    @property
    def came_too_late(self) -> bool:
        rounds = self.rounds_as_a_latecomer
        return rounds is not None and rounds < FEWEST_DECISIONS

    @property
    def is_a_rival(self) -> bool:
        """A latecomer who only sits there cannot turn the others' game into a walkover."""
        return self.rounds_as_a_latecomer is None or self.competed


def why_unrated(teams: Sequence[tuple[int, int]], unusual: Sequence[str], meetings: int) -> str:
    """Empty for a game that is rated.

    `teams` has the number of people, and of accounts, in each seat that has an account. `unusual`
    has the options that are not the usual ones. `meetings` is the most rated games that two
    opponents have begun together in the last 24 hours.
    """
    if len(teams) < 2:
        return TOO_FEW_ACCOUNTS
    if unusual:
        return f"{unusual[0]} is not one of the standard terms"
    if len({people for people, _ in teams}) > 1:
        return "the teams are of different sizes"
    if len(set(teams)) > 1:
        return "the teams have different numbers of accounts"
    if meetings >= RATED_MEETINGS_A_DAY:
        return f"two of you have begun {RATED_MEETINGS_A_DAY} rated games in 24 hours"
    return ""


def awards(
    entrants: Sequence[Entrant],
    winners: Collection[Seat],
    rated: bool,
    before: Mapping[int, PriorStanding],
) -> list[Award]:
    """What a finished game gives each entrant.

    A loss of rating always stands. Points, and a gain of rating, go only to one who stayed and
    played, and are won only from rivals who competed. A gain takes finishing above one of those.
    """
    found, places = [], _places(entrants, winners)
    for each in entrants:
        rivals = [other for other in entrants if other.seat != each.seat and other.is_a_rival]
        beaten = [other for other in rivals if other.competed]
        won, (old, points_today) = each.stayed and each.seat in winners, before[each.account_id]
        note = ""
        if not each.stayed:
            note = "you left the game"
        elif each.came_too_late:
            note = f"you came for fewer than {FEWEST_DECISIONS} rounds"
        elif each.credit.why_none:
            note = each.credit.why_none
        elif not each.played:
            note = "a bot or the clock made most of your decisions"
        elif rivals and not beaten:
            note = "it was a walkover, as no opposing account really played"

        skill = None
        if rated and rivals:
            own_places = places if each.stayed else places | {each.seat: _LEFT}
            among_all = _skill_after(each, entrants, own_places, before)
            if among_all.rating < old.rating:
                skill = among_all
            elif not note:
                field = [other for other in entrants if other.seat == each.seat or other.competed]
                earned = _skill_after(each, field, places, before)
                is_ahead = any(places[each.seat] < places[other.seat] for other in beaten)
                skill = earned if is_ahead and earned.rating >= old.rating else old

        points = 0 if note else FOR_FINISHING
        if won and not note and each.credit.why_none_for_winning:
            note = each.credit.why_none_for_winning
        elif won and not note:
            points += FOR_WINNING + (FOR_EACH_RIVAL * len(beaten) if rated else 0)
        if each.program:
            points, note = 0, note or "a program earns none"
        if points > (room := max(POINTS_A_DAY - points_today, 0)):
            points, note = room, f"an account earns at most {POINTS_A_DAY} points in 24 hours"
        found.append(Award(each.account_id, won, points, skill, note))
    return found


def _places(entrants: Sequence[Entrant], winners: Collection[Seat]) -> dict[Seat, int]:
    """The winner is first, the rest are tied, and a seat that all its accounts left is last."""
    stayed = {
        each.seat: _WON if each.seat in winners else _LOST for each in entrants if each.stayed
    }
    return {each.seat: stayed.get(each.seat, _LEFT) for each in entrants}


def _skill_after(
    own: Entrant,
    field: Sequence[Entrant],
    places: Mapping[Seat, int],
    before: Mapping[int, PriorStanding],
) -> Skill:
    from openskill.models import PlackettLuce

    model, teams = PlackettLuce(), defaultdict[Seat, list[Entrant]](list)
    for each in field:
        teams[each.seat].append(each)
    old = [[model.rating(*before[e.account_id].skill) for e in team] for team in teams.values()]
    new = dict(zip(teams, model.rate(old, ranks=[places[seat] for seat in teams]), strict=True))
    rating = new[own.seat][teams[own.seat].index(own)]
    return Skill(rating.mu, rating.sigma)
