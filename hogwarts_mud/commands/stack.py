"""Which command sets apply to a visit now, and in what order. The first to have a word wins."""

from collections import ChainMap
from collections.abc import Mapping

from hogwarts_mud.commands import (
    absence,
    account,
    admitting,
    anywhere,
    asking,
    badges,
    carrying,
    confirming,
    daily,
    finding_games,
    game_verbs,
    hosting,
    looking,
    managing_accounts,
    operating,
    playing,
    practice,
    replaying,
    reports,
    seating,
    staff,
    standings,
    stored_games,
    talking,
    upkeep,
    walking,
)
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command, CommandSet
from hogwarts_mud.commands.door import door_commands
from hogwarts_mud.commands.help import help_commands

_MODULES = (
    playing,
    hosting,
    practice,
    daily,
    seating,
    stored_games,
    talking,
    looking,
    anywhere,
    walking,
    asking,
    carrying,
    badges,
    account,
    standings,
)
_FOR_OPERATORS = (operating, reports, staff, finding_games, upkeep, admitting, managing_accounts)
# In a game these give way to answers and options, such as "owl": see `habits`.
BETWEEN_GAMES = (absence.commands,)


def sets_for(call: Call) -> list[CommandSet]:
    """The stack, from the top. Sets at the bottom are there only to say why they do not apply."""
    if call.visit.must_log_in:
        return [AT_THE_DOOR]
    top, bottom = list[CommandSet](), list[CommandSet]()
    (top if call.visit.confirmation else bottom).append(confirming.commands)
    if player := call.app.archive.replay_of(call.visit):
        top += [replaying.commands, replaying.reports(player.verbs)]
    if call.visit.origin.operator:
        top += [module.commands for module in _FOR_OPERATORS]
    is_running = call.table is not None and call.table.running
    (top if is_running else bottom).extend(game_verbs.commands(game) for game in call.games)
    if not is_running:
        bottom += BETWEEN_GAMES
    return [*top, *GENERAL, *bottom]


def commands_for(call: Call) -> Mapping[str, Command]:
    """The command that each word means now."""
    return ChainMap(*(each.by_name for each in sets_for(call)))


def command_named(call: Call) -> Command | None:
    """The command that the call's verb means now. Every line asks, so this builds no map."""
    for each in sets_for(call):
        if call.verb in each.by_name:
            return each.by_name[call.verb]
    return None


GENERAL = (*(module.commands for module in _MODULES), help_commands(sets_for))
AT_THE_DOOR = door_commands(GENERAL)
