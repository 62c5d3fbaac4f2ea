"""Wording that depends on the reader, who is "you", and the events that every game has."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from hogwarts_mud.engine.events import Event, GameBegan, GameEnded, Seat, TurnBegan, Viewer
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.style import BOLD, GOOD, TITLE, Line, Span, Style, line, some_of

_SEAT_COLOURS = ("yellow", "red", "green", "blue", "magenta", "cyan")
_THIRD_PERSON = {"are": "is", "have": "has", "must": "must", "were": "was"}


def seat_colour(seat: Seat) -> str:
    return _SEAT_COLOURS[(seat - 1) % len(_SEAT_COLOURS)]


@cache
def _name_style(seat: Seat) -> Style:
    return Style(seat_colour(seat), bold=True)


@cache
def piece_sign(seat: Seat, viewer: Seat | None) -> Span:
    sign = "@" if seat == viewer else "▲"
    return Span(f"{sign}{seat}", Style("black", seat_colour(seat), bold=True))


class Narration(NamedTuple):
    """An event in words.

    In a screen's short log it "opens" a paragraph or "follows" on in one. That log leaves out an
    "aside", and shows `brief`, if given, in place of the line. No log has the small print, which
    is for programs and for a stored game's transcript.
    """

    line: Line
    flow: Literal["opens", "follows", "aside"] = "follows"
    small_print: str = ""
    brief: Line = ()


class Voice(NamedTuple):
    viewer: Viewer
    names: Mapping[Seat, str]
    marks: Mapping[str, str] = MappingProxyType({})  # the reader's own notes
    unfinished: str = ""  # the command that they are putting together, an option at a time
    programs: frozenset[Seat] = frozenset()  # the seats that have one

    def shown(self, seat: Seat) -> str:
        """Its name to be read. `names` has the word to be typed."""
        return labelled(self.names[seat], seat in self.programs)

    def name(self, seat: Seat, you: str = "you") -> Span:
        text = you if seat == self.viewer else self.shown(seat)
        return Span(text, _name_style(seat))

    def whose(self, seat: Seat) -> Line:
        return line(self.name(seat, "your"), "" if seat == self.viewer else "'s")

    def does(self, seat: Seat, verb: str) -> Line:
        """The seat as the subject of a verb: "You roll", or "Oak rolls"."""
        ending = "es" if verb.endswith(("s", "o", "x", "ch", "sh")) else "s"
        form = verb if seat == self.viewer else _THIRD_PERSON.get(verb, verb + ending)
        return line(self.name(seat, "You"), f" {form}")


_NO_WINNER = {
    "no_winner": "Nobody wins.",
    "round_limit": "The last round is over, and nobody wins.",
    "abandoned": "The game is abandoned.",
}


def narrate_common(event: Event, voice: Voice) -> Narration:
    """Narrates the events that every game has."""
    match event:
        case GameBegan():
            proof = f" The hash of its seed is {event.seed_hash}."
            return Narration(line("The game begins."), "aside", proof)
        case TurnBegan():
            turn = line(Span(f"Round {event.round}: ", BOLD), voice.whose(event.seat), " turn.")
            return Narration(turn, "aside")
        case GameEnded():
            if event.sharers:
                own_first = sorted(event.sharers, key=lambda seat: seat != voice.viewer)
                sharers = some_of([voice.name(seat, "You").text for seat in own_first])
                result = line(Span(f"{sharers} share the win!", GOOD))
            elif event.seat is None:
                result = line(Span(_NO_WINNER[event.reason], TITLE))
            else:
                result = line(voice.does(event.seat, "win"), Span(" the game!", GOOD))
            return Narration(result, "opens", f" The seed was {event.seed}.")
    raise TypeError(f"no words for {event.kind}")
