"""Playing again with the same company, at the same game or another.

The first to ask opens a new table for the game that they name. It starts by itself once all who are
still at the old table have come, and all of them want the same game. Its host may start it sooner.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.tables.invitations import send_invitation
from hogwarts_mud.tables.running_score import games_played, wins_by_occupant, wins_by_seat
from hogwarts_mud.tables.seating import Seating
from hogwarts_mud.tables.spec import BotSeat, TableSpec
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.table import Rematch, Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import listed, marked
from hogwarts_mud.visits.visit import Visit

_STILL_GATHERING = "This table is still gathering. Its host can `start` without the others."


class Rematches:
    def __init__(
        self, tables: Tables, seating: Seating, replay_of: Callable[[Visit], object]
    ) -> None:
        self._replay_of = replay_of
        self._tables, self._visits, self._seating = tables, tables.visits, seating

    async def ask(self, visit: Visit, games: Mapping[str, AnyGame], wish: AnyGame | None) -> None:
        """With no `wish` it is for the game on offer, or else the one that has just ended."""
        here = self._tables.of(visit)
        if here is None or here.occupant(visit) is None or here.running:
            raise Illegal("A rematch is asked for at the table, when your game has ended.")
        here.refuse_if_daily()
        if wish:
            _require_room(here.state, wish)
        if here.ended:
            table = await self._come_from(here, visit, games[here.game.key], wish)
        elif here.rematch_of and not _has_a_say(here, visit):
            raise Illegal("The game is chosen by those who played the last one.")
        elif here.rematch_of and not _changes_nothing(here, visit, wish or here.game):
            table = here
        else:
            raise Illegal(_STILL_GATHERING)
        if table.rematch_of and visit.id in table.attendees:  # unless it has started meanwhile
            table.rematch_of.wishes[table.require_seated(visit).id] = wish or table.game
            await self._settle(table, visit)

    async def start(self, table: Table) -> None:
        """Starts any table. If it is a rematch, the last game's spectators come along."""
        await self._tables.runner(table).start()
        rematch, table.rematch_of = table.rematch_of, None
        old = self._tables.get(rematch.table) if rematch else None
        if old is None or table.ended:
            return
        for visit in [each for each in old.everyone() if not old.occupant(each)]:
            if self._follows(visit):
                with suppress(Illegal):  # the host has shut them out
                    self._seating.watch(visit, table)
                    self._visits.notify(visit, f"You follow the rematch to table {table.id}.")
            elif table.access.watchable:
                self._visits.notify(visit, f"The rematch has begun: `watch {table.id}`.")

    def _follows(self, spectator: Visit) -> bool:
        """A program goes only where it asks to, and moving would close a replay."""
        return not (spectator.preferences.is_a_program or self._replay_of(spectator))

    async def _come_from(
        self, old: Table, visit: Visit, last_game: AnyGame, wish: AnyGame | None
    ) -> Table:
        """Takes the same seat at the old table's rematch, which is opened if need be."""
        own = old.require_seated(visit)
        number, team = old.seats.number_of(own.id), old.seats.seat_of(own.id).team
        async with self._tables.runner(old).lock:  # so that two who ask at once get one table
            table = self._tables.get(old.rematch)
            if table is None or table.ended:
                game, rematch = wish or last_game, _rematch_of(old)
                spec, handicap = _same_company(old, game), _handicap(old.state, number, game)
                table = await self._seating.open(visit, spec, team, handicap, rematch.wins[own.id])
                old.rematch, table.rematch_of = table.id, rematch
                self._offer(visit, table)
            elif not wish and visit.preferences.is_a_program and table.game.key != last_game.key:
                command = f"rematch {table.game.key}"  # which it may not be able to play
                raise Illegal(f"The rematch is at {table.game.title}. To agree, `{command}`.")
            else:
                await self._seating.join(
                    visit, table, team, _handicap(old.state, number, table.game)
                )
            if table.rematch_of:
                table.rematch_of.awaits &= old.attendees.keys()
        return table

    async def _settle(self, table: Table, asker: Visit) -> None:
        """Starts the game if all agree, and otherwise says what it is waiting for."""
        rematch = table.rematch_of
        assert rematch
        company = (each for each in table.players() if _has_a_say(table, each))
        wishes = {each.name: _wish_of(table, each) for each in company}
        wanted = {game.key: game for game in wishes.values()}
        if len(wanted) > 1:
            table.announce(marked(_disagreement(table, wishes, wanted)))
            return
        (game,) = wanted.values()
        if game.key != table.game.key:
            await self._change_game(table, rematch.state, game)
            self._offer(asker, table)
        if not rematch.awaits and len(table.seats) in game.seats:
            await self.start(table)
            for visit in table.players():
                self._tell_what_is_dropped(visit, rematch, game)
        else:
            self._tell_what_is_dropped(asker, rematch, game)
            news = "It begins when the others have agreed, or when its host types `start`."
            self._visits.notify(asker, news)

    async def _change_game(self, table: Table, last: TableState, game: AnyGame) -> None:
        numbers = {seat.name: number for number, seat in enumerate(last.seats, 1)}
        async with self._tables.runner(table).changing(game) as state:
            if state.started:
                raise Illegal("The game has already started.")
            _require_room(state, game)
            state.game, state.seats.most = game.key, game.seats[-1]
            state.adjustments, state.pack = _table_options(last, game)
            for seat in state.seats:
                number = numbers.get(seat.name)
                seat.adjustments = _handicap(last, number, game) if number else {}
                seat.bot = seat.bot and _level(seat.bot, game)
        table.announce(marked(f"The rematch is now {game.title}."))

    def _offer(self, sender: Visit, table: Table) -> None:
        old = self._tables.get(table.rematch_of.table) if table.rematch_of else None
        if old is None:
            return
        game = "" if table.game.key == old.game.key else f" at {table.game.title}"
        command = f"rematch {table.game.key}" if game else "rematch"
        for other in old.everyone():
            if old.occupant(other):
                news = f"{sender.shown_name} would like a rematch{game}. Type `rematch` to agree."
                send_invitation(sender, other, table, news, command)
            elif table.access.watchable and self._follows(other):
                news = f"A rematch{game} is being set up. Stay, and you will follow it."
                self._visits.notify(other, news)

    def _tell_what_is_dropped(self, visit: Visit, rematch: Rematch, game: AnyGame) -> None:
        if rematch.unusual and game.key != rematch.state.game and visit.id not in rematch.warned:
            rematch.warned.add(visit.id)
            news = f"{game.title} has its usual options, without {listed(rematch.unusual)}."
            self._visits.notify(visit, news)


def _rematch_of(old: Table) -> Rematch:
    company = {each.id: old.require_seated(each).id for each in old.players()}
    unusual = old.state.unusual_options(old.game, old.state.rated)
    return Rematch(old.id, old.state, unusual, set(company), company, wins_by_occupant(old))


def _has_a_say(table: Table, visit: Visit) -> bool:
    """Whether they played the last game, on this connection or on one that they have resumed."""
    rematch, own = table.rematch_of, table.require_seated(visit)
    return rematch is not None and (visit.id in rematch.company or own.id in rematch.wishes)


def _wish_of(table: Table, visit: Visit) -> AnyGame:
    """One who has come by `join` wants the game that is on the table."""
    wishes = table.rematch_of.wishes if table.rematch_of else {}
    return wishes.get(table.require_seated(visit).id, table.game)


def _changes_nothing(table: Table, visit: Visit, wish: AnyGame) -> bool:
    return wish.key == table.game.key == _wish_of(table, visit).key


def _disagreement(
    table: Table, wishes: Mapping[str, AnyGame], wanted: Mapping[str, AnyGame]
) -> str:
    votes = (
        f"For {game.title}: {listed(name for name, own in wishes.items() if own.key == key)}."
        for key, game in wanted.items()
    )
    ways = listed((f"`rematch {key}`" for key in wanted), "or")
    return f"{' '.join(votes)} Agree on {ways}, or the host can `start` {table.game.title}."


def _require_room(state: TableState, game: AnyGame) -> None:
    if len(state.seats) > (most := game.seats[-1]):
        raise Illegal(f"{game.title} seats {most}, and this table has {len(state.seats)}.")


def _level(level: str, game: AnyGame) -> str:
    return level if level in game.levels else game.levels[0]


def _per_seat(game: AnyGame) -> set[str]:
    return {each.name for each in game.adjustments if each.per_seat}


def _handicap(last: TableState, number: Seat, game: AnyGame) -> dict[str, str]:
    options = last.options_of(number) if game.key == last.game else {}
    return {key: value for key, value in options.items() if key in _per_seat(game)}


def _table_options(last: TableState, game: AnyGame) -> tuple[dict[str, list[str]], str | None]:
    """The whole table's options, and the pack. They do not carry over to another game."""
    if game.key != last.game:
        return {}, None
    return {k: v for k, v in last.adjustments.items() if k not in _per_seat(game)}, last.pack


def _same_company(old: Table, game: AnyGame) -> TableSpec:
    last, wins = old.state, wins_by_seat(old)
    adjustments, pack = _table_options(last, game)
    return TableSpec(
        game,
        last.pace,
        bots=[
            BotSeat(_level(seat.bot, game), _handicap(last, number, game), seat.name, wins[number])
            for number, seat in enumerate(old.seats, 1)
            if seat.bot
        ],
        private=last.access.private,
        watchable=last.access.watchable,
        invited=old.players(),
        adjustments=adjustments,
        pack=pack,
        games_before=games_played(old),
        begins_at_once=last.access.began_at_once and len(last.seats.people()) == 1,
    )
