"""The queries for owls."""

from collections.abc import Iterable

from hogwarts_mud.store.owls import Owl
from hogwarts_mud.store.queries.group import ALL, Queries
from hogwarts_mud.text.refusals import Illegal

_MOST_UNREAD, _MOST_UNREAD_FROM_ONE, _MOST_OLD = 30, 3, 50


class OwlQueries(Queries):
    def send(self, owl: Owl, account_id: int, until: float, ignored: bool, withheld: int) -> None:
        """One that is `ignored` is never shown. It is kept so that its sender cannot tell.

        The account has `withheld` owls that it cannot read yet, which take no room on its perch.
        """
        guest_name = "" if owl.sender_id else owl.sender
        query = (
            "SELECT count(CASE WHEN ignored = 0 THEN 1 END), "
            "count(CASE WHEN coalesce(sender_id, 0) = coalesce(?, 0) AND guest_name = ? THEN 1 END)"
            " FROM owls WHERE account_id = ? AND is_read = 0 AND until > ?"
        )
        values = [owl.sender_id, guest_name, account_id, owl.at]
        unread, own = self._db.execute(query, values).fetchone()
        if own >= _MOST_UNREAD_FROM_ONE:
            raise Illegal(f"{_MOST_UNREAD_FROM_ONE} of your owls are waiting for them already.")
        if unread - withheld >= _MOST_UNREAD:
            raise Illegal(f"{_MOST_UNREAD} owls are waiting for them, and the perch is full.")
        self._db.execute(
            "INSERT INTO owls (sender_id, guest_name, account_id, at, until, words, ignored) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            [*values, until, owl.words, ignored],
        )
        self._db.execute(
            "DELETE FROM owls WHERE id IN (SELECT id FROM owls WHERE account_id = ? AND "
            f"ignored = ? AND 1 IN (is_read, ignored) ORDER BY id DESC LIMIT {ALL} OFFSET ?)",
            [account_id, ignored, _MOST_OLD],
        )

    def sent_to(self, account_id: int, now: float) -> list[Owl]:
        """The oldest first."""
        query = (
            "SELECT at, coalesce(a.name, o.guest_name), sender_id, words, is_read, o.id, "
            "coalesce(program, 0) FROM owls o LEFT JOIN accounts a ON a.id = sender_id "
            "WHERE account_id = ? AND until > ? AND ignored = 0 ORDER BY o.id"
        )
        return [Owl(*row) for row in self._db.execute(query, [account_id, now])]

    def mark_read(self, account_id: int, ids: Iterable[int]) -> None:
        """Marks those, and any that were ignored when they were sent."""
        query = "UPDATE owls SET is_read = 1 WHERE account_id = ? AND "
        self._db.execute(query + "ignored = 1", [account_id])
        for each in ids:
            self._db.execute(query + "id = ?", [account_id, each])
