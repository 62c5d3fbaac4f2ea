"""Telling an answer from a command, while a question waits for free text.

None of this sees the right answer. Where a line could be either, the reading that cannot cost the
player the question wins, and they are told how to give the other.
"""

import re
from collections.abc import Iterable, Mapping

from rapidfuzz.distance import OSA

from hogwarts_mud.commands.arguments import name_and_words
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.commands.password_masking import password_starts
from hogwarts_mud.engine.text import Offer
from hogwarts_mud.questions.judge.lexicon import COMMON_WORDS
from hogwarts_mud.text.clean import fold, quoted
from hogwarts_mud.text.match import words
from hogwarts_mud.text.refusals import NotUnderstood

_ALIASES_KEPT = ("?", "exit", "resign", "whisper")  # others, such as "me", are likelier answers
_NEVER_MEANT_AS_ANSWERS = ("answer", "choices", "options", "auto", "?", "team", "leave", "resign")
_TAKE_A_NAME = ("tell", "ignore", "unignore", "standin", "invite", "kick")
_ANSWERS_WHEN_ALONE = ("kick", "adjust")  # or "Nick" would be taken for a slip


def is_command(call: Call, offer: Offer, command: Command | None) -> bool:
    """Whether a line that begins with the command's word is that command, and not an answer."""
    if command is None or names_a_choice(call, offer):
        return False
    if call.visit.preferences.in_a_browser and len(call.verb) > 1:  # a letter may pick a choice
        return True  # it may have been clicked, and a page has a field for answers
    if command.verb:
        if command.verb.may_be_text or call.verb != command.name:
            return False
        # The game itself tells `cast leviosa` from "cast iron".
        return not call.rest or command.verb.is_answer
    if not command.mid_question or call.verb not in (command.name, *_ALIASES_KEPT):
        return False
    return _takes(call, command)


def names_a_choice(call: Call, offer: Offer) -> bool:
    typed = fold(f"{call.verb} {call.rest}".strip())
    return any(each.key and fold(each.label) == typed for each in offer.options)


def how_to_answer(call: Call) -> str:
    """What to tell someone whose line was taken as a command, in case it was their answer."""
    if call.visit.preferences.in_a_browser or call.verb in _NEVER_MEANT_AS_ANSWERS:
        return ""
    line = f"answer {call.verb} ..." if call.rest else f"answer {call.verb}"
    return f"If that was your answer to the question, type `{line}`."


def slip_warning(call: Call, commands: Mapping[str, Command]) -> str:
    """A question to confirm, if a line that would be an answer looks like a mistyped command."""
    asked = f"Is {quoted(f'{call.verb} {call.rest}'.strip())} your answer?"
    private = call.rest and _private_command(call, commands)
    if private and call.visit.preferences.is_a_program:  # which is never asked to confirm
        raise _refusal_of_a_slip(private)
    if call.verb in ("tell", "whisper"):  # or a word for one who has gone would be said aloud
        return f"{asked} If it was meant for someone, they are not here: say no."
    name = mistyped_command(call, commands)
    if name and password_starts(f"{name} {call.rest}") is not None:  # so it is not quoted
        raise _refusal_of_a_slip(name)
    return f"{asked} If you meant `{name}`, say no." if name else ""


def _refusal_of_a_slip(name: str) -> NotUnderstood:
    return NotUnderstood(f"Did you mean `{name}`? If not, begin with `answer`.", "misspelt")


def mistyped_command(call: Call, commands: Mapping[str, Command]) -> str | None:
    """The name of the command that the line looks like, if its first word is none."""
    if private := _private_command(call, commands):
        return private
    if call.verb == "sayto":
        return "sayto"
    if call.verb == "/me" or re.match(r"[:;][a-z]{2}", call.verb):
        return "emote"
    if re.fullmatch(r"""['"][^'"]+""", call.typed):  # an answer in quotes would close them
        return "say"
    for name, command in () if call.verb in commands else commands.items():
        if (
            name in (command.name, *_ALIASES_KEPT)
            and is_slip_for(call.verb, name)
            and _could_be_meant(call, command)
        ):
            return name
    return None


def _private_command(call: Call, commands: Mapping[str, Command]) -> str | None:
    """The command that the line means by any habit, if its words are not for the whole table."""
    same, word = call.app.habits.commands, call.verb.lstrip("/+")
    name = same.get(word) or same.get(f"/{word}") or word
    name = commands[name].name if name in commands else name
    has_a_prefix = word != call.verb
    match name:
        case "tell" | "owl":  # "Tel Aviv" and "owl post" are left as answers
            whom, message = name_and_words(call)
            is_meant = bool(message or call.app.visits.with_name(whom))
        case "reply" | "team":  # "team spirit" gets here only from one who has no team
            is_meant = bool(call.rest) and call.verb != "team"
        case "owls":
            is_meant = not call.rest
        case "afk":
            is_meant = True
        case _:
            return None
    return name if is_meant or has_a_prefix else None


def is_slip_for(word: str, name: str) -> bool:
    """Whether the word is the name mistyped. A real word is not: "book" is no slip for `look`."""
    if word in COMMON_WORDS:
        return word in ("choice", "option") and name.startswith(word)
    return len(word) > 2 and _is_one_slip_from(word, name)


def _is_one_slip_from(word: str, name: str) -> bool:
    """Whether they differ by one letter, or for a long name by two."""
    return OSA.distance(word, name) <= (2 if len(name) > 6 else 1)


def _could_be_meant(call: Call, command: Command) -> bool:
    if password_starts(f"{command.name} {call.rest}") is not None:
        return True
    if command.verb is None:
        is_another_word = command.name == "csv" and not call.rest  # such as "CSS"
        return command.mid_question and _takes(call, command) and not is_another_word
    if call.rest:
        return command.verb.is_answer
    return command.name == "choices" or command.verb.kind != "action"


def _takes(call: Call, command: Command) -> bool:
    """Whether the rest of the line is what the command takes, or a near miss for that."""
    if not call.rest:
        return command.name not in _ANSWERS_WHEN_ALONE
    first, *others = words(call.rest) or [""]
    if command.name in _TAKE_A_NAME:
        return _is_near(first, _names(call))
    match command.name:
        case "team":
            return command.suits(call)
        case "reply":
            return bool(call.visit.last_teller)
        case "look":
            things = ["around", *_names(call)]
            return _is_near(call.rest.lower().removeprefix("at "), things)
        case "rules":
            return not others and _is_near(first, call.app.games)
        case "help":
            return not others and _is_near(first, _completions(call, command))
        case "daily":
            return not others and first in call.app.dailies.keys
        case "set":
            return _is_near(first.replace("color", "colour"), _completions(call, command))
        case "replay":
            return first.isdigit() or first in ("as", "text")
        case "seed" | "csv":
            return first.isdigit()
        case "adjust":
            return "=" in call.rest or _is_near(first, ["private"])
        case "resume" | "signin":
            return not others  # a code must not be said aloud
    return " " in command.usage


def _completions(call: Call, command: Command) -> Iterable[str]:
    return command.complete(call, []) if command.complete else ()


def _names(call: Call) -> list[str]:
    seated = call.table.names.values() if call.table else ()
    members = (each.name for each in call.table.seats.people()) if call.table else ()
    present = (visit.name for visit in call.app.visits)
    ignored = (each.name for each in call.visit.ignoring.values())
    return [*seated, *members, *present, *ignored, *call.visit.staff_heard]


def _is_near(word: str, names: Iterable[str]) -> bool:
    known = [fold(name) for name in names]
    begins = bool(word) and any(name.startswith(word) for name in known)
    return begins or any(_is_one_slip_from(word, name) for name in known)
