"""Playing a stored game's seed and actions again, to see that its records are what they gave."""

import hashlib
import json
from dataclasses import replace
from typing import Any, NamedTuple

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.store.errors import GameNotInstalled
from hogwarts_mud.store.sqlite.journal import Journal

AGREES, DIFFERS, OTHER_RULES = 0, 1, 3


class Finding(NamedTuple):
    status: int
    text: str


def verify(journal: Journal, game_id: int) -> Finding | None:
    """Checks a game, if there is one. The finding names no secret, as it may still be running."""
    with journal.db.atomic():  # one snapshot, should the game be going on
        row = next(journal.db.query("SELECT * FROM games WHERE id = ?", [game_id]), None)
        bodies = dict(journal.games.bodies(game_id))
    if row is None:
        return None
    if (kind := GAMES.get(row["game"])) is None:
        return Finding(OTHER_RULES, str(GameNotInstalled(game_id, row["game"])))
    seq, last = 0, None
    try:
        first = json.loads(bodies[0])
        if first["rules"] != kind.rules_version:
            versions = f"version {first['rules']:d}, and this release has {kind.rules_version}"
            return Finding(OTHER_RULES, f"Game {game_id} was played under other rules: {versions}.")
        components = journal.db.table("components").get(first["components"])["body"]
        if hashlib.sha256(components.encode()).hexdigest() != first["components"]:
            return _changed(game_id, 0, "its board, cards or questions do not match their hash")
        game = journal.games.game_in(row["game"], first)
        dealt = game.question_ids if isinstance(game, AsksQuestions) else []
        if first.get("questions", dealt) != dealt:
            return _changed(game_id, 0, "its questions do not match their hashes")
        arbiter = Arbiter(game.rules, Opening.restored(first))
        for seq in range(1, max(max(bodies), 1) + 1):
            if seq not in bodies:
                return _changed(game_id, seq, "it is missing")
            body = json.loads(bodies[seq])
            record = Record.restored(seq, body, game.events)
            last = replace(arbiter.rerun(record), typist=record.typist)
            if cause := _difference(body, json.loads(json.dumps(last.stored()))):
                seed_differs = seq == 1 and body["events"][0] != last.stored()["events"][0]
                if seed_differs:
                    return _changed(game_id, 0, "the seed does not match the hash in record 1")
                return _changed(game_id, seq, cause)
    except Exception as error:  # a changed record can break anything that reads it
        return _changed(game_id, seq, f"it cannot be played ({type(error).__name__})")
    ending = last.ending if last else None
    if row["status"] == "finished" and ending is None:
        return _changed(game_id, seq + 1, "it is missing")
    if row["winner"] != (ending and ending.seat) or (ending and row["status"] == "running"):
        return Finding(
            DIFFERS, f"Game {game_id}: its result was changed from that of record {seq}."
        )
    return Finding(AGREES, f"Game {game_id}: all {seq} records agree with the seed and the rules.")


def _changed(game_id: int, seq: int, cause: str) -> Finding:
    return Finding(DIFFERS, f"Game {game_id}: record {seq} was changed: {cause}.")


def _difference(stored: dict[str, Any], again: dict[str, Any]) -> str | None:
    if stored == again:
        return None
    for number, (old, new) in enumerate(zip(stored["events"], again["events"], strict=False), 1):
        if old != new:
            return f"its event {number} is not the {new['kind']} that the rules give"
    return "it differs from what the rules give"
