"""Everything on the screen, in words."""

from collections import Counter

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia.asks import Move
from hogwarts_mud.games.trivia.board import COLUMNS, DIE, ROWS, Board
from hogwarts_mud.games.trivia.plans import spare_charms, steps_home
from hogwarts_mud.games.trivia.position import RELEASE_ROLLS
from hogwarts_mud.games.trivia.text.offers import label
from hogwarts_mud.games.trivia.text.summaries import outcome, ways_out
from hogwarts_mud.games.trivia.text.wording import (
    SPELL_STYLE,
    house_name,
    lettered,
    rule,
    side_scores,
)
from hogwarts_mud.games.trivia.view import Asked, LastMove, TriviaView
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import BOLD, FAINT, Line, Span, counted, line, listed, marked


def charms_in_words(view: TriviaView, seat: Seat) -> str:
    held = Counter(view.charms[seat]).items()
    return ", ".join(
        f"{charm} and {counted(count - 1, 'spare')}" if count > 1 else charm
        for charm, count in held
    )


def _charms(view: TriviaView, seat: Seat) -> str:
    different = counted(len(set(view.charms[seat])), "different charm")
    score = f"{different}, of {view.targets[seat]} needed"
    return f"{score}: {charms_in_words(view, seat)}" if view.charms[seat] else score


def hand(view: TriviaView, voice: Voice) -> list[Line]:
    if view.seat is None:
        raise Illegal("You are only watching. `look` gives everyone's charms.")
    spells = [
        line(Span(c.name, SPELL_STYLE), f": {rule(view.board, c)}. ", Span(c.flavour, FAINT))
        for c in view.hand
    ]
    charms = f"You have {_charms(view, view.seat)}."
    if spare_charms(view, view.seat):
        charms += " A spare does not count, but you may `trade` it in the Entrance Hall."
    return [marked(charms), *(spells or [line("No spells.")])]


def _question(asked: Asked, voice: Voice) -> Line:
    answer = line(" ", Span(asked.answer, BOLD)) if asked.answer else ""
    return line("For ", voice.name(asked.seat), f": {asked.question}", answer)


def _side_scores(view: TriviaView, voice: Voice) -> list[Line]:
    return [side_scores(view.side_ranking, voice)] if view.side_scores else []


def notes(view: TriviaView, voice: Voice) -> list[Line]:
    rows = [line(f"{n}. ", _question(asked, voice)) for n, asked in enumerate(view.asked, 1)]
    return _side_scores(view, voice) + rows[::-1] or [line("No question has been asked yet.")]


def _place(board: Board, place: str) -> str:
    """A room's name, or a space's with its part of the board."""
    name = board.name(place)
    if place in board.spoke_of:
        return f"{name}, on the {board.spoke_of[place]} spoke"
    if place not in board.kinds:
        return name
    for house in board.houses.values():
        if house.corner == place:
            return f"{name}, at {house.name}'s corner"
    row, column = board.cells[place]
    side = {0: "north", ROWS - 1: "south"}.get(row) or {0: "west", COLUMNS - 1: "east"}[column]
    return f"{name}, on the ring's {side} side"


def _whereabouts(view: TriviaView, seat: Seat) -> str:
    place, board = view.place(seat), view.board
    where = f"{'on' if place in board.kinds else 'in'} {_place(board, place)}"
    if seat in view.detained:
        rolls = listed(map(str, view.release_rolls(seat)), "or") or "more than 11"
        left = RELEASE_ROLLS - view.detained[seat]
        where += f", with {counted(left, 'turn')} to roll {rolls}" if left else ", free next turn"
    if not view.is_home(seat):
        where += f", {counted(steps_home(view, seat), 'step')} from home"
    elif view.charms_wanted(seat):
        where += ", so needing no more charms"
    misses = view.turns_to_miss[seat]
    return f"{where}, to miss {counted(misses, 'turn')}" if misses else where


def _last_move(view: TriviaView, last: LastMove, voice: Voice) -> Line:
    start = _place(view.board, last.start)
    skip = ", skipping a taken space" if view.last_move_skipped else ""
    return line("Last to move: ", voice.name(last.seat), f", from {start}{skip}.")


def look(view: TriviaView, voice: Voice) -> list[Line]:
    rows = [
        line(
            voice.name(seat, "You"),
            " (",
            house_name(view.board, view.houses[seat]),
            f"): {_whereabouts(view, seat)}; {counted(view.spell_counts[seat], 'spell')}; ",
            f"{_charms(view, seat)}.",
        )
        for seat in view.seats
    ]
    if view.last_move:
        rows.append(_last_move(view, view.last_move, voice))
    rows += [line(ways_out(view.board)), *_side_scores(view, voice)]
    if view.asked:
        asked = view.asked[-1]
        question = line("For ", voice.name(asked.seat), f": {asked.question}")
        rows += filter(None, [question, lettered(asked.choices), outcome(asked, voice)])
    return rows


def reach(view: TriviaView, ask: Ask | None) -> list[Line]:
    seat = view.seat
    if seat is None or view.is_home(seat):
        raise Illegal("You have nowhere to move. `look` says where everyone is.")
    rows = []
    for roll in [ask.roll] if isinstance(ask, Move) else DIE:
        ways = "; or ".join(label(view, seat, way, roll) for way in view.ways(seat, roll))
        rows.append(line(f"With {roll}: {ways}."))
    return rows
