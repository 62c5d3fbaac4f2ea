"""What the commands for the castle's characters and things share."""

from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.lore import Character, Thing
from hogwarts_mud.castle.rooms import sentence
from hogwarts_mud.commands.call import Call
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Line, marked

FOR_A_QUESTION = ("question", "points", "house points", "test")
FOR_THE_RULES = ("rules", "games", "lesson", "play")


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


def way_to(call: Call, key: str) -> str:
    """Says where a character is. One who wanders then waits to be found."""
    castle = call.app.castle
    character = castle.lore.characters[key]
    room = castle.cast.wait_for_a_visitor(character)
    return f"{sentence(character.name)} is in {castle.plan.rooms[room].name}: `go {room}`."


def topics_of(call: Call, key: str) -> list[str]:
    lore = call.app.castle.lore
    character = lore.characters[key]
    return [
        *lore.topics_of(key),
        *(FOR_THE_RULES[:1] if character.lesson else ()),
        *(FOR_A_QUESTION[:1] if character.quiz else ()),
    ]


def asks_of(call: Call, key: str) -> dict[str, str]:
    """Each topic, by the command that raises it."""
    return {
        f"ask {key} {'for a' if topic == FOR_A_QUESTION[0] else 'about'} {topic}": topic
        for topic in topics_of(call, key)
    }


def topic_rows(call: Call, key: str) -> list[Line]:
    """A row each, since on a narrow screen one link would run into the next."""
    return [marked(f"- `{each}`") for each in asks_of(call, key)]
