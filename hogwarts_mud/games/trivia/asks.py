"""What a player can be asked, and what is legal for each."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import HIDDEN_WORDS, Seat
from hogwarts_mud.games.trivia.board import CATEGORIES
from hogwarts_mud.games.trivia.cards import OUT_OF_TURN, Card
from hogwarts_mud.games.trivia.routes import Route
from hogwarts_mud.questions.question import LONGEST_ANSWER
from hogwarts_mud.text.refusals import Illegal

ROLL, CHOICES, GIVE_UP = Action("roll"), Action("choices"), Action("give_up")
HERMIONE, COUNTER, APPEAL = Action("hermione"), Action("counter"), Action("appeal")
AYE, NO, ABSTAIN = (Action("vote", (word,)) for word in ("yes", "no", "abstain"))
RECALL = Action("recall")  # a bot gives the answer that the rules say it knows


class _Listed(Ask):
    """One with few enough actions to list. The first is the default."""

    advice: ClassVar[str]

    @abstractmethod
    def actions(self) -> Collection[Action]: ...

    def check(self, action: Action) -> None:
        if Action(action.verb, action.args) not in self.actions():
            raise Illegal(self.advice)

    def default(self) -> Action:
        return next(iter(self.actions()))


def cast(card: Card, target: Seat | None = None) -> Action:
    return Action("cast", (card.id, str(target)) if target else (card.id,))


@dataclass(frozen=True)
class Roll(_Listed):
    """Cast any spells, and then roll; or at home, face the final question."""

    kind = "roll"
    advice = "Your turn begins with any spells that you `cast`, and then your `roll`."
    hand: tuple[Card, ...]
    opponents: tuple[Seat, ...]
    at_home: bool

    def actions(self) -> list[Action]:
        return [ROLL] + [
            cast(card, target)
            for card in self.hand
            if card.effect not in OUT_OF_TURN
            for target in (self.opponents if card.target == "player" else [None])
        ]


@dataclass(frozen=True)
class Move(_Listed):
    kind = "move"
    advice = "You have rolled: now `move`. `options` lists where you can go."
    roll: int
    routes: tuple[Route, ...]  # straight on first, or home if it is in reach

    def actions(self) -> list[Action]:
        return [Action("move", (route.end.place,)) for route in self.routes]


@dataclass(frozen=True)
class Trade(_Listed):
    kind = "trade"
    advice = "In the Entrance Hall you may `trade` one of your own charms, or `pass`."
    charms: tuple[str, ...]

    def actions(self) -> list[Action]:
        return [PASS, *(Action("trade", (charm,)) for charm in self.charms)]


@dataclass(frozen=True)
class ChooseCategory(_Listed):
    kind = "choose_category"
    advice = "First `choose` the category of the final question."
    answerer: Seat

    def actions(self) -> list[Action]:
        return [Action("choose", (category,)) for category in CATEGORIES]


@dataclass(frozen=True)
class Answer(Ask):
    """A question, without its choices."""

    kind = "answer"
    pauses = 5
    no_choices: str  # why they cannot be had, if they cannot
    knows: bool  # only ever true for a bot
    again: bool = False  # the first answer was vague

    def check(self, action: Action) -> None:
        bare = Action(action.verb, action.args)
        if bare == CHOICES and self.no_choices:
            raise Illegal(f"{self.no_choices} Type your answer, or `no idea`.")
        if action.verb == "answer" and len(action.args) == 1:
            _check_length(action.args[0])
        elif bare not in (CHOICES, GIVE_UP) and not (bare == RECALL and self.knows):
            otherwise = "`no idea`" if self.no_choices else "`choices`"
            raise Illegal(f"A question is waiting. Type your answer, or {otherwise}.")

    def default(self) -> Action:
        return GIVE_UP

    def ends_side_question(self, action: Action) -> bool:
        return action != CHOICES


def _check_length(typed: str) -> None:
    if len(typed) > LONGEST_ANSWER:
        raise Illegal(f"An answer has at most {LONGEST_ANSWER} characters.")


@dataclass(frozen=True)
class Pick(_Listed):
    """A question, with its choices."""

    kind = "pick"
    pauses = 3
    advice = "The choices have been read, so now `answer` with one of them."
    choices: tuple[str, ...]
    knows: bool  # only ever true for a bot

    def actions(self) -> list[Action]:
        picks = [GIVE_UP, *(Action("pick", (choice,)) for choice in self.choices)]
        return [*picks, RECALL] if self.knows else picks

    def ends_side_question(self, action: Action) -> bool:
        return True


@dataclass(frozen=True)
class SideAnswer(Ask):
    """Another seat's question, for the side score."""

    kind = "side"
    choices: tuple[str, ...]  # once they have been read

    def check(self, action: Action) -> None:
        if action.verb == "answer" and len(action.args) == 1:
            _check_length(action.args[0])
        elif action.verb != "pick" or action.args not in [(each,) for each in self.choices]:
            raise Illegal("It is not your question. Type a side answer, or `pass`.")

    def default(self) -> Action:
        return PASS


@dataclass(frozen=True)
class MayCall(_Listed):
    kind = "hermione"
    advice = "It is not your question. With the card you may call `hermione`; otherwise `pass`."
    answerer: Seat
    holds: bool
    knows: bool

    @property
    def only_for_show(self) -> bool:
        return not self.holds

    def actions(self) -> list[Action]:
        return [PASS, HERMIONE] if self.holds else [PASS]


@dataclass(frozen=True)
class MayCounter(_Listed):
    kind = "counter"
    advice = "With a Counter Spell you may `counter` this; otherwise `pass`."
    card: Card
    caster: Seat
    holds: bool

    @property
    def only_for_show(self) -> bool:
        return not self.holds

    def actions(self) -> list[Action]:
        return [PASS, COUNTER] if self.holds else [PASS]


@dataclass(frozen=True)
class MayAppeal(_Listed):
    kind = "appeal"
    advice = "You may `appeal` to the others, or `pass`."

    def actions(self) -> list[Action]:
        return [PASS, APPEAL]


@dataclass(frozen=True)
class Vote(_Listed):
    kind = "vote"
    advice = "There is an appeal: `vote yes` or `vote no`."
    typed: str
    answer: str

    def actions(self) -> list[Action]:
        return [NO, AYE, ABSTAIN]

    def without_typed_words(self) -> Self:
        return replace(self, typed=HIDDEN_WORDS)
