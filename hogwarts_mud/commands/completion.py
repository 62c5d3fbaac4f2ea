"""The words that a half-typed line could go on with."""

from collections.abc import Iterable

from hogwarts_mud.app.app import App
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.game_verbs import legal_words
from hogwarts_mud.commands.stack import command_named, sets_for
from hogwarts_mud.text.clean import clean
from hogwarts_mud.visits.visit import Visit

_MOST = 200


def verbs_now(call: Call) -> list[str]:
    """The first words that would be of use now, a game's legal actions first."""
    names = {each.name for found in sets_for(call) for each in found.commands if each.suits(call)}
    if "north" in names:
        names = names - {"north"} | call.app.castle.room_of(call.visit).exits.keys()
    return [*legal_words(call, []), *sorted(names)]


def completions(app: App, visit: Visit, before_cursor: str) -> list[str]:
    """The words, legal now, that the last word typed could become."""
    *done, partial = clean(before_cursor).lower().split(" ")
    done = [word for word in done if word and not word.startswith("@")]
    call = Call(app, visit, done[0] if done else "")
    found: Iterable[str] = verbs_now(call)
    if done:
        command = command_named(call) if call.verb in found else None
        found = command.complete(call, done[1:]) if command and command.complete else ()
    return [word for word in found if word.startswith(partial)][:_MOST]
