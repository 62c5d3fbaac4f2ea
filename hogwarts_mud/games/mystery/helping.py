"""The help that a table allows, the same for every seat."""

from collections.abc import Sequence

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.features import Advice
from hogwarts_mud.engine.game import Adjustment, SeatInfo
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.events import DEDUCTIONS, ODDS, SEEN
from hogwarts_mud.games.mystery.marks import player_named
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.refusals import Illegal, NotUnderstood

HELP = Adjustment(
    "help",
    (SEEN, DEDUCTIONS, ODDS),
    DEDUCTIONS,
    when_rated=SEEN,
    when_alone=ODDS,
    meanings={
        SEEN: "you work it all out yourself",
        DEDUCTIONS: "the sheet works it out for you",
        ODDS: "the sheet helps, and you get hints",
    },
)


def terms(seats: Sequence[SeatInfo]) -> dict[str, str]:
    alone = sum(seat.bot is None for seat in seats) == 1
    level = seats[0].adjustments.get(HELP.name, HELP.when_alone if alone else None)
    return {HELP.name: level} if level else {}


def advice_verbs(view: MysteryView) -> list[str]:
    """Those that this viewer may use."""
    return ["why", "hint", "odds"] if view.seat and view.help == ODDS else ["why"]


def _mark_named(view: MysteryView, voice: Voice, typed: str) -> tuple[str, Seat | None]:
    """A card, and the player whose column is meant, if any."""
    try:
        return view.cards.names.one(typed), None
    except NotUnderstood:
        card, _, player = typed.rpartition(" ")
        if not card:
            raise
        return view.cards.names.one(card), player_named(voice, player)


def advise(
    view: MysteryView, ask: Ask | None, voice: Voice, verb: str, rest: str, in_words: bool
) -> Sliced[Advice]:
    from hogwarts_mud.games.mystery.deduction import advice, reasons

    if verb == "why":
        if not rest:
            raise NotUnderstood("Why what? It goes `why CARD [NAME]`, as in `why snape`.")
        return Advice((yield from reasons.why(view, voice, *_mark_named(view, voice, rest))))
    if view.seat is None:
        raise Illegal(f"`{verb}` is for the players. `notes` shows what everyone knows.")
    if verb not in advice_verbs(view):
        raise Illegal(f"`{verb}` is off at this table. To have it, open one with `help=odds`.")
    if verb == "odds":
        return advice.table(view, voice, in_words)
    if ask is None:
        raise Illegal("A hint is for when you have something to decide. `odds` works at any time.")
    return advice.hint(view, ask, voice)
