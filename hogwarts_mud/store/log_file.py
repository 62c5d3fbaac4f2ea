"""Taking an erased account out of the server's log."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from hogwarts_mud.store.account_changes import Erasure

LOG_NAME = "server.log"


def erase_from_log(folder: Path, erasure: Erasure) -> None:
    """Overwrites lines where they stand, so that the server can go on adding to the file."""
    for name in (LOG_NAME, f"{LOG_NAME}.1"):
        with suppress(FileNotFoundError), (folder / name).open("r+b") as file:
            for row in iter(file.readline, b""):
                if shorter := _without(erasure, row):
                    file.seek(-len(row), 1)
                    file.write(shorter.ljust(len(row) - 1) + b"\n")


def _without(erasure: Erasure, row: bytes) -> bytes | None:
    """The line without the fields that tell of the account, if it has any."""
    if b'"address"' not in row and b'"detail"' not in row:
        return None
    try:
        entry = json.loads(row)
    except ValueError:  # cut short by a full disk
        return None
    time = entry.get("time")
    at = datetime.fromisoformat(time).timestamp() if time else erasure.account.created_at
    account, detail = entry.get("account"), entry.get("detail", "")
    # Earlier releases wrote its name, and not its id.
    is_named = isinstance(account, str) and erasure.own.was_called(account, at)
    is_theirs = is_named or account == erasure.account.id
    goes = {
        "account": is_named,
        "address": is_theirs or entry.get("address") in erasure.origins,
        "detail": erasure.scrubbed_detail(at, entry.get("act", ""), detail) != detail,
    }
    kept = {key: value for key, value in entry.items() if not goes.get(key)}
    return json.dumps(kept).encode() if kept != entry else None
