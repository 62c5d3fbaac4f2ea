"""The queries that find what is an account's own."""

import json

from hogwarts_mud.store.account_changes import Erasure
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.footprint import Footprint
from hogwarts_mud.store.moderation import QuotedLine
from hogwarts_mud.store.queries.accounts import AccountQueries
from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.text.clean import fold


class FootprintQueries(Queries):
    def footprint(self, account: Account) -> Footprint:
        """As an operator's act reaches it."""
        db, names = self._db, AccountQueries(self._db).names(account.id)
        query = "SELECT guest_name FROM accounts WHERE id = ?"
        (guest_name,) = db.execute(query, [account.id]).fetchone() or ("",)
        held = {fold(each.name) for each in names}

        def was_theirs(name: str, at: float) -> bool:
            return fold(name) == fold(guest_name) and at <= account.created_at

        seats, reports, live, namesakes = {}, set(), set(), 0
        for game_id, name, guest_of, at, is_live in db.execute(
            "SELECT game_id, name, guest_of, began_at, status = 'running' AND got_up = 0 "
            "FROM players JOIN games g ON g.id = game_id WHERE account_id IS NULL AND bot IS NULL "
            "ORDER BY players.id"
        ):
            if guest_of != account.id and fold(name) not in held:
                continue
            if is_live:
                live.add((game_id, name))
            is_free = guest_of is None and not is_live
            if guest_of == account.id or (is_free and was_theirs(name, at)):
                seats[game_id] = name
            else:
                namesakes += 1
        for number, name, game_id, at, lines in db.execute(
            "SELECT id, name, game_id, at, lines FROM complaints WHERE account_id IS NULL "
            "UNION ALL "
            "SELECT id, reporter, game_id, at, lines FROM complaints WHERE reporter_id IS NULL"
        ):
            quoted = (QuotedLine(*each) for each in json.loads(lines))
            is_theirs = was_theirs(name, at) or any(was_theirs(x.name, x.at) for x in quoted)
            if is_theirs and (game_id, name) not in live:
                reports.add(number)
            else:
                namesakes += fold(name) in held
        return Footprint(account, names, guest_name, seats, sorted(reports), namesakes)

    def erasure(self, account: Account, by_operator: bool) -> Erasure:
        accounts = AccountQueries(self._db)
        if not by_operator:
            return Erasure(Footprint(account, accounts.names(account.id)), by_operator)
        own = self.footprint(account)
        origins = [key.fingerprint for key in accounts.keys(account.id)]
        query = "SELECT count(*) FROM accounts WHERE last_address = ?"
        (sharing,) = self._db.execute(query, [account.last_address]).fetchone()
        origins += [account.last_address] if account.last_address and sharing == 1 else []
        holders = ((each.name, accounts.named(each.name)) for each in own.names)
        names = [name for name, holder in holders if not holder or holder.id == account.id]
        return Erasure(own, by_operator, origins, [*names, *origins])
