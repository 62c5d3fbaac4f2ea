"""A stored game retold in words."""

from collections.abc import Iterable, Iterator
from itertools import chain

from hogwarts_mud.engine.events import Viewer
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol.messages import Happened
from hogwarts_mud.protocol.retelling import HiddenTypists, retell
from hogwarts_mud.replay.player import talk_before
from hogwarts_mud.store.games import GameTimeline, StoredGame
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.style import FAINT, Line, Span, line


def _by_record(
    stored: StoredGame, viewer: Viewer, hidden: HiddenTypists | None
) -> Iterator[Iterator[Happened]]:
    witness, voice = Witness(stored.game, stored.opening.seats, viewer), Voice(viewer, stored.names)
    for record in stored.records:
        told = len(witness.events)
        witness.observe_record(record)
        yield retell(stored.game, witness, voice, told, hidden)


def happenings(
    stored: StoredGame, viewer: Viewer, hidden: HiddenTypists | None
) -> Iterator[Happened]:
    return chain.from_iterable(_by_record(stored, viewer, hidden))


def story(events: Iterable[Happened]) -> Iterator[Line]:
    """The events in words, run together into paragraphs."""
    paragraph: Line = ()
    for happened in events:
        if paragraph and happened.narration.flow != "follows":
            yield paragraph
            paragraph = ()
        paragraph = line(paragraph, " ", happened.in_full) if paragraph else happened.in_full
    if paragraph:
        yield paragraph


def annotated_story(stored: StoredGame, viewer: Viewer, timeline: GameTimeline) -> Iterator[Line]:
    """The story for an operator: record by record, with times and table talk."""
    for step, events in enumerate(_by_record(stored, viewer, None)):
        yield from talk_before(timeline, step)
        when = Span(f"{date_and_time(timeline.times[step])} ", FAINT)
        yield from (line(when, paragraph) for paragraph in story(events))
    yield from talk_before(timeline, len(stored.records))
