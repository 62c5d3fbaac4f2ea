"""`replay`, and the commands of its player."""

import re
from collections.abc import Iterable, Sequence

from hogwarts_mud.castle.viewing import Viewing
from hogwarts_mud.commands import seating
from hogwarts_mud.commands.command import Call, Group, back_in_the_room, is_free
from hogwarts_mud.engine.events import ALL, PUBLIC, Viewer
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.operations import replay as replaying
from hogwarts_mud.protocol.messages import Rewound
from hogwarts_mud.runtime.slices import collected
from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.refusals import Illegal, NotUnderstood

group = Group("In a replay", for_spectators=True, offered=lambda call: bool(call.person.viewing))
_SLOWEST, _FASTEST = 0.25, 16


async def _viewer(call: Call, stored: StoredGame, name: str | None) -> Viewer:
    viewer, operator = replaying.viewer_named(stored, name), call.person.origin.operator
    if not stored.running or viewer == PUBLIC:
        return viewer
    if operator:
        store = call.castle.store
        seated = await store.operator_has_seat(operator, stored.id)
        await store.audit(
            replaying.look_at_secrets(
                stored, viewer, operator, seated, call.castle.clock.timestamp()
            )
        )
        replaying.refuse_if_seated(stored, seated)
    else:
        raise Illegal("Until the game has ended there is only the public view.")
    return viewer


async def _asked_for(call: Call) -> tuple[StoredGame, str | None, str | None]:
    """The game, if the person may look back at it; and the name and the form, if given."""
    person = call.person
    parts = re.fullmatch(r"#?(\d*) ?(?:(?:as|--as)[ =](\S+))? ?(text|player)?", call.rest.lower())
    game_id = (whole_number(parts[1]) if parts[1] else person.table) if parts else None
    if parts is None or game_id is None:
        raise NotUnderstood(f"Which game? It goes `{call.verb} ID`, with the table's number.")
    stored = await call.castle.store.game(game_id)
    if stored is None:
        raise Illegal(f"No game has been played at table {game_id}.")
    accounts = {player.account_id for player in stored.players}
    sat = game_id in person.sat_at or (person.account is not None and person.account.id in accounts)
    if not (stored.watchable or sat or person.origin.operator):
        raise Illegal(
            f"Game {game_id} was closed to spectators, so only its players can {call.verb} it."
        )
    return stored, parts[2], parts[3]


@seating.group.command(
    "review [ID] [as NAME]",
    "After a game: who could have known when, and your best and worst turn.",
    for_spectators=True,
    offered=is_free,
)
async def review(call: Call) -> None:
    stored, name, _ = await _asked_for(call)
    if not stored.game.has_review:
        raise Illegal(f"{stored.game.title} has no review, but there is `replay {stored.id}`.")
    if stored.running:
        raise Illegal("A review uses every secret, so it waits until the game has ended.")
    own = (p.name for p in stored.players if p.name == call.person.name and not p.bot)
    viewer = replaying.viewer_named(stored, name or next(own, None))
    events = [event for record in stored.records for event in record.events]
    voice, pictures = Voice(viewer, stored.names), call.person.preferences.output == "screen"
    rows = await FOR_PEOPLE.run(stored.game.review(events, voice, pictures))
    call.person.reply(rows)


@seating.group.command(
    "replay ID [as NAME] [text]",
    "Go through a game: with its secrets, once it has ended.",
    for_spectators=True,
    mid_question=True,
    offered=is_free,
)
async def replay(call: Call) -> None:
    castle, person = call.castle, call.person
    stored, name, form = await _asked_for(call)
    viewer, annals = await _viewer(call, stored, name), None
    if person.origin.operator:
        annals = await castle.store.annals(stored.id)
    form = form or ("player" if person.preferences.output == "screen" else "text")
    if form == "player" and is_free(call):
        if call.table and not call.table.ended:
            castle.usher.leave(person)
        person.stop_viewing()
        person.viewing = Viewing(stored, viewer, person.send, castle.clock, annals)
        person.notify(
            "Enter or `step`, `back`, `round N`, `play [SPEED]`, `as NAME|public|all`, `leave`."
        )
    else:
        story = replaying.story(replaying.replay(stored, viewer))
        story = replaying.annotated_story(stored, viewer, annals) if annals else story
        person.reply(await FOR_PEOPLE.run(collected(story)))


def _paused(call: Call) -> Viewing:
    viewing = call.person.viewing
    if viewing is None:
        raise Illegal("That is for a replay. `replay ID` starts one.")
    viewing.play(0)
    return viewing


def _number(call: Call, usual: int | None = None) -> int:
    number = whole_number(call.rest) if call.rest else usual
    if number is None:
        raise NotUnderstood(f"It goes `{call.verb} N`, with a number.")
    return number


@group.command("step [N]", "Go on. So do Enter and the right arrow.", "next", "n", "forward")
async def step(call: Call) -> None:
    _paused(call).step(_number(call, 1))


@group.command("back [N]", "Go back. So does the left arrow.", "b", "previous")
async def back(call: Call) -> None:
    _paused(call).step(-_number(call, 1))


@group.command("round N", "Jump to a round. `start` and `end` jump too.", "jump", "start", "end")
async def jump(call: Call) -> None:
    viewing = _paused(call)
    if call.verb in ("start", "end"):
        viewing.jump(1 if call.verb == "start" else len(viewing.stored.records))
    else:
        viewing.jump_to_round(_number(call))


@group.command("play [SPEED]", "Let it run: `play 4` is four times as fast.", "speed")
async def play(call: Call) -> None:
    typed = re.fullmatch(r"(\d{0,2}\.?\d{1,2})x?", call.rest.lower() or "1")
    if typed is None or not _SLOWEST <= float(typed[1]) <= _FASTEST:
        raise NotUnderstood(f"A speed is {_SLOWEST} to {_FASTEST}. To play a game, first `leave`.")
    viewing = _paused(call)
    if viewing.at_the_end:
        viewing.jump(1)
    viewing.play(float(typed[1]))


@group.command("pause", "Stop it running.", "stop")
async def pause(call: Call) -> None:
    _paused(call)


def _complete_viewer(call: Call, typed: Sequence[str]) -> Iterable[str]:
    names = call.person.viewing.stored.names.values() if call.person.viewing else ()
    return () if typed else [PUBLIC, ALL, *map(str.lower, names)]


@group.command(
    "as NAME|public|all",
    "See it from a seat, as a spectator, or with every secret.",
    "view",
    complete=_complete_viewer,
)
async def look_as(call: Call) -> None:
    viewing = _paused(call)
    viewing.look_as(await _viewer(call, viewing.stored, call.rest))


@group.command(
    "look", "Where everything stood. `notes` and `hand` work too.", "notes", "hand", "where", "l"
)
async def look(call: Call) -> None:
    viewing, topic = _paused(call), call.verb if call.verb in ("notes", "hand") else "look"
    call.person.reply(viewing.stored.game.report(viewing.witness.view, None, viewing.voice, topic))


@group.command("leave", "Close the replay.", "close")
async def close(call: Call) -> None:
    person, table = call.person, call.table
    person.stop_viewing()
    person.send(Rewound())
    if table:
        table.tell_again(person)
    else:
        back_in_the_room(call.castle, person, "The replay is closed.")
