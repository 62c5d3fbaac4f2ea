"""What there is to see in a room, which also answers whatever else is tried with it."""

from hogwarts_mud.app.descriptions import spoken
from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.rooms import Room, sentence
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.exploring import is_exploring, topic_rows
from hogwarts_mud.text.style import BOLD, Line, Span, line, marked


def in_place_of(call: Call, opening: str, typed: str) -> list[Line]:
    """The opening, and then the look of what the words name here. Nothing, if they name nothing."""
    # A program is promised an error for a line that did nothing.
    if call.masked or call.visit.preferences.is_a_program or not is_exploring(call):
        return []
    seen = nouns.best(typed, sights_here(call))
    return [spoken(opening, call.visit), *seen] if seen else []


def sights_here(call: Call) -> list[nouns.Named[list[Line]]]:
    return sights(call, call.visit.room, call.app.castle.room_of(call.visit))


def things_in_reach(call: Call) -> dict[str, str]:
    """Those that they carry or could pick up, each with what they could do."""
    lore, held = call.app.castle.lore, call.app.castle.finds.of(call.visit)
    lying = lore.lying_in(call.visit.room, held) if is_exploring(call) else ()
    carried = {key: f"`use {key}` or `drop {key}`" for key in lore.carried(held)}
    return carried | {key: f"`get {key}`" for key in lying}


def sights(call: Call, room_id: str, room: Room) -> list[nouns.Named[list[Line]]]:
    castle, visit, may_act = call.app.castle, call.visit, is_exploring(call)
    found: list[nouns.Named[list[Line]]] = [
        (names, [spoken(text, visit)]) for names, text in room.scenery
    ]
    for key, each in castle.cast.in_room(room_id).items():
        character = each.as_seen(castle.progress(visit) if may_act else set())
        rows = [line(Span(sentence(character.name), BOLD)), spoken(character.description, visit)]
        rows += topic_rows(call, key) if may_act else []
        found.append((castle.lore.names_of(key, character), rows))
    for key, uses in things_in_reach(call).items():
        thing = castle.lore.things[key]
        rows = [line(Span(sentence(thing.name), BOLD)), spoken(thing.description, visit)]
        rows += [marked(f"You could {uses}.")] if may_act else []
        found.append((castle.lore.names_of(key, thing), rows))
    return found
