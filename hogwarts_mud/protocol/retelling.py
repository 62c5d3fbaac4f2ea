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
    """Whose typed words are hidden from a reader.

    They are the muted, those whom the reader ignores, and under safe talk everyone else.
    """

    ignored: Collection[int] = ()  # players, as a Typist counts them
    own: int | None = None
    everyone: bool = False
    unknown: bool = False  # for an old game, whose records do not tell people from bots

    def includes(self, typist: Typist | None) -> bool:
        if typist is None:
            return self.unknown
        is_hidden = self.everyone or typist.words_hidden or typist.player in self.ignored
        return is_hidden and typist.player != self.own


def retell(
    game: AnyGame, witness: Witness, voice: Voice, after: int, hidden: HiddenTypists | None
) -> Iterator[Happened]:
    """The events that the witness has now, each put into words only when it is wanted.

    With no `hidden`, as for an operator, no words are hidden.
    """

    def told(seq: int, event: Event) -> Happened:
        if hidden and seq in witness.typists and hidden.includes(witness.typists[seq]):
            event = event.without_typed_words()
        return Happened(seq, event, game.text.narrate(event, voice))

    return starmap(told, enumerate(witness.events[after:], after + 1))
