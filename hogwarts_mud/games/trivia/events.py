"""What can happen in a game of trivia. An event is public unless it says otherwise."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from hogwarts_mud.engine.events import HIDDEN_WORDS, Event, Seat, kinds


@dataclass(frozen=True)
class TermsAgreed(Event):
    kind = "terms_agreed"
    targets: tuple[int, ...]  # different charms needed, seat by seat
    final: bool


@dataclass(frozen=True)
class DecksShuffled(Event):
    """The order of each deck, from the top. Seen by nobody."""

    kind = "decks_shuffled"
    charms: tuple[str, ...]
    spells: tuple[str, ...]
    curses: tuple[str, ...]


@dataclass(frozen=True)
class Sorted(Event):
    kind = "sorted"
    houses: tuple[str, ...]


@dataclass(frozen=True)
class RolledForFirst(Event):
    kind = "rolled_for_first"
    rolls: tuple[tuple[Seat, int], ...]
    first: Seat | None  # None after a tie that must be rolled again
    by_birthday: bool


@dataclass(frozen=True)
class TurnMissed(Event):
    kind = "turn_missed"
    seat: Seat


@dataclass(frozen=True)
class Rolled(Event):
    kind = "rolled"
    seat: Seat
    die: int


@dataclass(frozen=True)
class Released(Event):
    kind = "released"
    seat: Seat
    area: str
    by: Literal["card", "roll", "time"]


@dataclass(frozen=True)
class KeptIn(Event):
    kind = "kept_in"
    seat: Seat
    area: str


@dataclass(frozen=True)
class Moved(Event):
    kind = "moved"
    seat: Seat
    to: str
    came_from: str | None


@dataclass(frozen=True)
class Sent(Event):
    """A card moved a piece."""

    kind = "sent"
    seat: Seat
    to: str
    came_from: str | None
    spaces: int = 0  # forward, or back if negative, where the card counts them


@dataclass(frozen=True)
class SpellDrawn(Event):
    kind = "spell_drawn"
    seat: Seat


@dataclass(frozen=True)
class SpellTaken(Event):
    kind = "spell_taken"
    seat: Seat
    by: Seat | None  # None if it went under the deck


@dataclass(frozen=True)
class SpellReceived(Event):
    """Which spell a seat drew or stole. Seen by that seat."""

    kind = "spell_received"
    seat: Seat
    card: str


@dataclass(frozen=True)
class SpellLost(Event):
    """Which spell was taken from a seat. Seen by that seat."""

    kind = "spell_lost"
    seat: Seat
    card: str
    by: Seat | None


@dataclass(frozen=True)
class SpellBackfired(Event):
    kind = "spell_backfired"
    seat: Seat
    card: str


@dataclass(frozen=True)
class SpellCast(Event):
    """A spell was played. That includes a Counter Spell, and a Hermione card that is spent."""

    kind = "spell_cast"
    seat: Seat
    card: str
    target: Seat | None


@dataclass(frozen=True)
class CurseDrawn(Event):
    kind = "curse_drawn"
    seat: Seat
    card: str


@dataclass(frozen=True)
class HouseSelected(Event):
    kind = "house_selected"
    house: str
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class Unaffected(Event):
    kind = "unaffected"
    seat: Seat
    effect: str


@dataclass(frozen=True)
class TurnLost(Event):
    kind = "turn_lost"
    seat: Seat


@dataclass(frozen=True)
class RollGained(Event):
    kind = "roll_gained"
    seat: Seat


@dataclass(frozen=True)
class CharmsDrawn(Event):
    kind = "charms_drawn"
    seat: Seat
    charms: tuple[str, ...]


@dataclass(frozen=True)
class CharmLost(Event):
    """A charm went under the deck."""

    kind = "charm_lost"
    seat: Seat
    charm: str
    traded: bool


@dataclass(frozen=True)
class CharmTaken(Event):
    kind = "charm_taken"
    seat: Seat
    holder: Seat
    charm: str
    owed: bool  # because the deck is empty


@dataclass(frozen=True)
class CategoryChosen(Event):
    kind = "category_chosen"
    seat: Seat
    category: str


@dataclass(frozen=True)
class QuestionDrawn(Event):
    """Which question is next, and its answer. Seen by nobody."""

    kind = "question_drawn"
    number: int  # in the box
    answer: str


@dataclass(frozen=True)
class QuestionRead(Event):
    kind = "question_read"
    seat: Seat
    category: str | None  # as it is printed
    question: str
    final: bool


@dataclass(frozen=True)
class Recalled(Event):
    """Whether a bot knows the answer. Seen by that seat."""

    kind = "recalled"
    seat: Seat
    knows: bool


@dataclass(frozen=True)
class HermioneCalled(Event):
    kind = "hermione_called"
    seat: Seat
    challenged: Seat


@dataclass(frozen=True)
class HermioneKept(Event):
    kind = "hermione_kept"
    seat: Seat


@dataclass(frozen=True)
class ChoicesNeeded(Event):
    """The question cannot be asked without its choices, so they follow unasked."""

    kind = "choices_needed"
    rare = True
    seat: Seat


@dataclass(frozen=True)
class ChoicesRead(Event):
    kind = "choices_read"
    seat: Seat
    choices: tuple[str, ...]

    @property
    def listed_words(self) -> tuple[str, ...]:
        return self.choices


@dataclass(frozen=True)
class Answered(Event):
    kind = "answered"
    seat: Seat
    typed: str | None  # None for giving up, or running out of time
    verdict: str

    @property
    def typed_by(self) -> Seat | None:
        return self.seat if self.typed else None

    def is_picked_from(self, listed: tuple[str, ...]) -> bool:
        return self.typed in listed

    def without_typed_words(self) -> Self:
        return replace(self, typed=HIDDEN_WORDS)


@dataclass(frozen=True)
class AnswerRevealed(Event):
    kind = "answer_revealed"
    answer: str
    as_typed: bool  # the last answer given was these very words


@dataclass(frozen=True)
class SideAnswered(Event):
    """An answer to another seat's question. Seen by nobody."""

    kind = "side_answered"
    rare = True
    seat: Seat
    right: bool


@dataclass(frozen=True)
class SideAnswersMarked(Event):
    """Follows the answer, if there were any."""

    kind = "side_answers_marked"
    rare = True
    right: tuple[Seat, ...]
    wrong: tuple[Seat, ...]


@dataclass(frozen=True)
class SideScoresRead(Event):
    """At the end of a game that had any side answer."""

    kind = "side_scores_read"
    rare = True
    scores: tuple[tuple[Seat, int], ...]  # the highest first


@dataclass(frozen=True)
class Appealed(Event):
    kind = "appealed"
    seat: Seat


@dataclass(frozen=True)
class AppealHeard(Event):
    kind = "appeal_heard"
    seat: Seat
    ayes: int
    noes: int
    overturned: bool


@dataclass(frozen=True)
class CupWon(Event):
    kind = "cup_won"
    seat: Seat
    house: str


KINDS = kinds(__name__)
