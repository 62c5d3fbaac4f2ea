"""The queries that rename an account, or erase it, wherever it is stored."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import product

from hogwarts_mud.store.account_changes import AccountChange, Erasure, Marking, Renaming, TableEdit
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.moderation import QuotedLine
from hogwarts_mud.store.queries.accounts import AccountQueries
from hogwarts_mud.store.queries.daily import DailyQueries
from hogwarts_mud.store.queries.games import GameQueries
from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.queries.moderation import ModerationQueries
from hogwarts_mud.store.queries.typed_answers import TypedAnswers
from hogwarts_mud.text.clean import fold, skeleton
from hogwarts_mud.text.names import departed_name
from hogwarts_mud.text.refusals import Illegal, Stale

_OF_AN_ACCOUNT = (
    "keys",
    "browsers",
    "standings",
    "results",
    "met",
    "former_names",
    "owls",
    "finds",
    "class_points",
)
_BY_PLAYER = ("reports", "talk")  # whose rows name a game and one of its players
_TYPED = (
    ("talk", "words"),
    ("owls", "words"),
    ("reports", "note"),
    ("complaints", "note"),
    ("invitations", "note"),
)


class AccountRewrites(Queries):
    def rename(self, change: Renaming, at: float, edit: TableEdit) -> None:
        db, account, new = self._db, self._unchanged(change.account), change.new_name
        accounts = AccountQueries(db)
        if (holder := accounts.named(new)) and holder.id != account.id:
            raise Illegal(f"{holder.name} is a registered name.")
        accounts.change(account.id, name=new, skeleton=skeleton(new))
        db.insert("former_names", {"account_id": account.id, "name": account.name, "until": at})
        for row, game_id, name in self._seats(change):
            self._require_free(new, game_id, row, name)
            self._rename_seat(row, game_id, name, new)
            query = "UPDATE players SET guest_of = ? WHERE id = ? AND account_id IS NULL"
            db.execute(query, [account.id, row])
            GameQueries(db).rename_speaker(game_id, name, new)
        for name, owner in (("name", "account_id"), ("reporter", "reporter_id")):
            db.execute(f"UPDATE complaints SET {name} = ? WHERE {owner} = ?", [new, account.id])
        self._rewrite_quoted(
            lambda line: line._replace(name=new) if line.name == account.name else line, account.id
        )
        self._apply_to_others(change, edit)

    def erase(self, change: Erasure, edit: TableEdit) -> None:
        """Its games are the other players' too, and stay with another name in its seat."""
        db, account = self._db, self._unchanged(change.account)
        db.hold_appends()  # or one could be sealed to a record that is being rewritten
        for row, game_id, name in self._seats(change):
            with suppress(ValueError, LookupError):  # a damaged game must not stop an erasure
                TypedAnswers(db).hide(game_id, row, change.is_in)
            for table in _BY_PLAYER:
                db.execute(f"DELETE FROM {table} WHERE game_id = ? AND name = ?", [game_id, name])
            query = "SELECT id, name FROM players WHERE game_id = ? ORDER BY id"
            rows, names = zip(*db.execute(query, [game_id]), strict=True)
            self._rename_seat(row, game_id, name, departed_name(game_id, names, rows.index(row)))
            query = "UPDATE players SET account_id = NULL, counts = 0 WHERE id = ?"
            db.execute(query, [row])
        db.execute("DELETE FROM owls WHERE sender_id = ?", [account.id])
        db.execute("DELETE FROM complaints WHERE reporter_id = ?", [account.id])
        for row, at, act, old in db.execute("SELECT id, at, act, detail FROM audit").fetchall():
            if (new := change.scrubbed_detail(at, act, old)) != old:
                db.execute("UPDATE audit SET detail = ? WHERE id = ?", [new, row])
        if change.by_operator:
            self._erase_mentions(change)
        self._apply_to_others(change, edit)
        DailyQueries(db).erase(account.id)
        for table in _OF_AN_ACCOUNT:
            db.execute(f"DELETE FROM {table} WHERE account_id = ?", [account.id])
        db.execute("DELETE FROM accounts WHERE id = ?", [account.id])

    def mark(self, change: Marking, edit: TableEdit) -> None:
        AccountQueries(self._db).change(change.account_id, program=change.on)
        self._edit_tables(edit)

    def _erase_mentions(self, change: Erasure) -> None:
        def scrubbed_outcome(outcome: str) -> str:
            operator, colon, note = outcome.partition(": ")
            return operator + colon + change.scrubbed(note)

        self._db.execute("DELETE FROM complaints WHERE account_id = ?", [change.account.id])
        for number in change.own.guest_reports:
            self._db.execute("DELETE FROM complaints WHERE id = ?", [number])
        for column, origin in product(("address", "fingerprint"), change.origins):
            self._db.execute(f"UPDATE complaints SET {column} = NULL WHERE {column} = ?", [origin])
        query = "SELECT id, guest_name, at FROM owls WHERE sender_id IS NULL"
        for number, name, at in self._db.execute(query).fetchall():
            if change.own.was_called(name, at):
                self._db.execute("DELETE FROM owls WHERE id = ?", [number])
        for table, column in _TYPED:
            self._rewrite(table, column, change, change.scrubbed)
        self._rewrite("complaints", "outcome", change, scrubbed_outcome)
        self._rewrite_quoted(lambda line: line._replace(words=change.scrubbed(line.words)))

    def _unchanged(self, account: Account) -> Account:
        now = AccountQueries(self._db).get(account.id)
        if now is None or now.name != account.name:
            raise Stale("That account has just changed. Try again.")
        return account

    def _seats(self, change: AccountChange) -> list[tuple[int, int, str]]:
        """Its rows in `players`."""
        query = "SELECT id, game_id, name FROM players WHERE "
        seats = self._db.execute(
            query + "account_id = ? ORDER BY id", [change.account.id]
        ).fetchall()
        for seat in change.own.guest_seats.items():
            guests = "account_id IS NULL AND bot IS NULL AND game_id = ? AND name = ? ORDER BY id"
            seats += self._db.execute(query + guests, seat).fetchall()
        return seats

    def _require_free(self, new: str, game_id: int, own_row: int, old: str) -> None:
        """Talk is stored by name, so two with one name in a game could not be told apart."""
        query = "SELECT name, team FROM players WHERE game_id = ? AND id != ?"
        for names in self._db.execute(query, [game_id, own_row]).fetchall():
            if skeleton(new) in (skeleton(x) for x in names if x and fold(x) != fold(old)):
                raise Illegal(f"In game {game_id} another was called {new}. Choose another name.")

    def _rename_seat(self, row: int, game_id: int, old: str, new: str) -> None:
        """Renames a player, and a team in that game that is called after them."""
        self._db.execute("UPDATE players SET name = ? WHERE id = ?", [new, row])
        query = "SELECT id, team FROM players WHERE game_id = ? AND team IS NOT NULL"
        for member, team in self._db.execute(query, [game_id]).fetchall():
            if fold(team) == fold(old):
                self._db.execute("UPDATE players SET team = ? WHERE id = ?", [new, member])

    def _rewrite(
        self, table: str, column: str, change: Erasure, edit: Callable[[str], str]
    ) -> None:
        """Edits the texts that may mention the account."""
        for word in change.words:
            pattern = "".join(x if x.isascii() and x.isalnum() else "_" for x in word.lower())
            query = f"SELECT id, {column} FROM {table} WHERE lower({column}) LIKE ?"
            for row, text in self._db.execute(query, [f"%{pattern}%"]).fetchall():
                query = f"UPDATE {table} SET {column} = ? WHERE id = ?"
                self._db.execute(query, [edit(text), row])

    def _rewrite_quoted(
        self, edit: Callable[[QuotedLine], QuotedLine], account_id: int | None = None
    ) -> None:
        """Edits the talk that is kept with every report, or with those by or about an account."""
        query, values = "SELECT id, lines FROM complaints", []
        if account_id is not None:
            query, values = f"{query} WHERE ? IN (account_id, reporter_id)", [account_id]
        for number, stored in self._db.execute(query, values).fetchall():
            lines = [edit(QuotedLine(*each)) for each in json.loads(stored)]
            if (new := json.dumps(lines, ensure_ascii=False)) != stored:
                self._db.execute("UPDATE complaints SET lines = ? WHERE id = ?", [new, number])

    def _apply_to_others(self, change: AccountChange, edit: TableEdit) -> None:
        """Changes the sanctions, others' lists of the ignored, and the saved tables."""
        moderation = ModerationQueries(self._db)
        for sanction in moderation.sanctions():
            if (new := change.applied_to(sanction)) != sanction:
                moderation.lift(sanction)
                if new:
                    moderation.impose(new)
        self._apply_to_ignored(change)
        self._edit_tables(edit)

    def _edit_tables(self, edit: TableEdit) -> None:
        db = self._db
        for table_id, state in db.execute("SELECT id, state FROM tables").fetchall():
            if edited := edit(table_id, state):
                state, players = edited
                db.execute("UPDATE tables SET state = ? WHERE id = ?", [state, table_id])
                if players:
                    GameQueries(db).update_players(table_id, players)

    def _apply_to_ignored(self, change: AccountChange) -> None:
        query = """SELECT id, settings FROM accounts WHERE settings LIKE '%"ignoring": ["%'"""
        for account_id, stored in self._db.execute(query).fetchall():
            settings = json.loads(stored)
            ids = settings.pop("ignored_accounts", {})
            old = {name: ids.get(name) for name in settings["ignoring"]}
            new = dict(filter(None, (change.ignored_after(*each) for each in old.items())))
            if new != old:
                ids = {name: each for name, each in new.items() if each}
                settings |= {"ignoring": list(new)} | ({"ignored_accounts": ids} if ids else {})
                AccountQueries(self._db).change(account_id, settings=json.dumps(settings))
