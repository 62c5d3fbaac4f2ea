"""A game in words: what it says, what can be typed, and how it is drawn in a terminal."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple

from hogwarts_mud.engine.decision import Action, Ask
from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.recap import Recap
from hogwarts_mud.engine.view import V
from hogwarts_mud.engine.voice import Narration, Voice
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import Line


class Option(NamedTuple):
    command: str  # whole, and legal now; empty if it is no move, and so is for people alone
    label: str
    key: str = ""  # what picks it, where numbers do not
    opening: str = ""  # for a person, in place of the command: words that leave it Unfinished

    @property
    def typed(self) -> str:
        """What picking it types for a person."""
        return self.opening or self.command


class Offer(NamedTuple):
    """A decision as it is put to a person."""

    headline: str  # a few words for the top of the screen
    question: str
    options: Sequence[Option]
    hint: str  # what else can be typed
    free_text: str = ""  # the verb for a line that is no command; a bare number is such a line
    on_enter: str = ""  # the command that Enter alone gives
    about: str = ""  # what is being decided, for those who have no panel to look at
    unfinished: str = ""  # the command so far, if the options only add to it

    def keyed(self) -> list[tuple[str, str, str]]:
        """Each option's key, command and label."""
        return [
            (option.key if self.free_text else str(number), option.typed, option.label)
            for number, option in enumerate(self.options, 1)
        ]


class Unfinished(NotUnderstood):
    """A command lacks a part. A program is refused, and a person is offered what may come next."""

    def __init__(self, reason: str, offer: Offer) -> None:
        super().__init__(reason)
        self.offer = offer


class Legal(NamedTuple):
    """The verb and any one item of each list make a legal command. Or it takes `free` text."""

    verb: str
    args: Sequence[Sequence[str]] = ()
    free: bool = False


class Intent(NamedTuple):
    action: Action
    warning: str = ""  # if there is one, a person is asked to confirm


class Verb(NamedTuple):
    """A command of a game.

    By its `kind` it is answered by `GameText.read`, `GameText.report`, `Advises.advise` or
    `KeepsMarks.mark`. One of the kind "side" is read like an action, for the side question.
    """

    name: str
    usage: str
    summary: str
    kind: Literal["action", "report", "advice", "mark", "side"] = "action"
    aliases: tuple[str, ...] = ()
    may_be_text: bool = False  # where free text is wanted, it is read as that
    is_answer: bool = False  # its words answer one's own question, or else the side question


class GameText(ABC, Generic[V]):
    """Every method works from a view or from an event that its reader may see."""

    verbs: ClassVar[Sequence[Verb]]
    rulebook: ClassVar[str]  # the page for `rules`
    briefing: ClassVar[str]  # what a newcomer is told when the game starts
    help_pages: ClassVar[Mapping[str, str]] = {}  # by topic; each follows any general page

    @abstractmethod
    def narrate(self, event: Event, voice: Voice) -> Narration:
        """The event in words. `narrate_common` does those that every game has."""

    def brief(self, view: V) -> str:
        """The briefing for this table."""
        return self.briefing

    @abstractmethod
    def offer(self, view: V, ask: Ask, voice: Voice) -> Offer:
        """The decision as it is put to a person."""

    def why_not_asked(self, view: V) -> str:
        """For a player who types while nothing is asked of them, if the status would not do."""
        return ""

    @abstractmethod
    def read(self, view: V, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
        """A typed command as an action. Raises a Refusal if it cannot be one."""

    @abstractmethod
    def report(self, view: V, ask: Ask | None, voice: Voice, topic: str) -> list[Line]:
        """Answers a verb of the kind "report", or "look", which says where everything is."""

    @abstractmethod
    def panel(self, view: V, ask: Ask | None, voice: Voice, space: Space) -> Panel:
        """The upper part of the screen, drawn to fit the space."""

    def complete(self, view: V, ask: Ask, voice: Voice, typed: Sequence[str]) -> list[str]:
        """The words that may legally follow those typed. By default, those of the options."""
        commands = (option.command.split() for option in self.offer(view, ask, voice).options)
        at = len(typed)
        return sorted({words[at] for words in commands if words[:at] == list(typed) != words})

    def glossary(self, view: V) -> Mapping[str, str]:
        """What the words of `complete` stand for, where an option's label would not say."""
        return {}

    def legal(self, view: V, ask: Ask, voice: Voice) -> list[Legal]:
        """Every legal command, for programs. By default, the options and any free text."""
        offer, rests = self.offer(view, ask, voice), defaultdict[str, list[str]](list)
        for option in offer.options:
            verb, _, rest = option.command.partition(" ")
            rests[verb].append(rest)
        found = [Legal(verb) for verb, each in rests.items() if "" in each]
        found += [Legal(verb, [[*filter(None, each)]]) for verb, each in rests.items() if any(each)]
        return found + [Legal(v.name, free=True) for v in self.verbs if v.name == offer.free_text]

    def recap(self, public: V, own: Mapping[Seat, V]) -> Recap:
        """Its part of the summary. The game has ended, so it may use each seat's `own` view."""
        return Recap()

    def picture(self, view: V, ask: Ask | None, voice: Voice, columns: int) -> list[Line]:
        """What `map` shows, in 40 columns or more. By default, the same as `look`."""
        return self.report(view, ask, voice, "look")
