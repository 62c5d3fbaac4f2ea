"""What is worth doing. Bots act on it, and it orders the options that people are offered."""

from collections import Counter
from collections.abc import Sequence

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.games.trivia.board import CATEGORIES, HALL, Piece
from hogwarts_mud.games.trivia.cards import HARMS, Card
from hogwarts_mud.games.trivia.position import Position
from hogwarts_mud.games.trivia.routes import Route, shifted

_STEPS_A_CHARM = 8  # a new charm takes a little over a turn to come by
_WORTH_A_CARD = 6  # steps
_NEAR_THE_END = 30


def steps_home(position: Position, seat: Seat, piece: Piece | None = None) -> int:
    return position.board.distance(piece or position.pieces[seat], position.houses[seat])


def steps_to_win(position: Position, seat: Seat) -> int:
    """Roughly how far the seat is from winning, with each missing charm counted as steps."""
    if position.is_home(seat):
        return 0
    wanted = position.charms_wanted(seat)
    return steps_home(position, seat) if not wanted else 16 + wanted * _STEPS_A_CHARM


def ranked_routes(position: Position, seat: Seat, routes: Sequence[Route]) -> list[Route]:
    wanted = position.charms_wanted(seat)

    def cost(route: Route) -> float:
        place, distance = route.end.place, steps_home(position, seat, route.end)
        if not wanted:
            return distance - route.spells / 2
        asks = position.board.kinds.get(place) in CATEGORIES
        trades = place == HALL and bool(spare_charms(position, seat))
        return distance / 20 * (wanted <= 2) - 2 * asks - 1.5 * trades - route.spells / 2

    return sorted(routes, key=cost)


def spare_charms(position: Position, seat: Seat) -> list[str]:
    return [charm for charm, count in Counter(position.charms[seat]).most_common() if count > 1]


def best_target(position: Position, seat: Seat, card: Card) -> Seat | None:
    """The best seat to cast the spell at, or None. It is the caster for a spell with no aim."""
    if card.target != "player":
        return seat if card.target == "house" or position.affects(card, seat, seat) else None
    targets = [other for other in position.left_of(seat) if position.affects(card, seat, other)]
    if card.effect == "exchange":
        return max(targets, key=lambda other: _exchange_gains(position, seat, other), default=None)
    targets = [other for other in targets if not helps(position, card, seat, other)]
    return min(targets, key=lambda other: steps_to_win(position, other), default=None)


def helps(position: Position, card: Card, caster: Seat, target: Seat) -> bool:
    """Whether a card that is meant to hinder would do its target good."""
    if card.effect == "exchange":
        return _exchange_gains(position, target, caster) > 0
    if card.effect != "back" or position.charms_wanted(target):
        return False
    end = shifted(position.board, position.pieces[target], -card.spaces, position.taken(target))
    return steps_home(position, target, end) < steps_home(position, target)


def _exchange_gains(position: Position, seat: Seat, other: Seat) -> int:
    theirs = position.pieces[other]
    if position.is_home(seat) or theirs.place in position.board.detentions:
        return -100
    if theirs.place == position.houses[seat]:
        return 100
    gain = 2 * _WORTH_A_CARD * (position.is_home(other) or seat in position.detained)
    if not position.charms_wanted(seat):
        gain += steps_home(position, seat) - steps_home(position, seat, theirs)
    return gain


def is_worth_casting(position: Position, seat: Seat, card: Card, target: Seat) -> bool:
    """Whether to cast it now. Harm waits for a rival near the end, or for a full hand."""
    if card.effect == "exchange":
        sends_home = position.place(seat) == position.houses[target]
        return not sends_home and _exchange_gains(position, seat, target) >= _WORTH_A_CARD
    if card.effect in ("forward", "to_hall"):
        piece = position.pieces[seat]
        ahead = shifted(position.board, piece, card.spaces, position.taken(seat))
        end = Piece(HALL) if card.effect == "to_hall" else ahead
        saved = steps_home(position, seat) - steps_home(position, seat, end)
        return not position.charms_wanted(seat) and saved >= (card.spaces or _WORTH_A_CARD)
    if card.target == "house":
        leader = min(steps_to_win(position, other) for other in position.left_of(seat))
        return leader < steps_to_win(position, seat)
    if card.effect in HARMS:
        return steps_to_win(position, target) <= _NEAR_THE_END or position.spell_counts[seat] > 3
    return True
