"""Things to carry and use."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app import gifts
from hogwarts_mud.app.descriptions import offer_rows, spoken
from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.lore import Thing
from hogwarts_mud.castle.rooms import sentence
from hogwarts_mud.commands.asking import on_seeing
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.exploring import is_exploring, named, require_exploring
from hogwarts_mud.commands.sights import in_place_of
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import TITLE, Span, line, listed, marked

commands = CommandSet("In the castle", offered=is_exploring)
_ALL = ("all", "everything")


def _carried(call: Call) -> dict[str, Thing]:
    castle = call.app.castle
    return castle.lore.carried(castle.finds.of(call.visit))


def _lying(call: Call) -> dict[str, Thing]:
    castle = call.app.castle
    return castle.lore.lying_in(call.visit.room, castle.finds.of(call.visit))


def _complete_lying(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return () if typed else _lying(call)


def _complete_carried(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return () if typed else _carried(call)


def _own(call: Call, typed: str) -> str:
    """The id of the carried thing that is named."""
    require_exploring(call)
    if key := named(call, _carried(call), typed):
        return key
    if key := named(call, _lying(call), typed):
        raise Illegal(f"First `get {key}`.")
    start = "You are not carrying that." if typed else f"{sentence(call.verb)} what?"
    raise NotUnderstood(f"{start} `inventory` lists what you have.")


def _is_scenery(call: Call) -> bool:
    scenery = call.app.castle.room_of(call.visit).scenery
    return call.rest.lower() not in _ALL and nouns.best(call.rest, scenery) is not None


@commands.command(
    "get THING", "Pick something up.", "take", "pick", "grab", complete=_complete_lying
)
async def get(call: Call) -> None:
    require_exploring(call)
    castle, lying = call.app.castle, _lying(call)
    key = named(call, lying, call.rest)
    taken = list(lying) if call.rest.lower() in _ALL else [key] if key else []
    if not taken:
        raise _nothing_to_get(call)
    await castle.finds.change(call.visit, add=taken)
    names = listed(lying[each].name for each in taken)
    looks = listed((f"`look {each}`" for each in taken), "or")
    call.reply(
        [marked(f"You pick up {names}. You could {looks}."), *offer_rows(call.app, call.visit)]
    )


def _nothing_to_get(call: Call) -> Illegal:
    here = call.app.castle.cast.in_room(call.visit.room)
    gets = listed((f"`get {key}`" for key in _lying(call)), "or")
    advice = f"You could {gets}." if gets else "There is nothing here to pick up."
    if named(call, _carried(call), call.rest):
        return Illegal("You have that already. See your `inventory`.")
    if key := named(call, here, call.rest):
        return Illegal(f"{sentence(here[key].name)} would not care for that.")
    if _is_scenery(call):
        return Illegal("That belongs to the castle, and stays put." + (gets and f" {advice}"))
    castle = call.app.castle
    lying = {key: each for key, each in castle.lore.things.items() if each.room}
    if (key := named(call, lying, call.rest)) and (room := lying[key].room):
        where = f"{castle.plan.rooms[room].name}: `go {room}`"
        return Illegal(f"There is {lying[key].name} for everyone in {where}.")
    return Illegal(advice)


@commands.command("drop THING", "Put something back.", complete=_complete_carried)
async def drop(call: Call) -> None:
    require_exploring(call)
    carried = _carried(call)
    keys = list(carried) if carried and call.rest.lower() in _ALL else [_own(call, call.rest)]
    await call.app.castle.finds.change(call.visit, drop=keys)
    call.reply(
        [
            line(f"You put down {carried[key].name}, which a house-elf whisks {_home(call, key)}.")
            for key in keys
        ]
    )


def _home(call: Call, key: str) -> str:
    castle = call.app.castle
    givers = (each.room for each in castle.lore.actions.values() if key in each.gives)
    room = castle.lore.things[key].room or next(givers, None)
    return f"back to {castle.plan.rooms[room].name}" if room else "back where it came from"


@commands.command(
    "give THING to WHO", "Hand something to a character or a person.", complete=_complete_carried
)
async def give(call: Call) -> None:
    app, visit = call.app, call.visit
    what, _, who = call.rest.partition(" to ")
    if not who:
        what, _, who = call.rest.rpartition(" ")
        if not named(call, _carried(call), what):  # as in `give ann flute`
            who, _, what = call.rest.partition(" ")
    if not (what and who):
        raise NotUnderstood("Give what to whom? It goes `give THING to WHO`.")
    key, here = _own(call, what), app.castle.cast.in_room(visit.room)
    people = {each.id: each for each in app.visits.in_room(visit.room) if each is not visit}
    character = (
        None if app.visits.with_name(who.strip()) in people.values() else named(call, here, who)
    )
    names = Names("person here", {number: each.name for number, each in people.items()})
    scenery = app.castle.room_of(visit).scenery
    if character:
        app.castle.turn_to(visit, character)
        call.reply([on_seeing(call, character, key), line("You keep it."), *offer_rows(app, visit)])
    elif nouns.best(who, scenery) and not names.candidates(fold(who.strip())):
        raise Illegal(f"You hold out {_carried(call)[key].name}, and are left holding it.")
    else:
        await gifts.give(app, visit, people[names.one(who)], key)


def took_show(call: Call) -> bool:
    """Shows a carried thing. It is not among the commands, since `show` is a game's verb."""
    what, _, who = call.rest.partition(" to ")
    if not (key := named(call, _carried(call), what)):
        return False
    here = call.app.castle.characters_with(call.visit)
    if not (character := named(call, here, who) if who else next(iter(here), None)):
        raise NotUnderstood("It goes `show THING to WHO`, for a character in this room.")
    call.reply([on_seeing(call, character, key)])
    return True


@commands.command("use THING", "Try something that you carry.", complete=_complete_carried)
async def use(call: Call) -> None:
    require_exploring(call)
    is_a_thing = named(call, _carried(call) | _lying(call), call.rest)
    if not is_a_thing and (rows := in_place_of(call, call.app.habits.on_a_thing, call.rest)):
        call.reply(rows)
        return
    thing = call.app.castle.lore.things[_own(call, call.rest)]
    call.reply([spoken(thing.use or f"You find no use for {thing.name} here.", call.visit)])


@commands.command("inventory", "What you carry.", "i", "inv")
async def inventory(call: Call) -> None:
    rows = [marked(f"{sentence(t.name)}: `look {key}`") for key, t in _carried(call).items()]
    empty = [marked("You are carrying nothing. `get THING` picks up what you find.")]
    call.reply([line(Span("You are carrying", TITLE)), *rows] if rows else empty)
