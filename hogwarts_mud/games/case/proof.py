"""Having Mystery's exact engine count a case's solutions."""

from hogwarts_mud.games.case.evidence import RIVALS, RIVALS_HAND, Evidence
from hogwarts_mud.games.mystery.cards import Cards


def only_solution(cards: Cards, evidence: Evidence) -> int | None:
    """The solution, if every deal that agrees with the case has the same one."""
    # numpy is slow to load, so a server starts without it.
    from hogwarts_mud.games.mystery.deduction.counting import Holder, groups_for, shares

    unseen = cards.every & ~evidence.hand
    holders = [Holder(tuple(pile & unseen for pile in cards.pile_masks.values()))]
    for seat in RIVALS:
        possible, clues = unseen, []
        for hunch in evidence.record:
            if seat in hunch.passed:
                possible &= ~hunch.cards
            elif seat == hunch.shower:
                clues.append((RIVALS_HAND, hunch.seen or hunch.cards))
        holders.append(Holder((possible,) * RIVALS_HAND, clues=tuple(clues)))
    trapdoor, *_ = shares(holders, groups_for(holders, unseen))
    return int(trapdoor.sets[0]) if trapdoor.alike.sum() == 1 else None
