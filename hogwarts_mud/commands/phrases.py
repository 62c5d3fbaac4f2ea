"""Listing the set phrases and gestures, and completing them."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.castle.phrases import Phrases, bare
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Meanings
from hogwarts_mud.text.style import TITLE, TYPED, Line, Span, line, marked

_BY_NUMBER = (
    "Type the words or the number, as in `say 1`. `tell NAME`, `team` and `chat` take them too."
)
_FOR_OPEN_TALK = "Everyone can hear these, even those who hear nothing else."


def complete_phrase(call: Call, typed: Sequence[str]) -> Iterable[str]:
    """Under safe talk, the words that a phrase could go on with."""
    is_addressed = call.verb in ("tell", "owl")
    if not call.visit.safe_talk or (is_addressed and not typed):
        return ()
    begun, found = list(typed[1:] if is_addressed else typed), dict[str, list[str]]()
    for key, text in call.app.phrasebook.of_kind(call.verb == "emote").by_words.items():
        *first, following = key.split()[: len(begun) + 1]
        if first == begun:
            found.setdefault(following, []).append(text)
    return Meanings({word: " / ".join(texts) for word, texts in found.items()})


def list_phrases(call: Call) -> list[Line]:
    book, numbered = call.app.phrasebook, call.visit.safe_talk
    words = ", ".join(f"`{word}`" for word in book.gesture_named)
    if call.verb == "gestures":
        how = "Add a name if you like, as in `wave Ann`. `phrases` lists set words to say."
        return [line(Span("Gestures", TITLE)), marked(f"{words}."), marked(how)]
    rows = [*_rows("say", book.phrases, numbered), *_rows("emote", book.gestures, numbered)]
    rows.append(marked(f"A gesture is also a command, to which you can add a name: {words}."))
    return [*rows, marked(_BY_NUMBER if numbered else _FOR_OPEN_TALK)]


def _rows(verb: str, listed: Phrases, numbered: bool) -> Iterable[Line]:
    for heading, group in listed.groups.items():
        yield line(Span(heading, TITLE))
        for text in group:
            typed = listed.in_order.index(text) + 1 if numbered else bare(text)
            yield line("  ", Span(f"{verb} {typed}", TYPED), f" {text}" if numbered else "")
