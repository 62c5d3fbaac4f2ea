"""Finding the erasures and renamings that a node has not been told of.

Nothing says what an erased account was called. So what the node has is checked against the
database, and whatever that no longer bears out is dropped.
"""

import asyncio
import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hogwarts_mud.store.account_changes import AccountChange, Erasure, Renaming
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.store.footprint import Footprint
from hogwarts_mud.store.log_file import LOG_NAME
from hogwarts_mud.store.store import Store


@dataclass(frozen=True)
class _Traces(Erasure):
    """What is to go from the log, whosever it was."""

    details: Collection[tuple[str, str]] = ()  # each with its act

    def scrubbed_detail(self, at: float, act: str, detail: str) -> str:
        return "" if (act, detail) in self.details else detail


async def catch_up(
    store: Store, remembered: Collection[tuple[int, str]], now: float
) -> list[AccountChange]:
    """Clears the log, and returns the changes to the accounts `remembered` by id and name."""
    # The log comes first, so that all that it tells of has been stored.
    addresses, details = await asyncio.to_thread(_logged, store.database.folder)
    if not (addresses or details or remembered):
        return []
    accounts, acts = await asyncio.gather(store.listed_accounts(now), store.audit_log())
    names, audited = {each.id: each.name for each in accounts}, {(e.act, e.detail) for e in acts}
    origins = [address for address, account_id in addresses if account_id not in names]
    if origins or details - audited:
        await store.erase_from_log(_Traces(_only(0), True, origins, details=details - audited))
    return [
        Renaming(_only(each), names[each])
        if each in names
        else Erasure(_only(each), by_operator=("accounts delete", f"account {each}") in audited)
        for each in {each for each, name in remembered if names.get(each) != name}
    ]


def _only(account_id: int) -> Footprint:
    return Footprint(Account(account_id, "", "", "", {}, 0, "", False), names=())


def _logged(folder: Path) -> tuple[set[tuple[str, int]], set[tuple[str, str]]]:
    """Accounts' addresses, each with the id; and operators' acts, each with its detail."""
    addresses, details = set(), set()
    for name in (LOG_NAME, f"{LOG_NAME}.1"):
        with suppress(FileNotFoundError), (folder / name).open("rb") as file:
            for row in (each for each in file if b'"address"' in each or b'"detail"' in each):
                with suppress(ValueError):  # cut short by a full disk
                    entry = json.loads(row)
                    if "address" in entry and isinstance(entry.get("account"), int):
                        addresses.add((entry["address"], entry["account"]))
                    if "detail" in entry:
                        details.add((entry.get("act", ""), entry["detail"]))
    return addresses, details
