"""Decisions, and the rules that yield them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from hogwarts_mud.engine.chance import Chance
from hogwarts_mud.engine.events import Event, Seat


class Action(NamedTuple):
    """What a person, a bot or a timer submits. An argument may be free text."""

    verb: str
    args: tuple[str, ...] = ()
    verdict: str = ""  # the arbiter fills this in, where the decision has a judge
    millis: int = 0  # for which it had been open; the table fills this in, where the ask is timed


PASS = Action("pass")


class Ask(ABC):
    """What one seat must decide. It is handed to that seat, so it holds no one else's secret."""

    kind: ClassVar[str]
    routine: ClassVar[bool] = False  # a player may have the default played for them every time
    pauses: ClassVar[int] = 1  # how long a bot takes over it, so that people can follow
    timed: ClassVar[bool] = False  # how long its action took is recorded
    stays_open: ClassVar[bool] = False  # nothing waits for it, so a stand-in leaves it alone

    @property
    def only_for_show(self) -> bool:
        """It holds no choice, and is asked so that the others cannot tell."""
        return False

    def ends_side_question(self, action: Action) -> bool:
        """Whether playing the action would leave it too late for side answers."""
        return False

    def without_typed_words(self) -> Self:
        """The ask with HIDDEN_WORDS in place of any free text that another player typed."""
        return self

    @abstractmethod
    def check(self, action: Action) -> None:
        """Raises Illegal, naming the rule, unless the action is legal."""

    @abstractmethod
    def default(self) -> Action:
        """What is played when time runs out."""


class Reaction(NamedTuple):
    """What one seat's action does at once, while the others are still deciding."""

    events: tuple[Event, ...] = ()  # each for `only` some seats
    ask: Ask | None = None  # put to that seat next, within the same decision
    closes: bool = False  # without those who have yet to answer


@dataclass(frozen=True)
class Decision:
    """It closes when all have answered, or when time runs out.

    A window is short, and also closes on the first answer that is not a pass. It does not wait for
    the seats in `early`. They may answer while it is open; one that has not, and is asked the same
    thing next, is still making the same decision.

    One that asks nobody is an interval, which lasts as long as that many `pauses` of a bot.
    """

    asks: Mapping[Seat, Ask]
    window: bool = False
    early: Mapping[Seat, Ask] = field(default_factory=dict)
    # Its verdict is recorded with the action, so that a better judge changes no stored game.
    judge: Callable[[Action], str] | None = None
    react: Callable[[Seat, Ask, Action], Reaction] | None = None  # not to the timer's defaults
    pauses: int = 0


class SideQuestion(NamedTuple):
    """What seats may answer beside the decisions. The rules never wait for it or read its answers.

    An answer closes no decision and draws no chance. Only its verdict is recorded.
    """

    id: int  # counted from 1
    asks: Mapping[Seat, Ask]  # of the seats that have yet to answer
    judge: Callable[[Action], str]
    event: Callable[[Seat, str], Event]  # given the verdict


Answers: TypeAlias = Mapping[Seat, Action]
# The arbiter sends back None for an event, once applied, and Answers for a decision.
Steps: TypeAlias = Generator[Event | Decision, Any, None]


def decide(seat: Seat, ask: Ask, window: bool = False) -> Generator[Decision, Answers, Action]:
    answers = yield Decision({seat: ask}, window)
    return answers[seat]


class Outcome(NamedTuple):
    winner: Seat | None
    sharers: tuple[Seat, ...] = ()  # of first place, in which case no one seat is the winner


class Credit(NamedTuple):
    """Why a seat's game was too slight to earn house points. Each is empty if it was not."""

    why_none: str = ""
    why_none_for_winning: str = ""


FULL_CREDIT = Credit()


class Rules(ABC):
    """One game's rules and full state. State changes in `apply` alone."""

    @abstractmethod
    def apply(self, event: Event) -> None: ...

    @abstractmethod
    def set_up(self, chance: Chance) -> Steps: ...

    @abstractmethod
    def next_turn(self) -> tuple[Seat, int]:
        """Whose turn comes next, and in which round."""

    @abstractmethod
    def turn(self, seat: Seat, chance: Chance) -> Steps: ...

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """None while the game goes on. Asked between turns."""

    def side_question(self) -> SideQuestion | None:
        """The one that is open, in a game that has them."""
        return None

    def credit(self, seat: Seat) -> Credit:
        """Asked at the end. It is for a game that can be finished, or won, with next to no play."""
        return FULL_CREDIT

    def admit(self) -> Event:
        """What adds a seat after the last, in a game that admits latecomers."""
        raise NotImplementedError

    def reveal(self) -> Steps:
        """What everyone is shown at the end, however the game ended."""
        yield from ()
