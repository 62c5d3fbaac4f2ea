"""A case in words, put together for the engine."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Event, Seat
from hogwarts_mud.engine.panel import Panel, Space
from hogwarts_mud.engine.recap import Recap
from hogwarts_mud.engine.text import GameText, Intent, Legal, Offer, Option, Unfinished, Verb
from hogwarts_mud.engine.voice import Narration, Voice
from hogwarts_mud.games.case import json_view, panel, wording
from hogwarts_mud.games.case.levels import LEVELS
from hogwarts_mud.games.case.view import CaseView
from hogwarts_mud.games.mystery.cards import PILES, Cards
from hogwarts_mud.games.mystery.text import naming
from hogwarts_mud.games.mystery.text.wording import solution_words
from hogwarts_mud.text.refusals import Refusal
from hogwarts_mud.text.style import Line, line


class CaseText(GameText[CaseView]):
    verbs = (
        Verb(
            "accuse",
            naming.USAGE["accuse"],
            "Your one try. Alone, it lists the cards.",
            aliases=("point",),
        ),
        Verb("pass", "pass", "Give up the case."),
        Verb("hand", "hand", "Your cards.", "report"),
        Verb("notes", "notes", "The cards that are not yours, and your marks.", "report"),
        Verb(
            "mark",
            "mark CARD NAME has|lacks|maybe",
            "Write on your sheet. Also `mark CARD no|yes|NOTE`. End with `clear` to rub out.",
            "mark",
        ),
    )
    rulebook = wording.RULES
    briefing = wording.BRIEFING

    def __init__(self, cards: Cards) -> None:
        self._cards = cards

    def narrate(self, event: Event, voice: Voice) -> Narration:
        return wording.narrate(self._cards, event, voice)

    def brief(self, view: CaseView) -> str:
        return f"{self.briefing} {LEVELS[view.level].advice} Then `accuse`, once. See `rules`."

    def offer(self, view: CaseView, ask: Ask, voice: Voice) -> Offer:
        options = [naming.option(self._cards, "accuse", "accuse", {}), Option("pass", "give up")]
        hint = "`accuse`, `mark CARD no`, `mark CARD NAME has` or `look`"
        return Offer(f"level {view.level}", "What is under the trapdoor?", options, hint)

    def read(self, view: CaseView, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
        if verb == "pass":
            return Intent(PASS, "Give up this case?")
        if verb != "accuse":
            return Intent(Action(verb))
        cards = self._cards
        held = wording.names(cards, view.evidence.hand)
        try:
            named = naming.one_of_each(cards, verb, naming.named_cards(cards, rest))
        except Unfinished as unfinished:
            offer = unfinished.offer
            others = [each for each in offer.options if each.label not in held] or offer.options
            raise Unfinished(str(unfinished), offer._replace(options=others)) from None
        yours = wording.names(cards, cards.mask(named) & view.evidence.hand)
        slip = f" {yours[0]} is in your hand!" if yours else ""
        warning = f'"{solution_words(cards, named)}."{slip} You have one try. Sure?'
        return Intent(Action(verb, named), warning)

    def complete(self, view: CaseView, ask: Ask, voice: Voice, typed: Sequence[str]) -> list[str]:
        if not typed:
            return ["accuse", "pass"]
        with suppress(Refusal):
            named = naming.named_cards(self._cards, " ".join(typed[1:]))
            if typed[0] == "accuse":
                return [card for pile in PILES if pile not in named for card in view.unseen(pile)]
        return []

    def glossary(self, view: CaseView) -> Mapping[str, str]:
        return {key: card.name for key, card in self._cards.hints.items()}

    def legal(self, view: CaseView, ask: Ask, voice: Voice) -> list[Legal]:
        return [Legal("accuse", list(self._cards.piles.values())), Legal("pass")]

    def report(self, view: CaseView, ask: Ask | None, voice: Voice, topic: str) -> list[Line]:
        if topic == "hand":
            return [wording.hand(self._cards, view.evidence.hand)]
        return wording.notes(view, voice) if topic == "notes" else wording.look(view, voice)

    def panel(self, view: CaseView, ask: Ask | None, voice: Voice, space: Space) -> Panel:
        return panel.panel(view, voice, space)

    def recap(self, public: CaseView, own: Mapping[Seat, CaseView]) -> Recap:
        if not public.solution:
            return Recap([line("The solution stays secret, since others have yet to try.")])
        return Recap(wording.explanation(public), data=json_view.verdict(public))
