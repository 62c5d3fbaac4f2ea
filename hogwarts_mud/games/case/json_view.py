"""A case for programs and pages: the cards, and one viewer's state."""

from typing import Any

from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.case.evidence import RIVALS, RIVALS_HAND
from hogwarts_mud.games.case.levels import LEVELS
from hogwarts_mud.games.case.reasoning import Reasoning
from hogwarts_mud.games.case.view import CaseView
from hogwarts_mud.games.mystery.cards import Cards


def components(cards: Cards) -> dict[str, Any]:
    return {
        "cards": [
            {"id": card.id, "name": card.name, "short": card.short, "kind": card.pile}
            for card in cards.hints.values()
        ],
        "rivals": [{"seat": s, "name": name, "cards": RIVALS_HAND} for s, name in RIVALS.items()],
    }


def state(view: CaseView, voice: Voice) -> dict[str, Any]:
    ids = view.cards.ids
    return {
        "level": view.level,
        "advice": LEVELS[view.level].advice,
        "hand": ids(view.evidence.hand),
        "record": [
            {
                "asker": hunch.asker,
                "cards": ids(hunch.cards),
                "passed": list(hunch.passed),
                "shower": hunch.shower,
                "seen": ids(hunch.seen)[0] if hunch.seen else None,
            }
            for hunch in view.evidence.record
        ],
        "marks": dict(voice.marks),
        "verdict": verdict(view) if view.solution else None,
    }


def verdict(view: CaseView) -> dict[str, Any]:
    reasoning = Reasoning(view)
    return {
        "solution": list(view.solution),
        "accused": list(view.accused),
        "mistakes": reasoning.mistakes(),
        "steps": reasoning.steps(),
    }
