"""Talk to a room, a table, a team or the whole castle, and whom each reaches."""

from collections.abc import Sequence

from hogwarts_mud.app.speech import PRIVATE, SPEAKER, Speech, Utterance
from hogwarts_mud.castle.phrases import Gesture
from hogwarts_mud.moderation.recent_talk import RecentTalk
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.match import words
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Span, Style
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

ACTION_MARK = "* "  # before a stored emote
_CHAT_BURST = 3
_CHAT = Style("green", bold=True)


class Talk:
    def __init__(self, tables: Tables, speech: Speech, recent_talk: RecentTalk) -> None:
        self._tables, self._speech, self._recent = tables, speech, recent_talk
        self._visits, self._store, self._clock = tables.visits, tables.store, tables.clock
        seconds = _CHAT_BURST / tables.settings.limits.chat_per_second
        self.chat_rate = VisitThrottle(_CHAT_BURST, seconds, self._clock)

    async def say(self, visit: Visit, typed: str, as_action: bool = False, to: str = "") -> None:
        """`to` is the name of someone who is there. All the others hear it too."""
        said = self._speech.utter(visit, "emote" if as_action else "say", typed)
        await self._say(visit, said, to and f" to {to}")

    async def gesture(self, visit: Visit, gesture: Gesture, target: str) -> None:
        """The target is the name of someone who is there, or empty. Safe talk lets it through."""
        seen = gesture.seen_words(target)
        said = self._speech.utter(visit, "emote", gesture.seen_words(""))._replace(
            words=seen,
            safe_words=seen,
            own_words=gesture.own_words(target),
            to_target=(target, gesture.seen_words("you")) if target else None,
        )
        self._speech.count(visit, "gesture")
        await self._say(visit, said)

    def audience(self, visit: Visit) -> list[Visit]:
        """Players talk to their table, its spectators to the gallery, and others to their room."""
        table = self._tables.of(visit)
        hearers = {other.id: other for other in table.everyone()} if table else {}
        if table and table.running and not table.occupant(visit):
            return [other for other in hearers.values() if not table.occupant(other)]
        if not (table and (table.started or table.access.private)):
            hearers |= {each.id: each for each in self._visits.in_room(visit.room)}
        return list(hearers.values())

    async def _say(self, visit: Visit, said: Utterance, to: str = "") -> None:
        as_action = said.channel == "emote"
        stored = ACTION_MARK + said.words if as_action else said.words
        is_recorded = await self._record(visit, stored, bool(self._speech.live_secrets(visit)))
        table = self._tables.of(visit)
        occupant = table.occupant(visit) if table else None
        in_gallery = table is not None and table.running and occupant is None
        name, where = occupant.name if occupant else visit.name, " (gallery)" if in_gallery else ""
        shown = labelled(name, visit.program)
        heading = Span(f"{shown} says{to}{where}: ", SPEAKER)
        where += self._reach(visit)
        own = Span(f"You say{to}{where}: ", SPEAKER)
        if as_action:
            gap = "" if said.words.startswith("'s ") else " "
            heading = Span(f"*{where} {shown}{gap}", SPEAKER)
            own = Span(f"*{where} You ", SPEAKER) if said.own_words else heading
        said = said._replace(speaker=name)
        heard = self._speech.deliver(visit, said, self.audience(visit), heading, own, is_recorded)
        self._note_answered(visit, said, heard)

    async def tell_team(self, visit: Visit, typed: str) -> None:
        table = self._tables.of(visit)
        if table is None or (seat := table.seat(visit)) is None or seat.team is None:
            raise Illegal("You are in no team. Before a game, `join ID team=NAME` makes one.")
        said = self._speech.utter(visit, "team", typed)
        is_recorded = await self._record(visit, f"(to the team) {said.words}", hidden=True)
        heading = Span(f"{visit.shown_name} to your team: ", PRIVATE)
        own = Span("You, to your team: ", PRIVATE)
        self._speech.deliver(visit, said, table.sitting_in(seat), heading, own, is_recorded)

    def chat(self, visit: Visit, typed: str) -> None:
        """Talks to the whole castle. A spectator is not heard by the players whom they watch."""
        said = self._speech.utter(visit, "chat", typed)
        if self.chat_rate.minutes_to_wait(visit):
            raise Illegal("That is too much chat at once. Wait a few seconds.")
        self.chat_rate.count(visit)
        table = self._tables.of(visit)
        watched = table if table and table.running and not table.occupant(visit) else None
        hearers = (
            other
            for other in self._visits
            if other.preferences.chat
            and not other.only_watches
            and not (watched and other.table == watched.id and watched.occupant(other))
        )
        heading = Span(f"[chat] {visit.shown_name}{self._reach(visit)}: ", _CHAT)
        self._speech.deliver(visit, said, hearers, heading, heading)

    async def _record(self, visit: Visit, stored: str, hidden: bool) -> bool:
        """Stores a player's line with their game. Returns whether they are one, and still there."""
        table = self._tables.of(visit)
        if not (table and table.started and (occupant := table.occupant(visit))):
            return False
        kept = TalkLine(self._clock.timestamp(), occupant.name, stored)
        await self._store.note_talk(table.id, kept, hidden)
        return table.occupant(visit) is not None

    def _note_answered(self, visit: Visit, said: Utterance, hearers: Sequence[Visit]) -> None:
        """A line answers one who has spoken, if it names them or nobody else is there."""
        named = set(words(said.words))
        for other in hearers:
            is_meant = len(hearers) == 1 or fold(other.name) in named
            if is_meant and self._recent.has_heard(visit, other):
                visit.note_talk_with(other)

    def _reach(self, speaker: Visit) -> str:
        return " (to those who know the answer)" if self._speech.live_secrets(speaker) else ""
