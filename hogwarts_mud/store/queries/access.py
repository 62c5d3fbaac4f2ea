"""The queries for who gets in: membership codes, a lockdown, and the web address for links."""

from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.membership_codes import MembershipCode
from hogwarts_mud.store.moderation import AuditEntry
from hogwarts_mud.store.queries.accounts import AccountQueries
from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.queries.moderation import ModerationQueries
from hogwarts_mud.text.refusals import Illegal

_MOST_CODES = 200
_USABLE = "uses > 0 AND (until IS NULL OR until > ?)"


class AccessQueries(Queries):
    def membership_codes(self, now: float) -> list[MembershipCode]:
        query = f"SELECT id, uses, until, note FROM invitations WHERE {_USABLE} ORDER BY id"
        return [MembershipCode(*row) for row in self._db.execute(query, [now])]

    def is_open_membership_code(self, digest: str, now: float) -> bool:
        query = f"SELECT 1 FROM invitations WHERE digest = ? AND {_USABLE}"
        return self._db.execute(query, [digest, now]).fetchone() is not None

    def add_membership_code(self, act: AuditEntry, code: MembershipCode, digest: str) -> int:
        """Returns its number, which goes in front of the act's detail."""
        if len(self.membership_codes(act.at)) >= _MOST_CODES:
            raise Illegal(f"{_MOST_CODES} invitations are open already. Remove one first.")
        row = {"uses": code.uses, "until": code.until, "note": code.note, "digest": digest}
        number = self._db.insert("invitations", row)
        ModerationQueries(self._db).audit(act._replace(detail=f"{number}: {act.detail}"))
        return number

    def remove_membership_code(self, act: AuditEntry, number: int) -> None:
        query = f"DELETE FROM invitations WHERE id = ? AND {_USABLE}"
        if not self._db.execute(query, [number, act.at]).rowcount:
            raise Illegal(f"No invitation {number} is open. `invitations` lists them.")
        ModerationQueries(self._db).audit(act)

    def prune_membership_codes(self, now: float) -> None:
        self._db.execute(f"DELETE FROM invitations WHERE NOT ({_USABLE})", [now])

    def register(
        self, name: str, house: str, password_hash: str, at: float, digest: str | None
    ) -> Account:
        """Makes an account, and spends a use of the membership code that has that digest.

        None is for one who needed no code when they began, which a lockdown may overtake.
        """
        if digest is not None or self.lockdown_since() is not None:
            query = f"UPDATE invitations SET uses = uses - 1 WHERE digest = ? AND {_USABLE}"
            if not self._db.execute(query, [digest, at]).rowcount:
                raise Illegal("That needs an invitation that is still open. Ask for a new one.")
            self.prune_membership_codes(at)
        if (account := AccountQueries(self._db).create(name, house, password_hash, at)) is None:
            raise Illegal(f"{name} has just been taken.")
        return account

    def lockdown_since(self) -> float | None:
        since: float | None = self._db.execute("SELECT lockdown_since FROM server").fetchone()[0]
        return since

    def set_lockdown(self, act: AuditEntry, on: bool) -> None:
        self._db.execute("UPDATE server SET lockdown_since = ?", [act.at if on else None])
        ModerationQueries(self._db).audit(act)

    def site(self) -> str:
        """The web address at which the server last ran, or "" if it had none."""
        return str(self._db.execute("SELECT site FROM server").fetchone()[0])

    def save_site(self, site: str) -> None:
        self._db.execute("UPDATE server SET site = ?", [site])
