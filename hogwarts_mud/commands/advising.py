"""A game's verbs that give advice, or keep a player's own notes."""

from hogwarts_mud.castle.table import Table
from hogwarts_mud.commands.command import Call
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Line


async def advise(call: Call, table: Table, verb: str) -> None:
    assert table.match
    voice, pending = table.voice(call.person), table.pending(call.person)
    events = list(table.match.witnesses[voice.viewer].events)

    def work() -> Sliced[list[Line]]:
        witness = Witness(table.game, len(voice.names), voice.viewer)  # its own, as play goes on
        yield from witness.observe_in_slices(events)
        ask = pending.ask if pending else None
        return (yield from table.game.advise(witness.view, ask, voice, verb, call.rest))

    call.person.reply(await FOR_PEOPLE.run(work()))


async def mark(call: Call, table: Table) -> None:
    member = table.member(call.person)
    if member is None or table.ended:
        raise Illegal("Marks are for a game that you are playing.")
    marks, news = table.game.mark(member.marks, call.rest)
    async with call.castle.tables.umpire(table).changing() as state:
        state.chairs.member(member.id).marks = marks
    call.person.notify(news)
