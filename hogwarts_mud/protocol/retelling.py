"""Turning what a viewer has witnessed into messages."""

from collections.abc import Collection, Iterator
from itertools import starmap
from typing import NamedTuple

from hogwarts_mud.engine.events import Event
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import Typist
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol.messages import Happened


class HiddenTypists(NamedTuple):
    """Whose typed words are hidden from a reader: the muted, and those whom the reader ignores."""

    ignored: Collection[int] = ()  # players, as a Typist counts them
    own: int | None = None

    def includes(self, typist: Typist | None) -> bool:
        if typist is None or typist.player == self.own:
            return False
        return typist.muted or typist.player in self.ignored


def retell(
    game: AnyGame, witness: Witness, voice: Voice, after: int, hidden: HiddenTypists | None
) -> Iterator[Happened]:
    """The events that the witness has now, each put into words only when it is wanted.

    With no `hidden`, as for an operator, no words are hidden.
    """

    def told(seq: int, event: Event) -> Happened:
        if hidden and hidden.includes(witness.typists.get(seq)):
            event = event.without_typed_words()
        return Happened(seq, event, game.text.narrate(event, voice))

    return starmap(told, enumerate(witness.events[after:], after + 1))
