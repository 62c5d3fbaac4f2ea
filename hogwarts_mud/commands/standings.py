"""Profiles, histories, leaderboards and the House Cup."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.accounts.accounts import HOUSES
from hogwarts_mud.app.standings import house_cup, latest_games, leaders, outcome, shown_account
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, Meanings, has_account
from hogwarts_mud.daily.wording import record_row
from hogwarts_mud.engine.game import for_company
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.standings import HistoryEntry, Standing
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.dates import day
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import BOLD, TITLE, Line, Span, Style, counted, line, listed, marked

commands = CommandSet("Standings", for_spectators=True)


def _house(name: str) -> Span:
    return Span(name, Style(HOUSES[name], bold=True))


def _record(standing: Standing) -> str:
    rating = "unrated" if standing.rating is None else f"rating {standing.rating}"
    points = "" if standing.program else f", {counted(standing.points, 'point')}"
    return f"{rating}, won {standing.won} of {standing.played}{points}"


def _complete_game(call: Call, typed: Sequence[str]) -> Meanings:
    return Meanings({key: game.title for key, game in for_company(call.app.games).items()})


async def _whose(call: Call) -> tuple[Account, str | None]:
    """The account and the game that were named, in either order."""
    words = call.rest.split()
    games = [word.lower() for word in words if word.lower() in call.app.games]
    name = " ".join(word for word in words if word.lower() not in games)
    account: Account | None
    if not name:
        account = await call.app.accounts.own(call.visit)
    elif (account := await shown_account(call.app, name, call.visit.origin)) is None:
        raise NotUnderstood(f"There is no profile for {quoted(name)}. Only accounts have one.")
    return account, games[0] if games else None


@commands.command("profile [NAME]", "Someone's house, points and ratings.")
async def profile(call: Call) -> None:
    account, game = await _whose(call)
    standings = await call.app.store.standings_of(account.id)
    since = f", since {day(account.created_at)}."
    name = labelled(account.name, account.program)
    rows = [line(Span(name, TITLE), " of ", _house(account.house), since)]
    by_game = {each.game: _record(each) for each in standings}
    for key, each in for_company(call.app.games).items():
        if game in (None, key):
            rows.append(line(f"{each.title}: {by_game.get(key, 'no games finished')}."))
    if any(each.rating is None and game in (None, each.game) for each in standings):
        rows.append(marked("A rating comes with the first rated game. See `help ratings`."))
    rows += map(record_row, await call.app.dailies.records(account.id))
    if points := await call.app.store.class_points(account.id):
        rows.append(line(f"From the professors: {counted(points, 'point')}."))
    if badges := call.app.castle.lore.badges(await call.app.store.finds_of(account.id)):
        rows.append(line(f"Badges: {listed(badges)}."))
    call.reply(rows)


def _played(played: HistoryEntry) -> Line:
    result = outcome(played)
    points = f", {counted(played.points, 'point')}" if played.points else ""
    company = f"with {listed(played.others)}" if played.others else "alone"
    what = f" {day(played.began_at)}, {played.game} {company}: {result}{points}."
    return line(Span(f"Game {played.id},", BOLD), what)


@commands.command("history [NAME] [GAME]", "Someone's latest games.", complete=_complete_game)
async def history(call: Call) -> None:
    account, game = await _whose(call)
    games = await latest_games(call.app, account, game, call.visit.account_id, call.visit.origin)
    rows = list(map(_played, games))
    ending = "`replay ID` tells one again." if rows else f"{account.name} has no games to show."
    call.reply([*rows, marked(ending)])


def _complete_board(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return Meanings(_complete_game(call, typed) | {"programs": "Accounts that a computer plays."})


@commands.command(
    "leaderboard [GAME] [programs]",
    "The best people, or programs.",
    "top",
    complete=_complete_board,
)
async def leaderboard(call: Call) -> None:
    games, words = for_company(call.app.games), call.rest.split()
    others = [word for word in words if word.lower() not in ("program", "programs")]
    keys, programs = (
        [choice("game", " ".join(others), games)] if others else list(games),
        others != words,
    )
    if_none = (
        "No program has finished a game yet."
        if programs
        else "Nobody has earned points or a rating yet."
    )
    rows = []
    for key, standings in (await leaders(call.app, keys, programs)).items():
        rows.append(line(Span(games[key].title + (": programs" if programs else ""), TITLE)))
        rows += [
            line(
                f"{place:>2}. ",
                Span(labelled(each.name, each.program), BOLD),
                " of ",
                _house(each.house),
                f": {_record(each)}",
            )
            for place, each in enumerate(standings, 1)
        ] or [line(if_none)]
    call.reply(rows)


@commands.command("cup", "This month's race for the House Cup.", "houses", "points")
async def cup(call: Call) -> None:
    race = await house_cup(call.app)
    rows = [line(Span(f"The House Cup for {race.month}", TITLE))]
    rows += [line(_house(name), f": {counted(n, 'point')}") for name, n in race.points.items()]
    if race.last_result:
        rows.append(line(race.last_result))
    call.reply(rows)


@commands.command(
    "house [HOUSE]",
    "Ask the Hat for another house, before your first points.",
    for_spectators=False,
    offered=has_account,
)
async def house(call: Call) -> None:
    account = await call.app.accounts.own(call.visit)
    if call.rest:
        account = account._replace(house=choice("house", call.rest, HOUSES))
        await call.app.accounts.change_house(call.visit, account.house)
    call.reply([line("You are in ", _house(account.house), ".")])
