"""What the journal keeps of a game: an opening, then a record for each action and its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.events import Event, GameEnded, Seat, Viewer, decode, encode

# "auto" is a bot's choice that a person asked for, and "routine" a default that needed no choice.
# "side" is a person's answer to a side question.
Actor: TypeAlias = Literal["person", "auto", "routine", "bot", "timer", "side"]
DAILY = "daily"  # the term that marks a daily puzzle, which others have yet to try
LESSON = "lesson"  # the term that marks a tutorial
FAMILIARITY = "familiarity"  # a term that ranks each question by how often the table has met it
BIRTHDAYS = "birthdays"  # a term that is made from the players' birthdays, and is not exported


@dataclass(frozen=True)
class Opening:
    seats: int
    rounds: int
    seed: bytes
    terms: Mapping[str, Any] = field(default_factory=dict)  # what `Game.terms` gave, as JSON

    def stored(self) -> dict[str, Any]:
        return {
            "seats": self.seats,
            "rounds": self.rounds,
            "seed": self.seed.hex(),
            "terms": self.terms,
        }

    @classmethod
    def restored(cls, body: Mapping[str, Any]) -> Self:
        return cls(
            body["seats"], body["rounds"], bytes.fromhex(body["seed"]), body.get("terms", {})
        )


class Answer(NamedTuple):
    seat: Seat
    action: Action
    by: Actor


class Typist(NamedTuple):
    """The person who gave an action."""

    player: int  # their place among the game's players, from 0
    words_hidden: bool = False  # from others, since they were muted or had safe talk at the time


@dataclass(frozen=True)
class Record:
    seq: int  # from 1; the opening is 0
    answers: tuple[Answer, ...]
    expired: bool  # the deadline closed the decision
    events: tuple[Event, ...]
    asked: tuple[Seat, ...]  # the seats that this put a new decision to
    chance: int  # the place in the chance stream afterwards
    turn_chance: int  # and where the turn in progress began
    typist: Typist | None = None
    held: bool = False  # it would have closed the decision, but side answers were awaited
    private: bool = False  # the decision goes on, and it is news only to `concerned`
    admits: bool = False  # a latecomer, to a new seat after the last

    @property
    def ending(self) -> GameEnded | None:
        last = self.events[-1] if self.events else None
        return last if isinstance(last, GameEnded) else None

    @property
    def concerned(self) -> set[Seat]:
        """The seats that acted, or that an event is addressed to."""
        told = (each.audience for each in self.events if isinstance(each.audience, tuple))
        return {answer.seat for answer in self.answers}.union(*told)

    def shows(self, viewer: Viewer) -> bool:
        return any(event.seen_by(viewer) for event in self.events)

    def stored(self) -> dict[str, Any]:
        body = {
            "answers": [
                {"seat": seat, "action": [action.verb, *action.args], "by": by}
                | ({"verdict": action.verdict} if action.verdict else {})
                | ({"millis": action.millis} if action.millis else {})
                for seat, action, by in self.answers
            ],
            "expired": self.expired,
            "events": [encode(event) for event in self.events],
            "asked": self.asked,
            "chance": self.chance,
            "turn_chance": self.turn_chance,
        }
        optional = {
            "typist": self.typist,
            "held": self.held,
            "private": self.private,
            "admits": self.admits,
        }
        return body | {key: value for key, value in optional.items() if value}

    @classmethod
    def restored(cls, seq: int, body: Mapping[str, Any], known: Mapping[str, type[Event]]) -> Self:
        answers = tuple(map(_restored_answer, body["answers"]))
        events = tuple(decode(event, known) for event in body["events"])
        asked = tuple(body["asked"])
        chances = body["chance"], body["turn_chance"]
        typist = Typist(*body["typist"]) if "typist" in body else None
        flags = (body.get(key, False) for key in ("held", "private", "admits"))
        return cls(seq, answers, body["expired"], events, asked, *chances, typist, *flags)


def _restored_answer(stored: Mapping[str, Any]) -> Answer:
    verb, *args = stored["action"]
    action = Action(verb, tuple(args), stored.get("verdict", ""), stored.get("millis", 0))
    return Answer(stored["seat"], action, stored["by"])
