"""The words that a half-typed line could go on with, and what each means."""

from hogwarts_mud.app.app import App
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Meanings
from hogwarts_mud.commands.game_verbs import legal_words
from hogwarts_mud.commands.stack import command_named, commands_for, sets_for
from hogwarts_mud.text.clean import clean
from hogwarts_mud.visits.visit import Visit

_MOST = 200


def verbs_now(call: Call) -> list[str]:
    """The first words that would be of use now, a game's legal actions first."""
    names = {each.name for found in sets_for(call) for each in found.commands if each.suits(call)}
    if "north" in names:
        names = names - {"north"} | call.app.castle.room_of(call.visit).exits.keys()
    return [*legal_words(call, []), *sorted(names)]


def completions(app: App, visit: Visit, before_cursor: str) -> dict[str, str]:
    """The words, legal now, that the last word typed could become, each with any meaning."""
    *done, partial = clean(before_cursor).lower().split(" ")
    done = [word for word in done if word and not word.startswith("@")]
    call = Call(app, visit, done[0] if done else "")
    found = _arguments(call, done) if done else _verbs(call)
    words = [word for word in found if word.startswith(partial)][:_MOST]
    return {word: found[word].replace("`", "") for word in words}


def _verbs(call: Call) -> dict[str, str]:
    verbs, commands = verbs_now(call), commands_for(call)
    found = {verb: commands[verb].summary if verb in commands else "" for verb in verbs}
    rooms = call.app.castle.plan.rooms
    for way, room in call.app.castle.room_of(call.visit).exits.items():
        if way in found:
            found[way] = f"Walk to {rooms[room].name}."
    return found


def _arguments(call: Call, done: list[str]) -> dict[str, str]:
    command = command_named(call) if call.verb in verbs_now(call) else None
    if command is None or command.complete is None:
        return {}
    words = command.complete(call, done[1:])
    if isinstance(words, Meanings):
        return words
    meanings = _game_meanings(call, done) if command.verb else {}
    return {word: meanings.get(word, "") for word in words}


def _game_meanings(call: Call, done: list[str]) -> dict[str, str]:
    """The game's names for things, and the labels of the options that one more word would make."""
    table, offer = call.table, call.offer
    view = table.view(call.visit) if table else None
    found = dict(table.game.text.glossary(view)) if table and view else {}
    for option in offer.options if offer else ():
        *first, last = option.typed.lower().split()
        if first == done and option.label not in found.get(last, option.command):
            found[last] = option.label
        if option.key and first[:1] == done:
            found[option.key.lower()] = option.label
    return found
