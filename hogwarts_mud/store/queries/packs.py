"""The queries for imported questions, their packs, who has met them, and players' reports.

A question is stored once, under its hash, however many packs and games have it. A pack is lists
of those ids, packed as 64-bit integers so that the largest is read in a millisecond.
"""

import json
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from hogwarts_mud.store.packs import Pack, PackContents, QuestionReport
from hogwarts_mud.store.queries.group import ALL, Queries, places

_READ_AT_ONCE = 500


def _packed(ids: Iterable[int]) -> bytes:
    return array("q", ids).tobytes()


class PackQueries(Queries):
    def listed(self) -> list[Pack]:
        query = "SELECT name, size FROM packs ORDER BY name"
        return [Pack(*row) for row in self._db.execute(query)]

    def ids(self, name: str) -> Sequence[int]:
        row = self._db.execute("SELECT ids FROM packs WHERE name = ?", [name]).fetchone()
        return array("q", row[0] if row else b"")

    def piles(self, name: str) -> list[Sequence[int]]:
        query = "SELECT ids FROM piles WHERE pack = ? ORDER BY pile"
        return [array("q", ids) for (ids,) in self._db.execute(query, [name])]

    def questions(self, ids: Sequence[int]) -> list[Any]:
        found: dict[int, str] = {}
        for start in range(0, len(ids), _READ_AT_ONCE):
            some = ids[start : start + _READ_AT_ONCE]
            query = f"SELECT id, entry FROM questions WHERE id IN ({places(some)})"
            found.update(self._db.execute(query, some))
        return [json.loads(found[each]) for each in ids]

    def add_questions(self, entries: Iterable[tuple[int, Any]]) -> None:
        rows = ((each, json.dumps(entry, separators=(",", ":"))) for each, entry in entries)
        self._db.execute_many("INSERT INTO questions VALUES (?, ?) ON CONFLICT DO NOTHING", rows)

    def put(self, name: str, pack: PackContents) -> None:
        """Makes or replaces a pack, whose questions must have been added."""
        self.remove(name)
        values = [name, len(pack.entries), _packed(pack.entries)]
        self._db.execute("INSERT INTO packs VALUES (?, ?, ?)", values)
        for pile, ids in pack.piles.items():
            self._db.execute("INSERT INTO piles VALUES (?, ?, ?)", [name, pile, _packed(ids)])

    def remove(self, name: str) -> bool:
        """Deletes a pack. Its questions stay, for the games that were dealt them."""
        self._db.execute("DELETE FROM piles WHERE pack = ?", [name])
        return self._db.execute("DELETE FROM packs WHERE name = ?", [name]).rowcount > 0

    def met_by(self, account_ids: Collection[int]) -> Counter[int]:
        """How often these accounts, added together, have heard each question."""
        met, query = Counter[int](), "SELECT question_id, times FROM met WHERE account_id = ?"
        for account_id in account_ids:
            met.update(dict(self._db.execute(query, [account_id])))
        return met

    def note_met(self, account_id: int, question: int) -> None:
        self._db.execute(
            "INSERT INTO met (account_id, question_id, times) VALUES (?, ?, 1) "
            "ON CONFLICT (account_id, question_id) DO UPDATE SET times = met.times + 1",
            [account_id, question],
        )

    def report(self, report: QuestionReport) -> None:
        """Stores a report, in place of the player's earlier one of that question in that game."""
        query = "DELETE FROM reports WHERE game_id = ? AND name = ? AND subject = ?"
        self._db.execute(query, report[:3])
        self._db.insert("reports", {k: v for k, v in report._asdict().items() if k != "id"})

    def reports(self, most: int = ALL, with_done: bool = False) -> list[QuestionReport]:
        query = "SELECT * FROM reports WHERE ? = 1 OR done = 0 ORDER BY at DESC, id DESC LIMIT ?"
        return [QuestionReport(**row) for row in self._db.query(query, [with_done, most])][::-1]

    def has_report(self, number: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM reports WHERE id = ?", [number]).fetchone())

    def mark_done(self, number: int) -> None:
        self._db.execute("UPDATE reports SET done = 1 WHERE id = ?", [number])
