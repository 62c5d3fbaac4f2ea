"""What the commands for the castle's characters and things share."""

from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.lore import Character, Thing
from hogwarts_mud.commands.call import Call
from hogwarts_mud.text.refusals import Illegal


def is_exploring(call: Call) -> bool:
    """Whether they stand in a room, and not at a game or a replay."""
    visit, table = call.visit, call.table
    is_elsewhere = visit.only_watches or visit.must_log_in or call.app.archive.replay_of(visit)
    return not is_elsewhere and (table is None or not table.started)


def require_exploring(call: Call) -> None:
    if not is_exploring(call):
        raise Illegal("That is for the castle's rooms. `leave` takes you back to them.")


def named(call: Call, choices: dict[str, Character] | dict[str, Thing], typed: str) -> str | None:
    """The id of the character or the thing that the words mean."""
    lore = call.app.castle.lore
    return nouns.best(typed, [(lore.names_of(key, each), key) for key, each in choices.items()])
