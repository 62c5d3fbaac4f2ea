"""The solution and everyone's hands, for the end of a game."""

from collections.abc import Mapping

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.recap import Recap, SeatRecap
from hogwarts_mud.games.mystery.events import MysteryRevealed
from hogwarts_mud.games.mystery.text.wording import solution_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.style import BAD, BOLD, Span, line, listed


def recap(public: MysteryView, own: Mapping[Seat, MysteryView]) -> Recap:
    solution = next(e.cards for e in reversed(public.clues) if isinstance(e, MysteryRevealed))
    truth = line("Under the trapdoor: ", Span(solution_words(public.cards, solution), BOLD), ".")
    seats = {seat: _finish(view, seat) for seat, view in own.items()}
    return Recap([truth], seats, {"solution": solution})


def _finish(view: MysteryView, seat: Seat) -> SeatRecap:
    hand, expelled = view.cards.ids(view.hand), seat not in view.hats
    data = {"hand": hand, "expelled": expelled}
    if expelled:
        return SeatRecap(line(Span("Expelled", BAD), " for a wrong accusation."), -1, data)
    return SeatRecap(line(f"Held {listed(view.cards.hints[c].short for c in hand)}."), 0, data)
