"""Naming the cards of a hunch or an accusation: all in one line, or one pile at a time."""

from collections.abc import Mapping

from hogwarts_mud.engine.text import Offer, Option, Unfinished
from hogwarts_mud.games.mystery.cards import FACULTY, PILES, Cards
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.match import words
from hogwarts_mud.text.refusals import Ambiguous
from hogwarts_mud.text.style import listed

USAGE = {"hunch": "hunch CULPRIT SPELL VICTIM", "accuse": "accuse PROFESSOR CULPRIT SPELL VICTIM"}
_PILES = {"hunch": PILES[1:], "accuse": PILES}
_NOUNS = {"hunch": "hunch", "accuse": "accusation"}
# So that a hunch or an accusation can be typed as a sentence.
_FILLER = {"a", "and", "cast", "casting", "catch", "caught", "did", "i", "believe", "it", "on"}
_FILLER |= {"professor", "spell", "the", "was", "with", "you"}


def named_cards(cards: Cards, rest: str) -> dict[str, str]:
    """The cards named, by pile. Neighbouring words that fit one card are one name."""
    groups: list[tuple[str, list[str]]] = []
    for word in words(rest):
        if word in _FILLER:
            groups.append(("", []))
            continue
        fits = cards.names.candidates(word)
        if not fits:
            raise cards.names.unknown(word)
        if groups and (both := [card for card in groups[-1][1] if card in fits]):
            groups[-1] = (f"{groups[-1][0]} {word}", both)
        else:
            groups.append((word, fits))

    named: dict[str, str] = {}
    for typed, fits in sorted((g for g in groups if g[1]), key=lambda group: len(group[1])):
        wanted = [card for card in fits if cards.hints[card].pile not in named]
        if len(wanted) > 1:
            raise cards.names.ambiguous(typed, wanted)
        if wanted:
            named[cards.hints[wanted[0]].pile] = wanted[0]
        elif not set(fits) & set(named.values()):
            pile = cards.hints[fits[0]].pile
            other = cards.hints[named[pile]].short
            raise Ambiguous(f"{quoted(typed)} and {other} are both {pile} cards. Name one.")
    return named


def option(cards: Cards, verb: str, label: str, named: Mapping[str, str]) -> Option:
    """An option that names these cards, and leaves a person to name the rest.

    A program needs a whole command, so that has the first card of each pile that is left.
    """
    given = [named[pile] for pile in _PILES[verb] if pile in named]
    whole = [named.get(pile, cards.piles[pile][0]) for pile in _PILES[verb]]
    opening = "" if given == whole else " ".join([verb, *given])
    return Option(" ".join([verb, *whole]), label, opening=opening)


def one_of_each(cards: Cards, verb: str, named: Mapping[str, str]) -> tuple[str, ...]:
    """The verb's cards in order. Raises Unfinished, with its pile, if one is missing."""
    for pile in _PILES[verb]:
        if pile not in named:
            choices = listed((cards.hints[card].short for card in cards.piles[pile]), "or")
            reason = f"Name a {pile} card too: {choices}. It goes `{USAGE[verb]}`."
            raise Unfinished(reason, _pile_offer(cards, verb, named, pile))
    return tuple(named[pile] for pile in _PILES[verb])


def _pile_offer(cards: Cards, verb: str, named: Mapping[str, str], pile: str) -> Offer:
    options = [
        option(cards, verb, cards.hints[card].short, {**named, pile: card})
        for card in cards.piles[pile]
    ]
    so_far = ", ".join(cards.hints[named[each]].short for each in PILES if each in named)
    which = "professor" if pile == FACULTY else pile
    question = f"{so_far}, and which {which}?" if so_far else f"Which {which}?"
    noun, begun = _NOUNS[verb], " ".join([verb, *named.values()])
    return Offer(f"your {noun}", f"Your {noun}: {question}", options, "a number", unfinished=begun)
