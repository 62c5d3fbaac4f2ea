"""Taking an erased player's own words out of a game's records, which must still verify."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from hogwarts_mud.engine.events import HIDDEN_WORDS
from hogwarts_mud.questions.judge.verdict import RIGHT
from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.seals import seal


class TypedAnswers(Queries):
    def hide(self, game_id: int, player_row: int, names_them: Callable[[str], bool]) -> None:
        """Hides the player's wrong answers, and others' that name them. The verdicts stay.

        The words are in an action, and again in the event that reads them out, which may come in a
        later record, or never, if their question did not close. Both change, or neither.
        """
        query = "SELECT id FROM players WHERE game_id = ? ORDER BY id"
        place = [row for (row,) in self._db.execute(query, [game_id])].index(player_row)
        query = "SELECT seq, body FROM records WHERE game_id = ? AND seq > 0 AND body LIKE ?"
        rows = self._db.execute(f"{query} ORDER BY seq", [game_id, '%"verdict"%'])
        bodies = {seq: json.loads(body) for seq, body in rows}
        unread: dict[int, tuple[int, list[str]]] = {}  # by seat: a record, and its action
        changed = set()
        for seq, body in bodies.items():
            is_theirs = body.get("typist", [None])[0] == place
            for answer in filter(_is_typed_and_wrong, body["answers"]):
                if is_theirs or names_them(answer["action"][1]):
                    unread[answer["seat"]] = seq, answer["action"]
            for event in (each for each in body["events"] if "typed" in each):
                given_in, action = unread.pop(event["seat"], (0, []))
                if action[1:] == [event["typed"]]:
                    action[1] = event["typed"] = HIDDEN_WORDS
                    changed |= {given_in, seq}
        for given_in, action in unread.values():
            action[1] = HIDDEN_WORDS
            changed.add(given_in)
        if changed:
            self._replace(game_id, {seq: bodies[seq] for seq in changed})

    def _replace(self, game_id: int, bodies: Mapping[int, dict[str, Any]]) -> None:
        """Stores them, and renews the seals from there on. One that was broken stays broken."""
        query = "SELECT seq, at, body FROM records WHERE game_id = ? AND seq >= ? ORDER BY seq"
        (*_, first), *rows = self._db.execute(query, [game_id, min(bodies) - 1]).fetchall()
        old_seal = new_seal = json.loads(first).get("seal", "")
        for seq, at, stored in rows:
            old = json.loads(stored)
            new = bodies.get(seq, old)
            if old.get("seal") == seal(old_seal, seq, at, old):
                new = new | {"seal": seal(new_seal, seq, at, new)}
            old_seal, new_seal = old.get("seal", ""), new.get("seal", "")
            query = "UPDATE records SET body = ? WHERE game_id = ? AND seq = ?"
            self._db.execute(query, [json.dumps(new, separators=(",", ":")), game_id, seq])


def _is_typed_and_wrong(answer: dict[str, Any]) -> bool:
    return len(answer["action"]) == 2 and answer.get("verdict", RIGHT) != RIGHT
