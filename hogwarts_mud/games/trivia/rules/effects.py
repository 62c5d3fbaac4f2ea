"""Taking charms, and drawing and carrying out spells and curses."""

from itertools import islice

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.decision import Steps, decide
from hogwarts_mud.engine.events import EVERYONE, Seat, only
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.asks import COUNTER, MayCounter
from hogwarts_mud.games.trivia.board import HALL, Piece
from hogwarts_mud.games.trivia.cards import Card
from hogwarts_mud.games.trivia.routes import next_open, shifted
from hogwarts_mud.games.trivia.rules.state import State


def take_charms(state: State, seat: Seat, count: int, chance: Chance) -> Steps:
    if drawn := tuple(islice(state.charm_deck, count)):
        yield e.CharmsDrawn(seat, drawn, audience=EVERYONE)
    for _ in range(count - len(drawn)):
        held = {other: len(state.charms[other]) for other in state.left_of(seat)}
        if most := max(held.values()):
            holder = chance.pick([other for other in held if held[other] == most])
            charm = chance.pick(state.charms[holder])
            yield e.CharmTaken(seat, holder, charm, owed=True, audience=EVERYONE)


def draw_spell(state: State, seat: Seat, chance: Chance) -> Steps:
    if not state.spell_deck:
        return
    card = state.cards.spells[state.spell_deck[0]]
    if card.backfires:
        yield e.SpellBackfired(seat, card.id, audience=EVERYONE)
        yield from play(state, card, seat, seat, chance)
    else:
        yield e.SpellDrawn(seat, audience=EVERYONE)
        yield e.SpellReceived(seat, card.id, audience=only(seat))


def draw_curse(state: State, seat: Seat, chance: Chance) -> Steps:
    card = state.cards.curses[state.curse_deck[0]]
    yield e.CurseDrawn(seat, card.id, audience=EVERYONE)
    yield from play(state, card, seat, seat, chance)


def play(state: State, card: Card, player: Seat, aimed_at: Seat, chance: Chance) -> Steps:
    targets = [aimed_at]
    if card.target == "house":
        house = chance.pick(list(state.board.houses))
        targets = [seat for seat in (player, *state.left_of(player)) if state.houses[seat] == house]
        yield e.HouseSelected(house, tuple(targets), audience=EVERYONE)
    for target in targets:
        if not state.affects(card, player, target):
            yield e.Unaffected(target, card.effect, audience=EVERYONE)
            continue
        if target != player and state.is_asked_about(target, "counter"):
            counter = state.held(target, "counter")
            action = yield from decide(target, MayCounter(card, player, bool(counter)), window=True)
            if counter and action == COUNTER:
                yield e.SpellCast(target, counter.id, None, audience=EVERYONE)
                continue
        yield from _carry_out(state, card, player, target, chance)


def _carry_out(state: State, card: Card, player: Seat, target: Seat, chance: Chance) -> Steps:
    board, piece, taken = state.board, state.pieces[target], state.taken(target)
    match card.effect:
        case "release":
            yield e.Released(target, piece.place, "card", audience=EVERYONE)
        case "roll_again":
            yield e.RollGained(target, audience=EVERYONE)
        case "lose_turn":
            yield e.TurnLost(target, audience=EVERYONE)
        case "gain_charm":
            yield from take_charms(state, target, 1, chance)
        case "lose_charm":
            charm = chance.pick(state.charms[target])
            yield e.CharmLost(target, charm, traded=False, audience=EVERYONE)
        case "steal_charm":
            charm = chance.pick(state.charms[target])
            yield e.CharmTaken(player, target, charm, owed=False, audience=EVERYONE)
        case "lose_spell" | "steal_spell":
            spell = chance.pick(state.hands[target]).id
            thief = player if card.effect == "steal_spell" else None
            yield e.SpellTaken(target, thief, audience=EVERYONE)
            yield e.SpellLost(target, spell, thief, audience=only(target))
            if thief:
                yield e.SpellReceived(thief, spell, audience=only(thief))
        case "exchange":
            own = state.pieces[player]
            yield _sent(state, player, piece)
            yield _sent(state, target, own)
        case "detention":
            yield _sent(state, target, Piece(card.area))
        case "to_hall":
            yield _sent(state, target, Piece(HALL))
        case "send_out":
            corner = Piece(board.houses[piece.place].corner)
            yield _sent(state, target, next_open(board, corner, taken))
        case "forward" | "back":
            spaces = card.spaces if card.effect == "forward" else -card.spaces
            end = shifted(board, piece, spaces, taken)
            yield e.Sent(target, end.place, end.came_from, spaces, audience=EVERYONE)


def _sent(state: State, seat: Seat, piece: Piece) -> e.Sent:
    """The event for a piece that a card sets down. It keeps its direction only on a spoke."""
    came_from = piece.came_from if piece.place in state.board.spoke_of else None
    return e.Sent(seat, piece.place, came_from, audience=EVERYONE)
