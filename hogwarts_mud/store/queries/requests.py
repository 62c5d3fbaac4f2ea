"""The queries for what the command line asks a running server to do to an account."""

from hogwarts_mud.store.accounts import Request
from hogwarts_mud.store.queries.group import Queries


class RequestQueries(Queries):
    def add(self, request: Request, now: float, until: float) -> int:
        """Returns its number. It lapses at `until`, should whoever made it have gone."""
        self._db.execute("DELETE FROM requests WHERE until < ?", [now])
        return self._db.insert("requests", {**request._asdict(), "until": until})

    def waiting(self, now: float) -> dict[int, Request]:
        query = "SELECT id, act, account_id, value FROM requests WHERE done IS NULL AND until > ?"
        rows = self._db.execute(f"{query} ORDER BY id", [now])
        return {number: Request(*request) for number, *request in rows}

    def begin(self, number: int) -> bool:
        """It waits no longer, so is not carried out twice. False if it has been begun already."""
        query = "UPDATE requests SET done = 0 WHERE id = ? AND done IS NULL"
        return bool(self._db.execute(query, [number]).rowcount)

    def answer(self, number: int, done: bool, answer: str) -> None:
        query = "UPDATE requests SET done = ?, answer = ?, value = '' WHERE id = ?"
        self._db.execute(query, [done, answer, number])

    def answer_to(self, number: int) -> tuple[bool, str] | None:
        query = "SELECT done, answer FROM requests WHERE id = ? AND answer IS NOT NULL"
        row = self._db.execute(query, [number]).fetchone()
        return (bool(row[0]), row[1]) if row else None

    def remove(self, number: int) -> None:
        self._db.execute("DELETE FROM requests WHERE id = ?", [number])
