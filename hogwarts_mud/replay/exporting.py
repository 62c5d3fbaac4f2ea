"""Writing a game that has ended as one signed file."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hogwarts_mud.engine.record import Record
from hogwarts_mud.replay.file_format import KIND, VERSION, is_marked, laid_out
from hogwarts_mud.replay.importing import imported
from hogwarts_mud.replay.signing import signed
from hogwarts_mud.replay.verify import AGREES, game_of, verify
from hogwarts_mud.settings.files import SetupError, read_start
from hogwarts_mud.store.games import RawGame
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.text.dates import exact_time
from hogwarts_mud.text.programs import label_data
from hogwarts_mud.text.refusals import Illegal


def exported(raw: RawGame, talk: Sequence[TalkLine], key: Ed25519PrivateKey) -> tuple[bytes, str]:
    """The file and its signer's fingerprint. The server signs only a game that it has verified."""
    if raw.status == "running":
        raise Illegal(f"Game {raw.id} is still running, and the file would give its secrets away.")
    if (finding := verify(raw)).status != AGREES:
        raise Illegal(f"{finding.text} So it is not exported.")
    content = laid_out(signed(_document(raw, talk), key))
    return content, imported(content, Path(f"Game {raw.id} cannot be exported")).signer


def _document(raw: RawGame, talk: Sequence[TalkLine]) -> dict[str, Any]:
    """Every field is named here, so that nothing new about people gets in by itself."""
    records = [
        {"seq": seq, "at": exact_time(at), **body} for seq, (at, body) in raw.records.items()
    ]
    if terms := records[0].get("terms"):
        game = game_of(raw)
        setting_up = Record.restored(1, records[1], game.events).events
        records[0]["terms"] = game.exported_terms(terms, setting_up)
    return {
        "kind": KIND,
        "version": VERSION,
        "id": raw.id,
        "game": raw.game,
        "pace": raw.pace,
        "rated": bool(raw.rated),
        "status": raw.status,
        "winner": raw.winner,
        "players": [
            {"seat": each.seat, "name": each.name, "team": each.team, "bot": each.bot}
            | label_data(each.program)
            for each in raw.players
        ],
        "talk": [
            {"at": exact_time(each.at), "name": each.name, "words": each.words} for each in talk
        ],
        "records": records,
        "questions": list(raw.questions),
        "components": json.loads(raw.components),
    }


def write_export(path: Path, content: bytes) -> None:
    """The file is whole or absent. It replaces only an earlier export, or an empty file."""
    draft = path.parent / f".{os.getpid()}.export.part"
    try:
        if path.exists():
            start = read_start(path, 1000) if path.is_file() else None
            if start is None or (start and not is_marked(start)):
                raise SetupError(path, "is not an earlier export, so it is not overwritten")
        with draft.open("xb") as file:
            try:
                draft.chmod(0o600)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(path, f"cannot be written ({error.strerror})") from error
