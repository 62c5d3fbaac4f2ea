"""The words in a line that a character could hear, and which character they are for."""

from typing import NamedTuple

from hogwarts_mud.castle import nouns
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.commands.password_masking import is_about_a_password
from hogwarts_mud.text.match import words

_PLEASANTRIES = nouns.stems("hello hi hey good morning afternoon evening thanks thank you bye")


class Speech(NamedTuple):
    words: str  # without the character's name
    to: str | None = None
    may_be_a_guess: bool = True


def speech_in(call: Call, command: Command | None) -> Speech | None:
    """Of `say`, `answer`, `tell` to a character, or a line that is no command."""
    if call.masked or is_about_a_password(call.typed):
        return None
    here, name = call.app.castle.characters_with(call.visit), command.name if command else ""
    if name == "tell":
        first = call.rest.partition(" ")[0]
        if first.lower() not in here or call.app.visits.with_name(first):
            return None
    elif command and name != "say" and call.verb != "answer":
        return None
    said = words((call.rest if command or call.verb == "answer" else call.typed).replace("-", " "))
    to = next((w for w in said if w in here and not call.app.visits.with_name(w)), None)
    # A mistyped command may have a name in it too, so a bare line must open as speech does.
    if to is None or not (command or said[0] == to or nouns.stems(said[0]) & _PLEASANTRIES):
        is_a_guess = not nouns.all_stems(said) <= _PLEASANTRIES
        return Speech(" ".join(said)) if is_a_guess else None
    own = nouns.all_stems([to, here[to].name])
    rest = " ".join(word for word in said if not nouns.stems(word) <= own)
    topics = nouns.all_stems([*here[to].topics, *call.app.castle.lore.topics_of(to)])
    return Speech(rest, to, not nouns.stems(rest) <= _PLEASANTRIES | topics)
