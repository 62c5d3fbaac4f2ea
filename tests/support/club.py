"""A closed server with things in it that no stranger may see, and all that one could type."""

import re

from hogwarts_mud import commands
from hogwarts_mud.commands import game_verbs
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.stack import AT_THE_DOOR, GENERAL
from tests.support.world import WORLD

MEMBER, TALK, MOTD = "Zephyrine", "quokkas", "Bring `marzipan` <b>today</b>"
CLUB = {"name": "Elm `Road` <Club>", "motd": MOTD, "access": "members"}
_ROOMS = [room.title for room in WORLD.plan.rooms.values()]
_MARKERS = re.compile(
    "|".join([MEMBER, TALK, "marzipan", r"table \d", "in the castle", "Room.Info", *_ROOMS])
    + r'|PLAYERS|Comm\.|"type": ?"(state|components|castle|table|event|lineup)"'
)


def leaks(sent):
    text = sent if isinstance(sent, str) else sent.decode(errors="replace")
    return {found[0] for found in _MARKERS.finditer(text)}


def code_in(printed):
    return re.search(r"Code: ([a-z0-9-]+)", printed)[1]


def every_line(*more):
    """Each word of each command set, alone and aimed at what is planted. None ends the visit."""
    modules = (vars(each).values() for each in vars(commands).values() if hasattr(each, "__file__"))
    sets = [each for found in modules for each in found if isinstance(each, CommandSet)]
    sets += [*GENERAL, *map(game_verbs.commands, WORLD.games.values())]
    words = {word for each in sets for word in each.by_name} - AT_THE_DOOR.by_name.keys()
    assert {"who", "sessions", "step", "accuse", "motd"} <= words
    member = MEMBER.lower()  # so that an echo is no leak
    aimed = [f"{word} {rest}" for word in sorted(words) for rest in ("", member, "1", "2", *more)]
    own = ["help", "help who", "set", "set state on", "set chat on", "signin x", "invitation x"]
    return [
        member,
        "2",
        "@1 draw",
        *aimed,
        *own,
        f"login {member} x",
        f"register {member} a b c d e",
    ]
