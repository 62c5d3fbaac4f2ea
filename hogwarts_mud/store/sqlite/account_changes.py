"""The queries that rename an account, or erase it, wherever it is stored."""

import json
from collections.abc import Callable
from contextlib import suppress

from hogwarts_mud.store.account_changes import AccountChange, Erasure, Renaming, TableEdit
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.sqlite.accounts import AccountQueries
from hogwarts_mud.store.sqlite.games import GameQueries
from hogwarts_mud.store.sqlite.moderation import ModerationQueries
from hogwarts_mud.store.sqlite.queries import Queries
from hogwarts_mud.store.sqlite.typed_answers import TypedAnswers
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal, Stale

_OF_AN_ACCOUNT = ("keys", "browsers", "standings", "results", "met", "former_names")
_BY_PLAYER = ("reports", "talk")  # whose rows name a game and one of its players
_FREE_TEXT = (
    ("talk", "words"),
    ("reports", "note"),
    *(("complaints", column) for column in ("note", "lines", "outcome")),
    ("invitations", "note"),
)


class AccountChangeQueries(Queries):
    def erasure(self, account: Account, by_operator: bool) -> Erasure:
        """Finds all that stands for the account, and for no other."""
        accounts, origins = AccountQueries(self._db), []
        former = [name for name in accounts.former_names(account.id) if not accounts.named(name)]
        if by_operator:
            origins = [key.fingerprint for key in accounts.keys(account.id)]
            sharing = self._db.table("accounts").count_where(
                "last_address = ?", [account.last_address]
            )
            origins += [account.last_address] if account.last_address and sharing == 1 else []
        return Erasure(account, by_operator, former, origins)

    def rename(self, change: Renaming, edit: TableEdit) -> None:
        db, account, new = self._db, self._unchanged(change.account), change.new_name
        accounts = AccountQueries(db)
        if (holder := accounts.named(new)) and holder.id != account.id:
            raise Illegal(f"{holder.name} is a registered name.")
        accounts.change(account.id, name=new, skeleton=skeleton(new))
        db.execute("INSERT INTO former_names VALUES (?, ?)", [account.id, account.name])
        for row, game_id, name in self._seats(account, namesakes=True):
            db.execute("UPDATE players SET name = ? WHERE id = ?", [new, row])
            for table in _BY_PLAYER:
                query = f"UPDATE OR REPLACE {table} SET name = ? WHERE game_id = ? AND name = ?"
                db.execute(query, [new, game_id, name])
        db.execute("UPDATE players SET team = ? WHERE lower(team) = lower(?)", [new, account.name])
        for name, owner in (("name", "account_id"), ("reporter", "reporter_id")):
            db.execute(f"UPDATE complaints SET {name} = ? WHERE {owner} = ?", [new, account.id])
        db.execute(
            "UPDATE complaints SET lines = replace(lines, ?, ?) "
            "WHERE ? IN (account_id, reporter_id)",
            [f', "{account.name}", ', f', "{new}", ', account.id],  # as the speaker, in JSON
        )
        self._follow(change, edit)

    def erase(self, change: Erasure, edit: TableEdit) -> None:
        """Its games are the other players' too, and stay with another name in its seat."""
        db, account = self._db, self._unchanged(change.account)
        for row, game_id, name in self._seats(account, namesakes=change.by_operator):
            with suppress(ValueError, LookupError):  # a damaged game must not stop an erasure
                TypedAnswers(db).hide(game_id, row, change.is_in)
            for table in _BY_PLAYER:
                db.execute(f"DELETE FROM {table} WHERE game_id = ? AND name = ?", [game_id, name])
            new = f"Departed{row}"
            db.execute(
                "UPDATE players SET team = ? WHERE game_id = ? AND team = ?", [new, game_id, name]
            )
            query = "UPDATE players SET name = ?, account_id = NULL, counts = 0 WHERE id = ?"
            db.execute(query, [new, row])
        db.execute("DELETE FROM complaints WHERE reporter_id = ?", [account.id])
        self._rewrite("audit", "detail", change, change.scrubbed_detail)
        if change.by_operator:
            self._erase_mentions(change)
        self._follow(change, edit)
        for table in _OF_AN_ACCOUNT:
            db.execute(f"DELETE FROM {table} WHERE account_id = ?", [account.id])
        db.execute("DELETE FROM accounts WHERE id = ?", [account.id])

    def _erase_mentions(self, change: Erasure) -> None:
        values = {"id": change.account.id, "name": change.account.name}
        for statement in (
            "DELETE FROM complaints WHERE account_id = :id "
            "OR lower(:name) IN (lower(name), lower(reporter))",
            "UPDATE players SET team = 'Departed' || game_id WHERE lower(team) = lower(:name)",
        ):
            self._db.execute(statement, values)
        for table, column in _FREE_TEXT:
            self._rewrite(table, column, change, change.scrubbed)

    def _unchanged(self, account: Account) -> Account:
        now = AccountQueries(self._db).get(account.id)
        if now is None or now.name != account.name:
            raise Stale("That account has just changed. Try again.")
        return account

    def _seats(self, account: Account, namesakes: bool) -> list[tuple[int, int, str]]:
        """Its rows in `players`. `namesakes` adds guests' with its name, as before registering."""
        query = "SELECT id, game_id, name FROM players WHERE "
        seats = self._db.execute(query + "account_id = ?", [account.id]).fetchall()
        if namesakes:
            guests = "account_id IS NULL AND bot IS NULL AND lower(name) = lower(?)"
            seats += self._db.execute(query + guests, [account.name]).fetchall()
        return seats

    def _rewrite(
        self, table: str, column: str, change: Erasure, edit: Callable[[str], str]
    ) -> None:
        """Edits the texts that may mention the account."""
        for word in change.words:
            pattern = "".join(letter if letter.isascii() else "_" for letter in word.lower())
            query = f"SELECT rowid, {column} FROM {table} WHERE lower({column}) LIKE ?"
            for row, text in self._db.execute(query, [f"%{pattern}%"]).fetchall():
                query = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
                self._db.execute(query, [edit(text), row])

    def _follow(self, change: AccountChange, edit: TableEdit) -> None:
        """Changes the sanctions, others' lists of the ignored, and the saved tables."""
        db, moderation = self._db, ModerationQueries(self._db)
        for sanction in moderation.sanctions():
            if (new := change.applied_to(sanction)) != sanction:
                moderation.lift(sanction)
                if new:
                    moderation.impose(new)
        self._follow_in_ignored(change)
        for table_id, state in db.execute("SELECT id, state FROM tables").fetchall():
            if edited := edit(table_id, state):
                state, players = edited
                db.execute("UPDATE tables SET state = ? WHERE id = ?", [state, table_id])
                if players:
                    GameQueries(db).update_players(table_id, players)

    def _follow_in_ignored(self, change: AccountChange) -> None:
        query = """SELECT id, settings FROM accounts WHERE settings LIKE '%"ignoring": ["%'"""
        for account_id, stored in self._db.execute(query).fetchall():
            settings = json.loads(stored)
            ids = settings.pop("ignored_accounts", {})
            old = {name: ids.get(name) for name in settings["ignoring"]}
            if (new := _ignored_after(change, old)) != old:
                ids = {name: each for name, each in new.items() if each}
                settings |= {"ignoring": list(new)} | ({"ignored_accounts": ids} if ids else {})
                AccountQueries(self._db).change(account_id, settings=json.dumps(settings))


def _ignored_after(change: AccountChange, ids: dict[str, int | None]) -> dict[str, int | None]:
    """An account may also be ignored under the name that it had as a guest."""
    account, new = change.account, change.new_name
    after: dict[str, int | None] = {}
    for name, account_id in ids.items():
        if skeleton(name) == skeleton(account.name):
            after |= {new: account_id} if new else {}
        elif new or account_id != account.id:
            after[name] = account_id
    return after
