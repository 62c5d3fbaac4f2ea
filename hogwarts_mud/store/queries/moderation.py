"""The queries for operators, the audit log, sanctions, complaints and table talk."""

import json

from hogwarts_mud.store.moderation import AuditEntry, Complaint, QuotedLine, Sanction, TalkLine
from hogwarts_mud.store.queries.group import ALL, Queries
from hogwarts_mud.text.clean import fold, skeleton

_MOST_TALK = 5000  # lines kept for one game
_PRUNED_AT_ONCE = 10_000


class ModerationQueries(Queries):
    def operator_with(self, fingerprint: str) -> str | None:
        query = "SELECT name FROM operators WHERE fingerprint = ?"
        return next((name for (name,) in self._db.execute(query, [fingerprint])), None)

    def operators(self) -> list[tuple[str, str]]:
        return list(self._db.execute("SELECT name, fingerprint FROM operators ORDER BY 1, 2"))

    def has_seat(self, operator: str, game_id: int) -> bool:
        """Whether the operator plays in the game, by name or by an account with their key."""
        query = "SELECT name, account_id FROM operators JOIN keys USING (fingerprint)"
        own = {each for name, each in self._db.execute(query) if fold(name) == fold(operator)}
        query = "SELECT name, account_id FROM players WHERE game_id = ? AND bot IS NULL"
        return any(
            account_id in own or skeleton(name) == skeleton(operator)
            for name, account_id in self._db.execute(query, [game_id]).fetchall()
        )

    def add_operator(self, name: str, fingerprint: str) -> None:
        self._db.execute(
            "INSERT INTO operators (name, fingerprint) VALUES (?, ?) "
            "ON CONFLICT (fingerprint) DO UPDATE SET name = excluded.name",
            [name, fingerprint],
        )

    def remove_operator(self, name: str) -> bool:
        lowered = name.encode(errors="replace").lower().decode()  # A to Z alone, as in SQL
        query = "DELETE FROM operators WHERE lower(name) = ?"
        return self._db.execute(query, [lowered]).rowcount > 0

    def audit(self, act: AuditEntry) -> None:
        self._db.insert("audit", act._asdict())

    def audit_log(self, most: int = ALL) -> list[AuditEntry]:
        query = f"SELECT {', '.join(AuditEntry._fields)} FROM audit ORDER BY id DESC LIMIT ?"
        return [AuditEntry(*row) for row in self._db.execute(query, [most])][::-1]

    def impose(self, sanction: Sanction) -> None:
        self.lift(sanction)
        self._db.insert("sanctions", sanction._asdict())

    def lift(self, sanction: Sanction) -> None:
        query = "DELETE FROM sanctions WHERE (effect, kind, value) = (?, ?, ?)"
        self._db.execute(query, list(sanction[:3]))

    def sanctions(self) -> list[Sanction]:
        query = f"SELECT {', '.join(Sanction._fields)} FROM sanctions ORDER BY id"
        return [Sanction(*row) for row in self._db.execute(query)]

    def complain(self, complaint: Complaint) -> int:
        """Stores a report of a player, and returns its number."""
        row = complaint._asdict() | {"lines": json.dumps(complaint.lines, ensure_ascii=False)}
        return self._db.insert("complaints", row)

    def open_complaints(self, most: int) -> dict[int, Complaint]:
        """The latest, by number."""
        return self._complaints("outcome IS NULL ORDER BY id DESC LIMIT ?", most)

    def complaint(self, number: int) -> Complaint | None:
        return self._complaints("id = ?", number).get(number)

    def open_complaint_about_guest(self, name: str) -> Complaint | None:
        """The latest that has the guest's address."""
        query = (
            "SELECT id, name FROM complaints WHERE outcome IS NULL AND address IS NOT NULL "
            "ORDER BY id DESC"
        )
        rows, key = self._db.execute(query).fetchall(), skeleton(name)
        return next((self.complaint(n) for n, each in rows if skeleton(each) == key), None)

    def _complaints(self, where: str, value: int) -> dict[int, Complaint]:
        found = {}
        for row in self._db.query(f"SELECT * FROM complaints WHERE {where}", [value]):
            row["lines"] = [QuotedLine(*each) for each in json.loads(row["lines"])]
            found[row["id"]] = Complaint._make(row[field] for field in Complaint._fields)
        return dict(sorted(found.items()))

    def close_complaint(self, number: int, outcome: str) -> None:
        self._db.execute("UPDATE complaints SET outcome = ? WHERE id = ?", [outcome, number])

    def note_talk(self, game_id: int, line: TalkLine, hidden: bool) -> None:
        """Stores a line of talk. A `hidden` one is kept from players: its speaker knew secrets."""
        if self.lines_said(game_id) < _MOST_TALK:
            seated = "SELECT 1 FROM players WHERE game_id = ? AND name = ?"  # or just erased
            query = (
                "INSERT INTO talk (game_id, at, name, words, hushed) "
                f"SELECT ?, ?, ?, ?, ? WHERE ? = 1 OR EXISTS ({seated})"
            )
            self._db.execute(query, [game_id, *line, hidden, line.is_staffs, game_id, line.name])

    def lines_said(self, game_id: int) -> int:
        query = "SELECT count(*) FROM talk WHERE game_id = ?"
        return int(self._db.execute(query, [game_id]).fetchone()[0])

    def talk_since(self, game_id: int, lines: int, most: int) -> list[TalkLine]:
        """The latest talk after the first `lines`, without what is hidden."""
        query = (
            "SELECT at, name, words, hushed FROM talk WHERE game_id = ? "
            f"ORDER BY id LIMIT {ALL} OFFSET ?"
        )
        rows = self._db.execute(query, [game_id, lines])
        return [TalkLine(*line) for *line, hidden in rows if not hidden][-most:]

    def talk(self, game_id: int) -> list[TalkLine]:
        query = "SELECT at, name, words FROM talk WHERE game_id = ? ORDER BY at, id"
        return [TalkLine(*row) for row in self._db.execute(query, [game_id])]

    def prune(self, now: float, oldest: float) -> None:
        """Deletes what has expired, and some old talk. A long delete would hold up every game."""
        for table in ("sanctions", "browsers", "owls"):
            self._db.execute(f"DELETE FROM {table} WHERE until <= ?", [now])
        for table in ("talk", "complaints"):
            old = f"SELECT id FROM {table} WHERE at < ? LIMIT {_PRUNED_AT_ONCE}"
            self._db.execute(f"DELETE FROM {table} WHERE id IN ({old})", [oldest])
