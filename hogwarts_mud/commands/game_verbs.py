"""A game's verbs, as commands."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from hogwarts_mud.commands import side_answering
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command, CommandSet
from hogwarts_mud.commands.deciding import act, game_table, open_decision
from hogwarts_mud.engine.features import KeepsMarks
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.text import GameText, Verb
from hogwarts_mud.text.refusals import Illegal


def commands(game: AnyGame) -> CommandSet:
    return _commands(game.title, type(game.text))


@cache
def _commands(title: str, text: type[GameText[Any]]) -> CommandSet:
    found = CommandSet(title, for_games=True)
    for verb in text.verbs:
        found.add(
            Command(
                verb.usage,
                verb.summary,
                partial(_run, verb),
                verb.aliases,
                for_spectators=verb.kind not in ("action", "side"),
                complete=partial(_complete, verb),
                offered=partial(_is_offered, verb),
                verb=verb,
            )
        )
    return found


def legal_words(call: Call, typed: Sequence[str]) -> list[str]:
    """The words that may follow those typed, in an action that is legal now."""
    table, visit = call.table, call.visit
    if table is None or (ask := table.ask(visit)) is None:
        return []
    return table.game.text.complete(table.view(visit), ask, table.voice(visit), typed)


def _complete(verb: Verb, call: Call, typed: Sequence[str]) -> list[str]:
    table = call.table
    if verb.kind == "mark" and table and table.started and isinstance(table.game, KeepsMarks):
        return table.game.complete_mark(table.voice(call.visit), typed)
    return legal_words(call, [call.verb, *typed])


def _is_offered(verb: Verb, call: Call) -> bool:
    """Whether Tab offers it. An action is offered by `legal_words` alone."""
    if verb.kind == "side":
        return call.table is not None and call.table.has_side_prompt(call.visit)
    return verb.kind != "action" and call.table is not None and call.table.started


async def _run(verb: Verb, call: Call) -> None:
    if verb.kind == "report" and (player := call.app.archive.replay_of(call.visit)):
        raise Illegal(f"{player.stored.game.title} has no `{verb.name}`, but there is `look`.")
    table = game_table(call)
    match verb.kind:
        case "action":
            await act(call, open_decision(call), verb.name, call.rest)
        case "side":
            await side_answering.give(call, verb.name, call.rest)
        case "report":
            call.reply(table.report(call.visit, verb.name))
        case "advice":
            call.send(await call.app.playing.advise(call.visit, table, verb.name, call.rest))
        case "mark":
            call.notify(await call.app.playing.mark(call.visit, table, call.rest))
