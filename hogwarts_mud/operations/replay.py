"""A stored game retold in words, and who may see its secrets."""

from collections.abc import Iterable, Iterator
from itertools import chain

from hogwarts_mud.castle.match import retell
from hogwarts_mud.castle.viewing import talk_before
from hogwarts_mud.engine.events import ALL, PUBLIC, Viewer
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol.messages import Happened
from hogwarts_mud.store.games import Annals, StoredGame
from hogwarts_mud.store.oversight import Act
from hogwarts_mud.text.clean import fold, quoted
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import FAINT, Line, Span, line, listed


def viewer_named(stored: StoredGame, name: str | None) -> Viewer:
    """With no name: every secret once the game has ended, and until then the public view."""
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


def look_at_secrets(
    stored: StoredGame, viewer: Viewer, operator: str, seated: bool, at: float
) -> Act:
    """The audit log's entry for a look at a running game, be it allowed or refused."""
    whose = stored.names[viewer] if isinstance(viewer, int) else ALL
    return Act(
        at, operator, "secrets refused" if seated else "secrets", f"game {stored.id}, as {whose}"
    )


def refuse_if_seated(stored: StoredGame, seated: bool) -> None:
    if seated:
        raise Illegal(
            f"You have a seat in game {stored.id}, so its secrets stay hidden until it ends."
        )


def _by_record(stored: StoredGame, viewer: Viewer) -> Iterator[Iterator[Happened]]:
    witness, voice = Witness(stored.game, stored.opening.seats, viewer), Voice(viewer, stored.names)
    for record in stored.records:
        told = len(witness.events)
        witness.observe(record.events)
        yield retell(stored.game, witness, voice, told)


def replay(stored: StoredGame, viewer: Viewer) -> Iterator[Happened]:
    return chain.from_iterable(_by_record(stored, viewer))


def story(happenings: Iterable[Happened]) -> Iterator[Line]:
    """The events in words, run together into paragraphs."""
    paragraph: Line = ()
    for happened in happenings:
        if paragraph and happened.narration.flow != "follows":
            yield paragraph
            paragraph = ()
        paragraph = line(paragraph, " ", happened.in_full) if paragraph else happened.in_full
    if paragraph:
        yield paragraph


def annotated_story(stored: StoredGame, viewer: Viewer, annals: Annals) -> Iterator[Line]:
    """Record by record, with times and table talk."""
    for step, happenings in enumerate(_by_record(stored, viewer)):
        yield from talk_before(annals, step)
        when = Span(f"{date_and_time(annals.times[step])} ", FAINT)
        yield from (line(when, paragraph) for paragraph in story(happenings))
    yield from talk_before(annals, len(stored.records))
