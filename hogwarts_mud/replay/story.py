"""A stored game retold in words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from hogwarts_mud.engine.events import ALL, Viewer
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol.messages import Happened, noted
from hogwarts_mud.protocol.retelling import HiddenTypists
from hogwarts_mud.replay.acts import tally, unusual_acts
from hogwarts_mud.replay.player import talk_before, tell_record
from hogwarts_mud.store.games import GameTimeline, StoredGame
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.style import FAINT, Line, Span, line


def _by_record(
    stored: StoredGame, viewer: Viewer, hidden: HiddenTypists | None
) -> Iterator[Iterator[Happened]]:
    witness, voice = Witness(stored.game, stored.opening.seats, viewer), stored.voice(viewer)
    for index in range(len(stored.records)):
        yield tell_record(stored, index, witness, voice, hidden)


def happenings(
    stored: StoredGame, viewer: Viewer, hidden: HiddenTypists | None
) -> Iterator[Happened]:
    return chain.from_iterable(_by_record(stored, viewer, hidden))


def event_objects(stored: StoredGame, viewer: Viewer) -> Iterator[dict[str, Any]]:
    """Only ALL is told who acted, so that the others' are just the objects that they were sent."""
    for each in happenings(stored, viewer, None):
        yield (each if viewer == ALL else replace(each, acted=())).as_json()


def story(events: Iterable[Happened]) -> Iterator[Line]:
    """The events in words, run together into paragraphs."""
    paragraph: Line = ()
    for happened in events:
        words = noted(happened.acted, happened.in_full)
        if paragraph and happened.narration.flow != "follows":
            yield paragraph
            paragraph = ()
        paragraph = line(paragraph, " ", words) if paragraph else words
    if paragraph:
        yield paragraph


def annotated_story(stored: StoredGame, viewer: Viewer, timeline: GameTimeline) -> Iterator[Line]:
    """The story for an operator: record by record, with times and table talk, and then a tally."""
    for step, events in enumerate(_by_record(stored, viewer, None)):
        yield from talk_before(timeline, step)
        when = Span(f"{date_and_time(timeline.times[step])} ", FAINT)
        # Each act is given at its own time, even if nothing came of it until later.
        first, *rest = [*story(replace(each, acted=()) for each in events)] or [()]
        first = noted(unusual_acts(stored, stored.records[step], viewer), first)
        yield from (line(when, paragraph) for paragraph in (first, *rest) if paragraph)
    yield from talk_before(timeline, len(stored.records))
    yield from tally(stored, viewer)
