"""Choosing whose view of a stored game to take, and auditing a look at a running game's secrets."""

from hogwarts_mud.engine.events import ALL, PUBLIC, Viewer
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.store.moderation import AuditEntry
from hogwarts_mud.text.clean import fold, quoted
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import listed


def viewer_named(stored: StoredGame, name: str | None) -> Viewer:
    """The viewer with that name. With none: all once the game has ended, and until then public."""
    if name is None:
        return PUBLIC if stored.running else ALL
    viewers: dict[str, Viewer] = {own: seat for seat, own in stored.names.items()}
    viewers |= {player.name: player.seat for player in stored.players}
    viewers |= {PUBLIC: PUBLIC, ALL: ALL}
    for known, viewer in viewers.items():
        if fold(known) == fold(name):
            return viewer
    choices = listed(viewers, "or")
    raise NotUnderstood(f"Game {stored.id} has no player {quoted(name)}. Choose from {choices}.")


def audit_entry(
    stored: StoredGame, viewer: Viewer, operator: str, seated: bool, at: float
) -> AuditEntry:
    """The audit log's entry for a look at a running game, be it allowed or refused."""
    whose = stored.names[viewer] if isinstance(viewer, int) else ALL
    act = "secrets refused" if seated else "secrets"
    return AuditEntry(at, operator, act, f"game {stored.id}, as {whose}")


def refuse_if_seated(stored: StoredGame, seated: bool) -> None:
    if seated:
        raise Illegal(
            f"You have a seat in game {stored.id}, so its secrets stay hidden until it ends."
        )
