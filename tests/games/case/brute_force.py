"""Every solution of a case, found by trying deals.

It reads only the words that the player is shown, and imports nothing from the server.
"""

import re
from itertools import combinations, product


def _items(words):
    return re.split(", | and | or ", words)


def solutions(words):
    piles = [
        _items(each) for each in re.findall(r"(?:Professor|Culprit|Spell|Victim): (.+?)\?", words)
    ]
    rivals, size = re.search(r"\. ([\w, ]+) hold (\d) cards each", words).groups()
    needs = {rival: [] for rival in _items(rivals)}  # some cards, and whether they hold any
    for asker, cards, answers in re.findall(r"^\d+\. (\w+) asked about (.+?)\.(.*)$", words, re.M):
        cards, passed = set(_items(cards)), re.search(r" ([\w ]+) had none", answers)
        shown = re.search(r"(\w+) showed (?:you (\w+)|one)", answers)
        lacking = _items(passed[1]) if passed else set(needs) - {asker} if not shown else ()
        for rival, own in needs.items():
            if shown and rival == shown[1]:
                own.append(({shown[2]} if shown[2] else cards, True))
            elif rival in lacking:
                own.append((cards, False))
    unseen = {card for pile in piles for card in pile}
    hands = [
        [
            set(hand)
            for hand in combinations(unseen, int(size))
            if all(bool(cards.intersection(hand)) == holds for cards, holds in own)
        ]
        for own in needs.values()
    ]
    return {each for each in product(*piles) if _can_deal(unseen - set(each), hands)}


def _can_deal(cards, hands):
    if not hands:
        return not cards
    return any(hand <= cards and _can_deal(cards - hand, hands[1:]) for hand in hands[0])
