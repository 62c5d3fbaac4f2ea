"""All that a running server reads and writes, by name.

A write returns once it is on disk, whole. A read or a write that fails raises StoreError. Writes
share one thread. Reads have threads and connections of their own, so neither waits for the other.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hogwarts_mud.engine.record import Record
from hogwarts_mud.store.accounts import Account, LinkedKey
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.games import GameTimeline, StoredGame
from hogwarts_mud.store.moderation import Act, Complaint, Said, Sanction
from hogwarts_mud.store.packs import Pack, Report
from hogwarts_mud.store.sqlite.journal import Journal
from hogwarts_mud.store.sqlite.readers import Readers
from hogwarts_mud.store.sqlite.writer import Writer
from hogwarts_mud.store.standings import Award, Played, Scoring, Standing
from hogwarts_mud.store.tables import Restart, SavedTable


class Move(NamedTuple):
    """A game's next record, and all that must be stored with it."""

    game_id: int
    record: Record
    at: float
    table: SavedTable | None = None  # if it has changed
    met: Sequence[tuple[int, int]] = ()  # each account, and a question that it hears
    scoring: Scoring | None = None  # if the game is finished
    unplayed: bool = False  # it is abandoned, and hardly began


class Store:
    def __init__(self, folder: Path) -> None:
        self.writer = Writer(folder)
        self._readers = Readers(folder)
        self._read, self._write = self._readers.run, self.writer.run

    def close(self) -> None:
        self._readers.close()
        self.writer.close()

    async def _checked(self, write: Awaitable[None], has_landed: Callable[[Journal], bool]) -> None:
        """A commit that reports a failure may have landed, and then this write has succeeded."""
        try:
            await write
        except StoreError:
            if not await self._read(has_landed):
                raise

    async def probe(self) -> None:
        await self._write(Journal.probe)

    async def empty_log(self) -> bool:
        return await self.writer.empty_log()

    # Tables and games

    async def restart(self) -> Restart:
        return await self._read(lambda j: j.tables.restart())

    async def save_uptime(self, uptime: float) -> None:
        await self._write(lambda j: j.tables.save_uptime(uptime))

    async def save_table(self, table: SavedTable) -> None:
        await self._write(lambda j: _save_table(j, table))

    async def close_table(self, table_id: int) -> None:
        """For one that closes before its game starts."""

        def write(journal: Journal) -> None:
            journal.tables.remove(table_id)
            journal.games.erase(table_id)

        await self._write(write)

    async def begin_game(self, table: SavedTable, game: StoredGame, at: float) -> None:
        def write(journal: Journal) -> None:
            journal.games.begin(game, at)
            journal.tables.save(table)

        await self._write(write)

    async def append(self, move: Move) -> Sequence[Award]:
        return await self._write(lambda j: _append(j, move))

    async def stop_game(self, game_id: int) -> None:
        """Abandons a game whose rules cannot write an ending."""

        def write(journal: Journal) -> None:
            journal.games.close(game_id, "abandoned")
            journal.tables.remove(game_id)

        await self._write(write)

    async def game(self, game_id: int) -> StoredGame | None:
        return await self._read(lambda j: j.games.load(game_id))

    async def timeline(self, game_id: int) -> GameTimeline:
        return await self._read(lambda j: j.games.timeline(game_id))

    async def note_talk(self, game_id: int, said: Said, hidden: bool) -> None:
        await self._write(lambda j: j.moderation.note_talk(game_id, said, hidden))

    async def lines_said(self, game_id: int) -> int:
        return await self._read(lambda j: j.moderation.lines_said(game_id))

    async def talk_since(self, game_id: int, lines: int, most: int) -> list[Said]:
        return await self._read(lambda j: j.moderation.talk_since(game_id, lines, most))

    # Accounts

    async def account(self, account_id: int) -> Account | None:
        return await self._read(lambda j: j.accounts.get(account_id))

    async def account_named(self, name: str) -> Account | None:
        return await self._read(lambda j: j.accounts.named(name))

    async def account_with_key(self, fingerprint: str) -> Account | None:
        return await self._read(lambda j: j.accounts.with_key(fingerprint))

    async def create_account(self, name: str, house: str, hashed: str, at: float) -> Account | None:
        return await self._write(lambda j: j.accounts.create(name, house, hashed, at))

    async def change_account(self, account_id: int, **columns: str) -> None:
        await self._write(lambda j: j.accounts.change(account_id, **columns))

    async def change_password(self, account_id: int, hashed: str, act: Act | None = None) -> None:
        """`act` is the operator's, if it is a reset."""

        def write(journal: Journal) -> None:
            if act:
                journal.moderation.audit(act)
            journal.accounts.change(account_id, password_hash=hashed)

        def has_landed(journal: Journal) -> bool:
            account = journal.accounts.get(account_id)
            return account is not None and account.password_hash == hashed

        await self._checked(self._write(write), has_landed)

    async def export_account(self, account_id: int) -> dict[str, Any]:
        return await self._read(lambda j: j.accounts.export(account_id))

    async def delete_account(self, account_id: int, tables: Sequence[SavedTable]) -> None:
        """`tables` are those at which it has a seat, as they are without it."""

        def write(journal: Journal) -> None:
            journal.accounts.delete(account_id)
            for table in tables:
                _save_table(journal, table)

        await self._checked(self._write(write), lambda j: j.accounts.get(account_id) is None)

    async def any_keys(self) -> bool:
        return await self._read(lambda j: j.accounts.any_keys())

    async def keys(self, account_id: int) -> list[LinkedKey]:
        return await self._read(lambda j: j.accounts.keys(account_id))

    async def link_key(self, account_id: int, key: LinkedKey) -> None:
        await self._write(lambda j: j.accounts.link(account_id, key))

    async def unlink_key(self, fingerprint: str) -> None:
        await self._write(lambda j: j.accounts.unlink(fingerprint))

    # Standings

    async def standings_of(self, account_id: int) -> list[Standing]:
        return await self._read(lambda j: j.standings.of(account_id))

    async def leaders(self, game: str, most: int) -> list[Standing]:
        return await self._read(lambda j: j.standings.leaders(game, most))

    async def history(
        self, account_id: int, game: str | None, reader_id: int | None, private: bool, most: int
    ) -> list[Played]:
        return await self._read(
            lambda j: j.standings.history(account_id, game, reader_id, private, most)
        )

    async def house_points(self, month: str) -> dict[str, int]:
        return await self._read(lambda j: j.standings.house_points(month))

    async def most_meetings(self, seats: Mapping[int, int], game: str, now: float) -> int:
        return await self._read(lambda j: j.standings.most_meetings(seats, game, now))

    # Questions

    async def packs(self) -> list[Pack]:
        return await self._read(lambda j: j.packs.listed())

    async def piles(self, pack: str) -> list[Sequence[int]]:
        return await self._read(lambda j: j.packs.piles(pack))

    async def questions(self, ids: Sequence[int]) -> list[Any]:
        return await self._read(lambda j: j.packs.questions(ids))

    async def questions_met(self, account_ids: Collection[int]) -> Counter[int]:
        return await self._read(lambda j: j.packs.met_by(account_ids))

    async def report_question(
        self, game_id: int, name: str, question: str, note: str, at: float
    ) -> None:
        """Stores a player's report, with the key and the pack that the game had."""
        key, pack = await self._read(lambda j: j.games.key_and_pack(game_id, question))
        report = Report(game_id, name, question, note, at, key, pack)
        await self._write(lambda j: j.packs.report(report))

    async def has_question_report(self, number: int) -> bool:
        return await self._read(lambda j: j.packs.has_report(number))

    async def mark_report_done(self, act: Act, number: int) -> None:
        await self._audited(act, lambda j: j.packs.mark_done(number))

    async def question_reports(self, most: int) -> list[Report]:
        return await self._read(lambda j: j.packs.reports(most))

    # Operators. Each act is stored together with its entry in the audit log.

    async def operators(self) -> list[tuple[str, str]]:
        return await self._read(lambda j: j.moderation.operators())

    async def operator_with(self, fingerprint: str) -> str | None:
        return await self._read(lambda j: j.moderation.operator_with(fingerprint))

    async def operator_has_seat(self, operator: str, game_id: int) -> bool:
        return await self._read(lambda j: j.moderation.has_seat(operator, game_id))

    async def acts(self, most: int) -> list[Act]:
        return await self._read(lambda j: j.moderation.acts(most))

    async def audit(self, act: Act) -> None:
        await self._write(lambda j: j.moderation.audit(act))

    async def impose(self, act: Act, sanction: Sanction) -> None:
        write = self._audited(act, lambda j: j.moderation.impose(sanction))
        await self._checked(write, lambda j: sanction in j.moderation.sanctions())

    async def lift(self, act: Act, sanction: Sanction) -> None:
        write = self._audited(act, lambda j: j.moderation.lift(sanction))
        await self._checked(write, lambda j: sanction not in j.moderation.sanctions())

    async def unlink_keys(self, act: Act, account_id: int) -> None:
        await self._audited(act, lambda j: j.accounts.unlink_all(account_id))

    async def _audited(self, act: Act, job: Callable[[Journal], None]) -> None:
        def write(journal: Journal) -> None:
            journal.moderation.audit(act)
            job(journal)

        await self._write(write)

    async def sanctions(self) -> list[Sanction]:
        return await self._read(lambda j: j.moderation.sanctions())

    async def complain(self, complaint: Complaint) -> None:
        await self._write(lambda j: j.moderation.complain(complaint))

    async def complaints(self, most: int) -> list[Complaint]:
        return await self._read(lambda j: j.moderation.complaints(most))

    async def prune(self, now: float, oldest: float) -> None:
        await self._write(lambda j: j.moderation.prune(now, oldest))


def _save_table(journal: Journal, table: SavedTable) -> None:
    journal.tables.save(table)
    if table.players:
        journal.games.update_players(table.id, table.players)
    else:  # a start that was refused may have reached the disk all the same
        journal.games.erase(table.id)


def _append(journal: Journal, move: Move) -> Sequence[Award]:
    if move.table:
        _save_table(journal, move.table)
    journal.games.append(move.game_id, move.record, move.at)
    for account_id, question in move.met:
        journal.packs.note_met(account_id, question)
    if move.record.ending:
        journal.tables.remove(move.game_id)
    if move.unplayed:
        journal.games.mark_unplayed(move.game_id)
    return journal.standings.record(move.game_id, move.scoring, move.at) if move.scoring else ()
