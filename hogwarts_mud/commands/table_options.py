"""The options of a table, as typed: `play trivia bots=2 pace=fast charms=4,6`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from hogwarts_mud.app.naming import team_name
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Meanings
from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.engine.game import Adjustment, AnyGame, for_company
from hogwarts_mud.settings.config import Paces
from hogwarts_mud.tables.questions import pack_named
from hogwarts_mud.tables.spec import BotSeat, TableSpec
from hogwarts_mud.text.clean import quoted, whole_number
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import listed

T = TypeVar("T")
PACES = tuple(Paces.model_fields)
OF_THE_TABLE = ("pace", "private", "watch")
_PURPOSES = {
    "bots": "How many bots play.",
    "level": "How well the bots play.",
    "pace": "How long a decision may take.",
    "private": "Keep the table off the list.",
    "watch": "Whether others may watch.",
}
_SWITCHES = {"no": "off", "false": "off", "yes": "on", "true": "on"}


def _words(typed: str) -> list[str]:
    return re.sub(" *([=,]) *", r"\1", typed).split()


def plain_words(typed: str) -> list[str]:
    return [word for word in _words(typed) if "=" not in word]


def options_in(typed: str, known: Sequence[str]) -> dict[str, str]:
    """The KEY=VALUE words. A value keeps its case."""
    pairs = (word.partition("=") for word in _words(typed) if "=" in word)
    return {choice("option", key, known): value for key, _, value in pairs}


def adjustments(game: AnyGame, options: dict[str, str]) -> dict[str, list[str]]:
    return {
        each.name: _values(each, options[each.name], game.seats[-1])
        for each in game.adjustments
        if each.name in options
    }


def _values(adjustment: Adjustment, typed: str, seats: int) -> list[str]:
    values = [_SWITCHES.get(value, value) for value in typed.lower().split(",")]
    name, known = adjustment.name, adjustment.values
    if any(value not in known for value in values):
        raise Illegal(f"{name} is {_span(known)}, not {quoted(typed)}.")
    if len(values) > (seats if adjustment.per_seat else 1):
        most = "one value for each seat" if adjustment.per_seat else "one value"
        raise Illegal(f"{name} takes {most}, not {quoted(typed)}.")
    return values


def _span(values: Sequence[str]) -> str:
    first = whole_number(values[0]) or 0
    is_a_run = len(values) > 2 and all(each == str(n) for n, each in enumerate(values, first))
    return f"{values[0]} to {values[-1]}" if is_a_run else listed(values, "or")


def described(game: AnyGame) -> list[str]:
    """A sentence for each of the game's own options."""
    rows = []
    for each in game.adjustments:
        rated = f", and {each.when_rated} in a rated game" if each.when_rated else ""
        rows.append(f"`{each.name}=` takes {_span(each.values)}, usually {each.usual}{rated}.")
        rows += [f"With `{each.name}={v}` {meaning}." for v, meaning in each.meanings.items()]
    return rows


def switch(options: dict[str, str], key: str, usual: T) -> bool | T:
    if key not in options:
        return usual
    return _values(Adjustment(key, ("on", "off"), ""), options[key], 1) == ["on"]


def _keys(game: AnyGame) -> list[str]:
    own = [each.name for each in game.adjustments]
    pack = ["pack"] if isinstance(game, AsksQuestions) else []
    return ["pace", "bots", "level", "team", *OF_THE_TABLE[1:], *own, *pack]


def usual_level(call: Call, game: AnyGame) -> str:
    """The server's usual level of bot, or the game's weakest if it has no such level."""
    level = call.app.settings.tables.level
    return level if level in game.levels else game.levels[0]


def played_alone(game: AnyGame) -> Illegal:
    return Illegal(f"{game.title} is a game for one. Type `play {game.key}`.")


def solo_table(game: AnyGame, typed: str) -> TableSpec:
    """A private table with no clock. A word by itself is the value of the game's first option."""
    own = [each.name for each in game.adjustments]
    given = {"pace": "untimed"} | options_in(typed, [*own, "pace"])
    if own and (bare := [word for word in plain_words(typed) if word.lower() != own[0]]):
        given[own[0]] = " ".join(bare)
    pace, adjusted = choice("pace", given["pace"], PACES), adjustments(game, given)
    return TableSpec(game, pace, private=True, watchable=False, adjustments=adjusted)


async def read(call: Call, against_bots: bool) -> tuple[TableSpec, str | None]:
    """The table that the call asks for, and the team that it names, if any."""
    games, usual = call.app.games, call.app.settings.tables
    title = plain_words(call.rest)
    if not title:
        examples = listed((f"`{call.verb} {key}`" for key in for_company(games)), "or")
        raise NotUnderstood(f"Which game? Type {examples}.")
    game = games[choice("game", title[0], games)]
    if game.is_solo and not against_bots:
        raise played_alone(game)
    if game.is_solo:
        return solo_table(game, call.rest.partition(" ")[2]), None
    fewest, most = game.seats[0] - 1 if against_bots else 0, game.seats[-1] - 1
    for word in title[1:]:
        if word.lower() not in (*game.title.lower().split(), "private"):
            bots = min(max(2, fewest), most)
            example = f"{call.verb} {game.key} bots={bots} level={game.levels[0]} pace=fast"
            raise NotUnderstood(f"{quoted(word)} is not an option. They go like this: `{example}`")
    bots = min(max(usual.bots, fewest), most) if against_bots else 0
    given = {"pace": usual.pace, "bots": str(bots), "level": usual_level(call, game)}
    given |= options_in(call.rest, _keys(game))
    count = whole_number(given["bots"])
    if count is None or not fewest <= count <= most:
        allowed = f"a number from {fewest} to {most}" if fewest < most else f"{most} in this game"
        raise Illegal(f"bots is {allowed}, not {quoted(given['bots'])}.")
    pace = choice("pace", given["pace"], PACES)
    level = choice("level", given["level"], game.levels)
    adjusted = adjustments(game, given)
    private = switch(given, "private", "private" in map(str.lower, title))
    watchable = switch(given, "watch", not private)
    pack = await pack_named(call.app.store, given["pack"].lower()) if "pack" in given else None
    team = await team_name(call.app, call.visit, given["team"]) if "team" in given else None
    seats = [BotSeat(level)] * count
    spec = TableSpec(game, pace, bots=seats, private=private, watchable=watchable)
    return replace(spec, adjustments=adjusted, pack=pack), team


def complete_adjustments(game: AnyGame) -> dict[str, str]:
    """Each KEY=VALUE that `adjust` takes, with any meaning. The game's own come first."""
    own = {
        f"{each.name}={value}": each.meanings.get(value, "").capitalize() or each.purpose
        for each in game.adjustments
        for value in each.values
    }
    common = [*(f"pace={pace}" for pace in PACES), "private=on", "watch=on", "watch=off"]
    return own | _with_purposes(common)


def _with_purposes(words: Iterable[str]) -> dict[str, str]:
    return {word: _PURPOSES[word.partition("=")[0]] for word in words}


def complete(call: Call, typed: Sequence[str]) -> Iterable[str]:
    games = for_company(call.app.games)
    game = games.get(typed[0]) if typed else None
    if game is None:
        return () if typed else Meanings({k: each.title for k, each in games.items()})
    bots = (f"bots={seats - 1}" for seats in game.seats)
    levels = (f"level={level}" for level in game.levels)
    return Meanings(complete_adjustments(game) | _with_purposes([*bots, *levels]))
