"""Opening an exported game. Anyone can sign a file, so nothing in it is used unchecked."""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn

from hogwarts_mud.engine.record import Opening, Record
from hogwarts_mud.replay.file_format import MOST_BYTES, GameFile, parsed, timestamp
from hogwarts_mud.replay.signing import signer_of
from hogwarts_mud.replay.verify import (
    AGREES,
    DIFFERS,
    Finding,
    changed,
    game_of,
    other_rules,
    verify,
)
from hogwarts_mud.settings.files import SetupError, read_start
from hogwarts_mud.store.games import GameTimeline, RawGame, RawRecord, StoredGame
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.store.tables import Player

MOST_SECONDS = 90  # of the processor


class Imported(NamedTuple):
    stored: StoredGame
    timeline: GameTimeline
    finding: str  # what was checked
    signer: str  # a host key's fingerprint


class Unverified(Exception):
    """A file that has the shape of an exported game, and does not stand up."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class _OutOfTime(BaseException):
    """It passes the handlers that take any Exception for a changed record."""


def read_game(path: Path) -> Imported:
    if path.exists() and not path.is_file():  # a pipe might never end
        raise SetupError(path, "it is not a file")
    return imported(read_start(path, MOST_BYTES + 1), path)


def imported(content: bytes, path: Path) -> Imported:
    """The game in a file's content. Raises SetupError or Unverified."""
    with _time_limit(path):
        document, file = parsed(content, path)
        raw, signer = _raw(file), signer_of(document)
        finding = other_rules(raw) or _out_of_order(file) or _unfit(raw) or verify(raw)
    if signer is None:
        where = f" {finding.text}" if finding.status == DIFFERS else ""
        cause = f"The file was changed after it was exported: its signature does not match.{where}"
        raise Unverified(Finding(DIFFERS, cause))
    if finding.status != AGREES:
        raise Unverified(finding)
    game, (_, *rest) = game_of(raw), raw.records.items()
    records = [Record.restored(seq, each.body, game.events) for seq, each in rest]
    stored = StoredGame(
        *(raw.id, game, raw.pace, Opening.restored(raw.opening), raw.players, records),
        rated=raw.rated,
        status=raw.status,
    )
    talk = [TalkLine(timestamp(each.at), each.name, each.words) for each in file.talk]
    return Imported(stored, GameTimeline([each.at for _, each in rest], talk), finding.text, signer)


def _raw(file: GameFile) -> RawGame:
    players = [
        Player(each.seat, each.name, each.bot, team=each.team, program=each.program)
        for each in file.players
    ]
    records = {
        each.seq: RawRecord(timestamp(each.at), each.model_extra or {}) for each in file.records
    }
    components = json.dumps(file.components, separators=(",", ":"))
    facts = file.id, file.game, file.pace, file.rated, file.status, file.winner
    return RawGame(*facts, players, records, components, file.questions)


def _out_of_order(file: GameFile) -> Finding | None:
    for place, each in enumerate(file.records):
        if each.seq != place:
            return changed(file.id, place, "it is missing or out of its place")
    return None


def _unfit(raw: RawGame) -> Finding | None:
    """Refuses materials and terms that no server would have begun a game with."""
    try:
        game, opening = game_of(raw), Opening.restored(raw.opening)
        if opening.seats not in game.seats or opening.rounds < 1:
            raise SetupError("its seats or rounds are out of range")
        game.check_imported(opening)
    except Exception as error:
        cause = error if isinstance(error, SetupError) else type(error).__name__
        unfit = f"its board, cards, questions or terms cannot be played with ({cause})"
        return changed(raw.id, 0, unfit)
    return None


@contextmanager
def _time_limit(path: Path) -> Iterator[None]:
    """Stops whatever cost the other limits have not foreseen, as in an installed game's rules."""

    def stop(*_: object) -> NoReturn:
        raise _OutOfTime

    if not hasattr(signal, "setitimer"):  # Windows
        yield
        return
    usual = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    except _OutOfTime:
        raise SetupError(path, f"it takes more than {MOST_SECONDS} seconds to check") from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)
