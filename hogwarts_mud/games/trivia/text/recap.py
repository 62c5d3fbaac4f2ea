"""Everyone's charms and answers, for the end of a game."""

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.recap import Recap, SeatRecap
from hogwarts_mud.games.trivia.text.wording import house_name
from hogwarts_mud.games.trivia.view import Asked, TriviaView
from hogwarts_mud.text.style import counted, line


def recap(view: TriviaView) -> Recap:
    return Recap(seats={seat: _finish(view, seat) for seat in view.seats})


def _answered(seat: Seat, asked: Asked) -> bool:
    """One who calls Hermione is not asked, unless the other is wrong."""
    return any(reply.seat == seat for reply in asked.replies)


def _finish(view: TriviaView, seat: Seat) -> SeatRecap:
    different, target = len(set(view.charms[seat])), view.targets[seat]
    asked = [each for each in view.asked if each.answer and _answered(seat, each)]
    right = sum(seat in each.right for each in asked)
    side_score = view.side_scores.get(seat)
    words = line(
        house_name(view.board, view.houses[seat]),
        f", {counted(different, 'charm')} ({target} needed). ",
        f"Got {right} of {counted(len(asked), 'question')}." if asked else "Had no question.",
        "" if side_score is None else f" Side score {side_score}.",
    )
    data = {
        "charms": list(view.charms[seat]),
        "target": target,
        "asked": len(asked),
        "right": right,
        "side_score": side_score,
    }
    return SeatRecap(words, -view.charms_wanted(seat), data)
