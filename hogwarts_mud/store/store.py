"""All that a running server reads and writes, by name.

A write returns once it is on disk, whole. A read or a write that fails raises StoreError. Writes
share one thread. Reads have threads and connections of their own, so neither waits for the other.
"""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from functools import partial
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeAlias, TypeVar

from hogwarts_mud.engine.record import Record
from hogwarts_mud.store.account_changes import Erasure, Marking, Renaming, TableEdit
from hogwarts_mud.store.accounts import NewAccount
from hogwarts_mud.store.daily import NewTry, TryResult
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.games import PlainAppend, StoredGame
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.log_file import erase_from_log
from hogwarts_mud.store.moderation import AuditEntry, Sanction
from hogwarts_mud.store.owners import Owners
from hogwarts_mud.store.packs import QuestionReport
from hogwarts_mud.store.readers import Readers
from hogwarts_mud.store.standings import Scoring
from hogwarts_mud.store.tables import SavedTable
from hogwarts_mud.store.writer import Writer

P = ParamSpec("P")
T = TypeVar("T")
_Query: TypeAlias = Callable[[Journal], Callable[P, T]]
_Method: TypeAlias = Callable[Concatenate["Store", P], Coroutine[Any, Any, T]]


class RecordWrite(NamedTuple):
    """A game's next record, and all that must be stored with it."""

    game_id: int
    record: Record
    at: float
    table: SavedTable | None = None  # if it has changed
    met: Sequence[tuple[int, int]] = ()  # each account, and a question that it is asked
    scoring: Scoring | None = None  # if the game is finished
    unplayed: bool = False  # it is practice, or is abandoned and hardly began
    daily: TryResult | None = None  # if it ends a try at a daily puzzle


def _reads(query: _Query[P, T]) -> _Method[P, T]:
    """Makes an async method of a query, with the same arguments, that runs on a reader."""

    async def method(store: "Store", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await store._read(lambda journal: query(journal)(*args, **kwargs))

    return method


def _writes(query: _Query[P, T]) -> _Method[P, T]:
    """Makes an async method of a query, with the same arguments, that runs on the writer."""

    async def method(store: "Store", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await store.writer.run(lambda journal: query(journal)(*args, **kwargs))

    return method


class Store:
    def __init__(self, database: Database) -> None:
        self.database, self.writer = database, Writer(database)
        self._readers = Readers(database)
        self._read, self.truncate_wal = self._readers.run, self.writer.truncate_wal
        self.line = line = database.node_line()  # these two are for a node that may have peers
        self.owners = Owners(line.lease, self.writer, self._readers) if line else None

    def close(self) -> None:
        if self.line:
            self.line.close()
        self._readers.close()
        self.writer.close()

    async def _write(
        self,
        *steps: Callable[[Journal], object],
        unless_landed: Callable[[Journal], bool] | None = None,
        table: int | None = None,
    ) -> None:
        """Writes all the steps or none. A failure is raised `unless_landed` finds them stored."""
        try:
            await self.writer.run(lambda journal: [step(journal) for step in steps], table)
        except StoreError:
            if unless_landed is None or not await self._read(unless_landed):
                raise

    probe = _writes(lambda j: j.probe)

    # Tables and games

    saved_server = _reads(lambda j: j.tables.saved_server)
    table_skews = _reads(lambda j: j.db.table_skews)
    save_uptime = _writes(lambda j: j.tables.save_uptime)
    game = _reads(lambda j: j.games.load)
    find_games = _reads(lambda j: j.games.summaries)
    timeline = _reads(lambda j: j.games.timeline)
    note_talk = _writes(lambda j: j.moderation.note_talk)
    lines_said = _reads(lambda j: j.moderation.lines_said)
    talk_since = _reads(lambda j: j.moderation.talk_since)

    async def save_table(self, table: SavedTable) -> None:
        await self._write(partial(_save_table, table), table=table.id)

    async def close_table(self, table_id: int) -> None:
        """Deletes a table that closes before its game starts."""
        await self._write(
            lambda j: j.tables.remove(table_id), lambda j: j.games.erase(table_id), table=table_id
        )

    async def begin_game(
        self, table: SavedTable, game: StoredGame, at: float, daily: NewTry | None = None
    ) -> None:
        await self._write(
            lambda j: j.games.begin(game, at),
            lambda j: j.tables.save(table),
            lambda j: j.daily.begin(game.id, game.game.key, daily, at) if daily else None,
            table=table.id,
        )

    async def append(self, write: RecordWrite) -> None:
        plain = PlainAppend(write.game_id, write.record, write.at)
        is_plain = not (write.table or write.met or write.record.ending)
        await self.writer.run(plain if is_plain else partial(_append, write), write.game_id)

    async def stop_game(self, game_id: int) -> None:
        """Abandons a game whose rules cannot write an ending."""
        await self._write(
            lambda j: j.games.close(game_id, "abandoned"),
            lambda j: j.tables.remove(game_id),
            table=game_id,
        )

    # The castle

    finds_of = _reads(lambda j: j.finds.of)
    change_finds = _writes(lambda j: j.finds.change)
    class_points = _reads(lambda j: j.finds.class_points)
    add_class_point = _writes(lambda j: j.finds.add_class_point)

    # The daily puzzles

    daily_secret = _writes(lambda j: j.daily.secret)
    daily_questions = _reads(lambda j: j.daily.questions)
    daily_questions_asked = _reads(lambda j: j.daily.questions_asked)
    set_daily_questions = _writes(lambda j: j.daily.set_questions)
    daily_tries = _reads(lambda j: j.daily.tries)
    claim_daily_tries = _writes(lambda j: j.daily.claim)
    prune_daily_tries = _writes(lambda j: j.daily.prune)
    daily_board = _reads(lambda j: j.daily.board)

    # Accounts

    account = _reads(lambda j: j.accounts.get)
    account_named = _reads(lambda j: j.accounts.named)
    account_with_key = _reads(lambda j: j.accounts.with_key)
    register = _writes(lambda j: j.access.register)
    change_account = _writes(lambda j: j.accounts.change)
    export_account = _reads(lambda j: j.accounts.export)
    own_export = _reads(lambda j: j.accounts.own_export)
    account_with_browser = _reads(lambda j: j.accounts.with_browser)
    add_browser = _writes(lambda j: j.accounts.add_browser)
    remove_browser = _writes(lambda j: j.accounts.remove_browser)
    listed_accounts = _reads(lambda j: j.accounts.listed)
    footprint = _reads(lambda j: j.footprints.footprint)
    erasure = _reads(lambda j: j.footprints.erasure)
    waiting_requests = _reads(lambda j: j.requests.waiting)
    begin_request = _writes(lambda j: j.requests.begin)
    answer_request = _writes(lambda j: j.requests.answer)
    any_keys = _reads(lambda j: j.accounts.any_keys)
    keys = _reads(lambda j: j.accounts.keys)
    link_key = _writes(lambda j: j.accounts.link)
    unlink_key = _writes(lambda j: j.accounts.unlink)

    async def change_password(self, account_id: int, hashed: str, replacing: str) -> None:
        """Stores a new password's hash, unless the stored one is no longer `replacing`."""

        def change(journal: Journal) -> None:
            if _has_password(account_id, replacing, journal):
                journal.accounts.change(account_id, password_hash=hashed)

        await self._write(change, unless_landed=partial(_has_password, account_id, hashed))

    async def add_accounts(self, act: AuditEntry, new: Sequence[NewAccount]) -> None:
        await self._write(_audit(act), lambda j: j.accounts.add(new, act.at))

    async def rename_account(self, act: AuditEntry, change: Renaming, edit: TableEdit) -> None:
        def landed(journal: Journal) -> bool:
            account = journal.accounts.get(change.account.id)
            return account is not None and account.name == change.new_name

        await self._write(
            _audit(act),
            lambda j: j.account_rewrites.rename(change, act.at, edit),
            unless_landed=landed,
        )

    async def mark_account(self, act: AuditEntry | None, change: Marking, edit: TableEdit) -> None:
        """There is no `act` if the account's owner asks."""
        await self._write(
            lambda j: j.account_rewrites.mark(change, edit),
            *([_audit(act)] if act else []),
            unless_landed=lambda j: (
                (now := j.accounts.get(change.account_id)) is not None and now.program == change.on
            ),
        )

    async def erase_account(self, act: AuditEntry | None, change: Erasure, edit: TableEdit) -> None:
        """There is no `act` if the account's owner asks."""
        await self._write(
            lambda j: j.account_rewrites.erase(change, edit),
            *([_audit(act)] if act else []),
            unless_landed=lambda j: j.accounts.get(change.account.id) is None,
        )

    async def erase_from_log(self, erasure: Erasure) -> None:
        try:
            await asyncio.to_thread(erase_from_log, self.database.folder, erasure)
        except OSError as error:
            raise StoreError(error) from error

    async def clear_unused_space(self) -> None:
        """Writes SQLite's file afresh. Moves wait for it."""
        await self.writer.compact()

    # What nodes on PostgreSQL decide between them

    put_ticket = _writes(lambda j: j.tickets.put)
    take_ticket = _writes(lambda j: j.tickets.take)
    drop_ticket = _writes(lambda j: j.tickets.drop)

    # Owls

    send_owl = _writes(lambda j: j.owls.send)
    owls_for = _reads(lambda j: j.owls.sent_to)
    mark_owls_read = _writes(lambda j: j.owls.mark_read)

    # Who gets in

    membership_codes = _reads(lambda j: j.access.membership_codes)
    is_open_membership_code = _reads(lambda j: j.access.is_open_membership_code)
    add_membership_code = _writes(lambda j: j.access.add_membership_code)
    remove_membership_code = _writes(lambda j: j.access.remove_membership_code)
    prune_membership_codes = _writes(lambda j: j.access.prune_membership_codes)
    lockdown_since = _reads(lambda j: j.access.lockdown_since)
    save_site = _writes(lambda j: j.access.save_site)

    async def set_lockdown(self, act: AuditEntry, on: bool) -> None:
        await self._write(
            lambda j: j.access.set_lockdown(act, on),
            unless_landed=lambda j: (j.access.lockdown_since() is not None) == on,
        )

    # Standings

    standings_of = _reads(lambda j: j.standings.of)
    leaders = _reads(lambda j: j.standings.leaders)
    history = _reads(lambda j: j.standings.history)
    house_points = _reads(lambda j: j.standings.house_points)
    most_meetings = _reads(lambda j: j.standings.most_meetings)

    # Counts by day

    stats_since = _reads(lambda j: j.stats.since)

    async def visits_on(self, day: str) -> dict[str, int]:
        """What a server's counts go on from. A node's start from nothing, and are added up."""
        return {} if self.line else await self._read(lambda j: j.stats.visits_on(day))

    async def save_visits(self, days: Mapping[str, Mapping[str, int]]) -> None:
        if line := self.line:
            await self._write(lambda j: j.stats.save_a_nodes_visits(line.lease.node_id, days))
        else:
            await self._write(lambda j: j.stats.save_visits(days))

    # Questions

    packs = _reads(lambda j: j.packs.listed)
    piles = _reads(lambda j: j.packs.piles)
    questions = _reads(lambda j: j.packs.questions)
    note_question_met = _writes(lambda j: j.packs.note_met)
    questions_met = _reads(lambda j: j.packs.met_by)
    question_reports = _reads(lambda j: j.packs.reports)
    has_question_report = _reads(lambda j: j.packs.has_report)

    async def report_question(
        self, game_id: int, name: str, question: str, note: str, at: float
    ) -> None:
        """Stores a player's report, with the key and the pack that the game had."""
        key, pack = await self._read(lambda j: j.games.key_and_pack(game_id, question))
        report = QuestionReport(game_id, name, question, note, at, key, pack)
        await self._write(lambda j: j.packs.report(report))

    async def mark_report_done(self, act: AuditEntry, number: int) -> None:
        await self._write(_audit(act), lambda j: j.packs.mark_done(number))

    # Moderation. Each operator's act is stored together with its entry in the audit log.

    operators = _reads(lambda j: j.moderation.operators)
    operator_with = _reads(lambda j: j.moderation.operator_with)
    operator_has_seat = _reads(lambda j: j.moderation.has_seat)
    audit_log = _reads(lambda j: j.moderation.audit_log)
    audit = _writes(lambda j: j.moderation.audit)
    sanctions = _reads(lambda j: j.moderation.sanctions)
    complain = _writes(lambda j: j.moderation.complain)
    open_complaints = _reads(lambda j: j.moderation.open_complaints)
    open_complaint_about_guest = _reads(lambda j: j.moderation.open_complaint_about_guest)
    complaint = _reads(lambda j: j.moderation.complaint)
    prune = _writes(lambda j: j.moderation.prune)

    async def close_complaint(self, act: AuditEntry, number: int, outcome: str) -> None:
        await self._write(_audit(act), lambda j: j.moderation.close_complaint(number, outcome))

    async def set_safe_talk(self, act: AuditEntry, account_id: int, on: bool) -> None:
        await self._write(_audit(act), lambda j: j.accounts.change(account_id, safe_talk=on))

    async def impose(self, act: AuditEntry, sanction: Sanction) -> None:
        await self._write(
            _audit(act),
            lambda j: j.moderation.impose(sanction),
            unless_landed=lambda j: sanction in j.moderation.sanctions(),
        )

    async def lift(self, act: AuditEntry, sanction: Sanction) -> None:
        await self._write(
            _audit(act),
            lambda j: j.moderation.lift(sanction),
            unless_landed=lambda j: sanction not in j.moderation.sanctions(),
        )

    async def reset_password(self, act: AuditEntry, account_id: int, hashed: str) -> None:
        await self._write(
            _audit(act),
            lambda j: j.accounts.change(account_id, password_hash=hashed),
            unless_landed=partial(_has_password, account_id, hashed),
        )

    async def unlink_keys(self, act: AuditEntry, account_id: int) -> None:
        await self._write(_audit(act), lambda j: j.accounts.unlink_all(account_id))


def _audit(act: AuditEntry) -> Callable[[Journal], None]:
    return lambda journal: journal.moderation.audit(act)


def _has_password(account_id: int, hashed: str, journal: Journal) -> bool:
    account = journal.accounts.get(account_id)
    return account is not None and account.password_hash == hashed


def _save_table(table: SavedTable, journal: Journal) -> None:
    journal.tables.save(table)
    if table.players:
        journal.games.update_players(table.id, table.players)
    else:  # a start that was refused may have reached the disk all the same
        journal.games.erase(table.id)


def _append(write: RecordWrite, journal: Journal) -> None:
    if write.table:
        _save_table(write.table, journal)
    journal.games.append(write.game_id, write.record, write.at)
    for account_id, question in write.met:
        journal.packs.note_met(account_id, question)
    if write.record.ending:
        journal.tables.remove(write.game_id)
    if write.unplayed:
        journal.games.mark_unplayed(write.game_id)
    if write.daily:
        journal.daily.finish(write.game_id, write.daily, write.at)
    if write.scoring:
        journal.standings.record(write.game_id, write.scoring, write.at)
