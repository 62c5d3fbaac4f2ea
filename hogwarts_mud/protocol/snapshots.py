"""What a viewer knows of a game now, as a message."""

from typing import Any

from hogwarts_mud.engine.events import GameEnded
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol.messages import State


def snapshot(
    game: AnyGame,
    witness: Witness,
    voice: Voice,
    table_id: int,
    status: str,
    decision: int | None = None,
    replay: dict[str, Any] | None = None,
) -> State:
    """A viewer's whole state, built now, since the view moves on while a message waits."""
    view, last = witness.view, witness.events[-1]
    common = {
        "game": game.key,
        "seq": len(witness.events),
        "table": table_id,
        "names": list(voice.names.values()),
        "programs": sorted(voice.programs),
        "seat": voice.viewer if isinstance(voice.viewer, int) else None,
        "round": view.round,
        "turn": view.turn,
        "over": isinstance(last, GameEnded),
        "winner": last.seat if isinstance(last, GameEnded) else None,
        "status": status,
        "decision": decision,
        "replay": replay,
    }
    return State(common | game.state(view, voice))
