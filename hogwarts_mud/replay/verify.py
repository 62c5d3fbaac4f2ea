"""Playing a game's seed and actions again, to see that its records are what they gave."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from hogwarts_mud.engine.arbiter import Arbiter, Pending
from hogwarts_mud.engine.chance import seed_hash
from hogwarts_mud.engine.events import GameEnded, Seat
from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Actor, Opening, Record
from hogwarts_mud.games.registry import GAMES
from hogwarts_mud.store.errors import GameNotInstalled
from hogwarts_mud.store.games import RawGame, seating
from hogwarts_mud.store.seals import FIRST_SEALED_FORMAT, canonical, seal
from hogwarts_mud.store.tables import Player

AGREES, DIFFERS, OTHER_RULES = 0, 1, 3
_TYPED = ("person", "auto", "side")


class Finding(NamedTuple):
    status: int
    text: str


class _Changed(Exception):
    """What is wrong with a record."""


def other_rules(raw: RawGame) -> Finding | None:
    """Why this installation cannot play the game, if it cannot."""
    if (kind := GAMES.get(raw.game)) is None:
        return Finding(OTHER_RULES, str(GameNotInstalled(raw.id, raw.game)))
    rules = raw.opening.get("rules")
    if isinstance(rules, int) and rules != kind.rules_version:
        versions = f"version {rules}, and this release has {kind.rules_version}"
        return Finding(OTHER_RULES, f"Game {raw.id} was played under other rules: {versions}.")
    return None


def game_of(raw: RawGame) -> AnyGame:
    """The game, with the board, cards and questions that it was played with."""
    game = GAMES[raw.game](json.loads(raw.components))
    if isinstance(game, AsksQuestions) and "questions" in raw.opening:
        return game.with_pack(str(game.pack_name), raw.questions)
    return game


def verify(raw: RawGame) -> Finding:
    """Checks a game. The finding names no secret, as the game may still be running."""
    if finding := other_rules(raw):
        return finding
    seq, ending = 0, None
    try:
        arbiter = _opened(raw)
        for seq in range(1, max(len(raw.records), 2)):
            if ending:
                raise _Changed("it comes after the end")
            ending = _play_again(arbiter, raw, seq)
    except _Changed as cause:
        return changed(raw.id, seq, str(cause))
    except Exception as error:  # a changed record can break anything that reads it
        return changed(raw.id, seq, f"it cannot be played ({type(error).__name__})")
    if raw.status == "finished" and ending is None:
        return changed(raw.id, seq + 1, "it is missing")
    status = ending and ("abandoned" if ending.reason == "abandoned" else "finished")
    if raw.winner != (ending and ending.seat) or status not in (None, raw.status):
        return Finding(DIFFERS, f"Game {raw.id}: its result was changed from that of record {seq}.")
    told = f"Game {raw.id}: all {seq} records agree with the seed and the rules. {_sealed(raw)}"
    if ending is None:
        state = "is still running" if raw.status == "running" else "is marked as abandoned"
        told += f" It {state} and has no ending record, so later records may have been removed."
    return Finding(AGREES, told)


def changed(game_id: int, seq: int, cause: str) -> Finding:
    return Finding(DIFFERS, f"Game {game_id}: record {seq} was changed: {cause}.")


def _sealed(raw: RawGame) -> str:
    first = next((seq for seq, record in raw.records.items() if "seal" in record.body), None)
    if first is None:
        return "It is from before seals, so its times and who acted are only partly checked."
    return (
        f"Its times and who acted agree with the seals{f', from record {first}' if first else ''}."
    )


def _opened(raw: RawGame) -> Arbiter:
    first = _body(raw, 0)
    if hashlib.sha256(raw.components.encode()).hexdigest() != first["components"]:
        raise _Changed("its board, cards or questions do not match their hash")
    game, opening = game_of(raw), Opening.restored(first)
    dealt = game.question_ids if isinstance(game, AsksQuestions) else []
    if first.get("questions", dealt) != dealt or first["rules"] != game.rules_version:
        raise _Changed("its questions or its rules are not those that it names")
    seats, sitting = [each.seat for each in raw.players], seating(raw.players)
    last = opening.seats + sum(bool(each.body.get("admits")) for each in raw.records.values())
    began = first.get("seating", sitting)
    late = seats[len(began) :] if game.admits_latecomers else []
    early = seats[: len(seats) - len(late)]
    in_order = early == sorted(early) and set(seats) == set(range(1, last + 1))
    joins_a_bot = any(each.bot and each.seat in late for each in raw.players)
    if not in_order or joins_a_bot or began + [[seat, None] for seat in late] != sitting:
        raise _Changed("the people and bots are not in the seats that they began in")
    with suppress(LookupError, TypeError):  # then it is record 1 that has changed
        if raw.records[1].body["events"][0]["seed_hash"] != seed_hash(opening.seed):
            raise _Changed("the seed does not match the hash in record 1")
    if not _is_sealed_rightly(raw, 0):
        raise _Changed("its terms or its time do not match its seal")
    if "pace" in first:  # an older game has neither that nor `rated`
        if (first["pace"], first["rated"]) != (raw.pace, raw.rated):
            raise _Changed("the game's pace, or whether it is rated, is not as it began")
        if raw.began_at not in (None, raw.records[0].at):
            raise _Changed("its time is not that at which the game is listed")
    return Arbiter(game.rules, opening)


def _body(raw: RawGame, seq: int) -> Mapping[str, Any]:
    if seq not in raw.records:
        raise _Changed("it is missing")
    return raw.records[seq].body


def _play_again(arbiter: Arbiter, raw: RawGame, seq: int) -> GameEnded | None:
    body = {key: value for key, value in _body(raw, seq).items() if key != "seal"}
    record = Record.restored(seq, body, GAMES[raw.game].events)
    _check_actors(record, raw.players, arbiter.pending)
    again = replace(arbiter.rerun(record), typist=record.typist)
    if canonical(body) != canonical(given := again.stored()):
        raise _Changed(_difference(body, given))
    if not _is_sealed_rightly(raw, seq):
        raise _Changed("who acted, what they did or when does not match its seal")
    return again.ending


def _check_actors(
    record: Record, players: Sequence[Player], pending: Mapping[Seat, Pending]
) -> None:
    """Refuses what no table records. This holds for games from before seals too."""
    typist, answers = record.typist, record.answers
    if typist and not (
        typist.player in range(len(players))
        and [(seat, by in _TYPED) for seat, _, by in answers]
        == [(players[typist.player].seat, True)]
    ):
        raise _Changed("the person that it names cannot have typed it")
    for seat, action, by in answers:
        if by not in get_args(Actor) or (by == "timer") != record.expired:
            raise _Changed("it does not say truly who acted")
        if by not in ("bot", "timer") and any(each.bot for each in players if each.seat == seat):
            raise _Changed(f"seat {seat:d} is a bot's, and this is a person's move")
        if by == "routine" and action[:2] != pending[seat].ask.default()[:2]:
            raise _Changed("it says that the default was played, and this is another move")


def _is_sealed_rightly(raw: RawGame, seq: int) -> bool:
    """Once a game has had a seal, every record must have one."""
    at, body = raw.records[seq]
    before = raw.records[seq - 1].body.get("seal", "") if seq else ""
    if before or "seal" in body or raw.opening["format"] >= FIRST_SEALED_FORMAT:
        return bool(body.get("seal") == seal(before, seq, at, body))
    return True


def _difference(stored: Mapping[str, Any], again: Mapping[str, Any]) -> str:
    for number, (old, new) in enumerate(zip(stored["events"], again["events"], strict=False), 1):
        if canonical(old) != canonical(new):
            return f"its event {number} is not the {new['kind']} that the rules give"
    return "it differs from what the rules give"
