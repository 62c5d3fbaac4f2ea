"""A case in sentences: its rules, its record, its events and its ending."""

from hogwarts_mud.engine.events import Event, GameEnded, Seat, TurnBegan
from hogwarts_mud.engine.voice import Narration, Voice, narrate_common, seat_colour
from hogwarts_mud.games.case import events as e
from hogwarts_mud.games.case.evidence import RIVALS, YOU, Hunch
from hogwarts_mud.games.case.reasoning import Reasoning
from hogwarts_mud.games.case.view import CaseView, hunch_of
from hogwarts_mud.games.mystery import marks
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.text.wording import solution_words
from hogwarts_mud.text.style import BAD, BOLD, GOOD, TITLE, Line, Span, Style, joined, line, listed

BRIEFING = "Find the four cards that nobody holds. Cho, Dean and Lee hold 3 cards each."
RULES = """
# The Case
A Mystery puzzle for one.
One professor, culprit, spell and victim are under the trapdoor.
Cho, Dean and Lee hold 3 cards each, and you hold the rest.

A hunch goes round in that order until someone shows one of its cards.
Only the asker sees which card is shown, and no card ever changes hands.
Nobody lies, but anyone may ask about their own cards.

Exactly one solution fits your hand and the record, so you never need to guess.
`look` shows them both. `mark CARD no` crosses a card off.
`mark CARD NAME has` or `lacks` notes who holds it.
You may `accuse` once, and then you are shown the reasoning.

`pass` gives up. `case LEVEL` starts another, from 1 to 7. Practice earns no points.
"""
KINDS = dict(zip(PILES, ("Professor", "Culprit", "Spell", "Victim"), strict=True))


def player(seat: Seat, you: str = "you") -> Span:
    return Span(RIVALS.get(seat, you), Style(seat_colour(seat), bold=True))


def names(cards: Cards, mask: int) -> list[str]:
    return [cards.hints[card].short for card in cards.ids(mask)]


def _hunch(cards: Cards, number: int, hunch: Hunch) -> Line:
    said = line(f"{number}. ", player(hunch.asker, "You"), " asked about ")
    said = line(said, f"{listed(names(cards, hunch.cards))}.")
    if hunch.shower is None:
        return line(said, " Nobody else had any.")
    if hunch.passed:
        passed = [player(seat, "you" if at else "You") for at, seat in enumerate(hunch.passed)]
        said = line(said, " ", joined(" and ", passed), " had none.")
    shown = line("you ", Span(names(cards, hunch.seen)[0], BOLD)) if hunch.seen else line("one")
    return line(said, " ", player(hunch.shower, "You"), " showed ", shown, ".")


def hand(cards: Cards, held: int) -> Line:
    return line(Span("Your hand: ", BOLD), listed(names(cards, held)), ".")


def record(view: CaseView) -> list[Line]:
    return [_hunch(view.cards, *each) for each in enumerate(view.evidence.record, 1)]


def _suspects(cards: Cards, held: int) -> list[Line]:
    """The cards that are not in the hand."""
    return [
        line(Span(f"{KINDS[pile]}: ", BOLD), listed(names(cards, mask & ~held), "or"), "?")
        for pile, mask in cards.pile_masks.items()
    ]


def notes(view: CaseView, voice: Voice) -> list[Line]:
    own = marks.in_words(view.cards, voice._replace(names=RIVALS))
    return [
        *_suspects(view.cards, view.evidence.hand),
        *([line(Span("Your marks:", BOLD))] if own else []),
        *map(line, own),
    ]


def look(view: CaseView, voice: Voice) -> list[Line]:
    heading = line(Span(f"A case of level {view.level}", TITLE))
    return [heading, hand(view.cards, view.evidence.hand), *record(view), *notes(view, voice)]


def explanation(view: CaseView) -> list[Line]:
    reasoning = Reasoning(view)
    return [
        line(Span(f"{solution_words(view.cards, view.solution)}.", BOLD)),
        *(line(Span(each, BAD)) for each in reasoning.mistakes()),
        *(line(Span(f"Step {n}. ", BOLD), step) for n, step in enumerate(reasoning.steps(), 1)),
    ]


def narrate(cards: Cards, event: Event, voice: Voice) -> Narration:
    match event:
        case e.SolutionHidden() | e.CaseClosed():
            words = Span(solution_words(cards, event.cards), BOLD)
            return Narration(line("Under the trapdoor: ", words, "."), "opens")
        case e.CaseOpened():
            held = cards.mask(event.hand)
            given = joined(" ", [hand(cards, held), *_suspects(cards, held)])
            return Narration(line(f"A case of level {event.level}. ", given), "aside")
        case e.HunchRecorded():
            return Narration(_hunch(cards, event.number, hunch_of(cards, event)), "aside")
        case TurnBegan():
            return Narration(line("That is the whole record."), "aside")
        case e.Accused():
            claim = f' the finger: "{solution_words(cards, event.cards)}!" '
            verdict = Span("Right!", GOOD) if event.right else Span("Wrong!", BAD)
            return Narration(line(voice.does(YOU, "point"), claim, verdict), "opens")
        case e.GaveUp():
            return Narration(line(voice.does(YOU, "make"), " no accusation."), "opens")
        case GameEnded(reason="won" | "no_winner"):
            result = Span("Case solved!", GOOD) if event.seat else Span("Not this time.", TITLE)
            return narrate_common(event, voice)._replace(line=line(result))
    return narrate_common(event, voice)
