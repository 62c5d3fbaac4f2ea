"""The queries for accounts, their keys and their settings."""

import json
import math
from collections.abc import Sequence
from typing import Any

from hogwarts_mud.store.accounts import Account, HeldName, LinkedKey, ListedAccount, NewAccount
from hogwarts_mud.store.audit_details import ACTS_ON_PEOPLE, parsed
from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.queries.standings import IS_BANNED
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal

_COLUMNS = "accounts." + ", ".join(Account._fields)
MOST_KEYS = 10
_MOST_BROWSERS = 10


def _account(row: Sequence[Any]) -> Account:
    stored = Account._make(row)
    return stored._replace(
        settings=json.loads(row[4]), safe_talk=bool(stored.safe_talk), program=bool(stored.program)
    )


class AccountQueries(Queries):
    def _one(self, rest: str, *values: object) -> Account | None:
        row = self._db.execute(f"SELECT {_COLUMNS} FROM accounts {rest}", values).fetchone()
        return _account(row) if row else None

    def get(self, account_id: int) -> Account | None:
        return self._one("WHERE id = ?", account_id)

    def named(self, name: str) -> Account | None:
        """The account with this name, or with one that looks like it."""
        return self._one("WHERE skeleton = ?", skeleton(name))

    def with_key(self, fingerprint: str) -> Account | None:
        return self._one("JOIN keys ON account_id = accounts.id WHERE fingerprint = ?", fingerprint)

    def create(self, name: str, house: str, password_hash: str, at: float) -> Account | None:
        """Makes an account, or returns None if the name is taken."""
        if self.named(name):
            return None
        row = {"name": name, "skeleton": skeleton(name), "house": house, "settings": "{}"}
        more = {"password_hash": password_hash, "created_at": at, "guest_name": name}
        self._db.insert("accounts", {**row, **more})
        return self.named(name)

    def add(self, new: Sequence[NewAccount], at: float) -> None:
        for name, house, password_hash, safe_talk in new:
            if (account := self.create(name, house, password_hash, at)) is None:
                raise Illegal(f"{name} has just been taken. No account was made.")
            self.change(account.id, safe_talk=safe_talk, guest_name="")

    def listed(self, now: float) -> list[ListedAccount]:
        played = (
            "SELECT began_at FROM games WHERE id = "
            "(SELECT max(game_id) FROM players WHERE account_id = accounts.id)"
        )
        query = (
            f"SELECT name, id, house, created_at, ({played}), {IS_BANNED}, safe_talk, program "
            "FROM accounts ORDER BY lower(name), id"
        )
        return [
            ListedAccount._make([*row[:5], *map(bool, row[5:]), False])
            for row in self._db.execute(query, [now])
        ]

    def names(self, account_id: int) -> list[HeldName]:
        """All that it has had, in order."""
        if (account := self.get(account_id)) is None:
            return []
        query = "SELECT name, until FROM former_names WHERE account_id = ? ORDER BY until, id"
        names, since = [], account.created_at
        for name, until in (*self._db.execute(query, [account_id]), (account.name, math.inf)):
            names.append(HeldName(name, since, until))
            since = until
        return names

    def change(self, account_id: int, **columns: str | bool) -> None:
        names = ", ".join(f"{name} = ?" for name in columns)
        self._db.execute(
            f"UPDATE accounts SET {names} WHERE id = ?", [*columns.values(), account_id]
        )
        if "password_hash" in columns:
            self._db.execute("DELETE FROM browsers WHERE account_id = ?", [account_id])

    def with_browser(self, digest: str, now: float) -> Account | None:
        return self._one(
            "JOIN browsers ON account_id = accounts.id WHERE digest = ? AND until > ?", digest, now
        )

    def add_browser(self, account: Account, digest: str, until: float) -> None:
        """Adds one, unless the password has changed. Past the limit the oldest is dropped."""
        self._db.execute(
            "INSERT INTO browsers (account_id, digest, until) "
            "SELECT id, ?, ? FROM accounts WHERE id = ? AND password_hash = ?",
            [digest, until, account.id, account.password_hash],
        )
        own = "FROM browsers WHERE account_id = ?"
        latest = f"SELECT digest {own} ORDER BY until DESC, id DESC LIMIT {_MOST_BROWSERS}"
        self._db.execute(f"DELETE {own} AND digest NOT IN ({latest})", [account.id, account.id])

    def remove_browser(self, digest: str) -> None:
        self._db.execute("DELETE FROM browsers WHERE digest = ?", [digest])

    def any_keys(self) -> bool:
        return self._db.execute("SELECT 1 FROM keys LIMIT 1").fetchone() is not None

    def keys(self, account_id: int) -> list[LinkedKey]:
        query = "SELECT fingerprint, text, added_at FROM keys WHERE account_id = ? ORDER BY id"
        return [LinkedKey(*row) for row in self._db.execute(query, [account_id])]

    def link(self, account_id: int, key: LinkedKey) -> None:
        if self.with_key(key.fingerprint):
            raise Illegal("That key is linked to an account already.")
        if len(self.keys(account_id)) >= MOST_KEYS:
            raise Illegal(f"An account has at most {MOST_KEYS} keys. See `keys`.")
        self._db.insert("keys", {"account_id": account_id, **key._asdict()})

    def unlink(self, fingerprint: str) -> None:
        self._db.execute("DELETE FROM keys WHERE fingerprint = ?", [fingerprint])

    def unlink_all(self, account_id: int) -> None:
        self._db.execute("DELETE FROM keys WHERE account_id = ?", [account_id])

    def own_export(self, account_id: int) -> dict[str, Any]:
        """Only counts the reports about it: a note or a time could be a message, or betray one."""
        whole = self.export(account_id)
        del whole["owls_received"]  # `owls` shows them, and minds safe talk and rated games
        return whole | {"reports_about_you": len(whole["reports_about_you"])}

    def export(self, account_id: int) -> dict[str, Any]:
        """All that is stored about an account, but for its password's hash and who reported it."""

        def rows(query: str, value: object = account_id) -> list[dict[str, Any]]:
            return self._db.query(query, [value])

        (account,) = rows(
            "SELECT name, house, created_at, last_address, safe_talk, program, settings "
            "FROM accounts WHERE id = ?"
        )
        name = account["name"]
        own_rows = "FROM players p JOIN {} WHERE p.account_id = ? ORDER BY p.game_id"
        games = own_rows.format("games g ON g.id = p.game_id")
        reports = own_rows.format("reports r ON (r.game_id, r.name) = (p.game_id, p.name)")
        talk = own_rows.format("talk t ON (t.game_id, t.name) = (p.game_id, p.name)")
        tables = rows("SELECT t.id, state " + own_rows.format("tables t ON t.id = p.game_id"))
        names = self.names(account_id)
        acts = rows(
            "SELECT at, act, detail FROM audit WHERE at >= ? ORDER BY id", account["created_at"]
        )
        return {
            **account,
            "safe_talk": bool(account["safe_talk"]),
            "program": bool(account["program"]),
            "former_names": [each.name for each in names[:-1]],
            "talk": rows(f"SELECT t.game_id, at, words {talk}, t.id"),
            "settings": json.loads(account["settings"]),
            "keys": [key._asdict() for key in self.keys(account_id)],
            "browsers": rows("SELECT until FROM browsers WHERE account_id = ? ORDER BY id"),
            "standings": rows(
                "SELECT game, played, won, points, rated, mu, sigma FROM standings "
                "WHERE account_id = ? ORDER BY game"
            ),
            "games": rows(
                f"SELECT g.id, game, status, began_at, seat, team, winner, as_program {games}, p.id"
            ),
            "marks": [
                {"game_id": table["id"], "marks": occupant["marks"]}
                for table in tables
                for seat in json.loads(table["state"])["seats"]["taken"]
                for occupant in seat["occupants"]
                if occupant["account_id"] == account_id and occupant["marks"]
            ],
            "points": rows(
                "SELECT game_id, house, points, at FROM results WHERE account_id = ? "
                "ORDER BY at, game_id"
            ),
            "class_points": rows(
                "SELECT house, at FROM class_points WHERE account_id = ? ORDER BY at"
            ),
            "daily_tries": rows(
                "SELECT game_id, game, began_at, words, marks, solved, completed, score, seconds, "
                "points, house FROM daily_tries WHERE account_id = ? ORDER BY game_id"
            ),
            "finds": rows("SELECT id, at FROM finds WHERE account_id = ? ORDER BY id"),
            "questions_met": rows(
                "SELECT question_id, times FROM met WHERE account_id = ? ORDER BY question_id"
            ),
            "reports": rows(f"SELECT r.game_id, subject, note, at {reports}, r.id"),
            "owls_sent": rows("SELECT at, words FROM owls WHERE sender_id = ? ORDER BY id"),
            "owls_received": rows(
                "SELECT at, words FROM owls WHERE account_id = ? AND ignored = 0 ORDER BY id"
            ),
            "reports_of_players": rows(
                "SELECT at, name, game_id, note FROM complaints WHERE reporter_id = ? ORDER BY id"
            ),
            "reports_about_you": rows(
                "SELECT at, game_id, note FROM complaints WHERE account_id = ? ORDER BY id"
            ),
            "sanctions": rows(
                "SELECT effect, until, reason FROM sanctions WHERE kind = 'account' AND value = ? "
                "ORDER BY effect",
                skeleton(name),
            ),
            "operators_acts": [
                act
                for act in acts
                if act["act"] in ACTS_ON_PEOPLE - {"accounts add"}  # which names others too
                and any(
                    each.is_meant_by(named, act["at"])
                    for named in parsed(act["act"], act["detail"]).names
                    for each in names
                )
            ],
        }
