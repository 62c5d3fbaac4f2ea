"""Every kind of talk, and who hears it."""

from collections.abc import Iterable

from hogwarts_mud.castle.castle import CROWD
from hogwarts_mud.moderation.sanctions import Sanctions
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.moderation import TalkLine
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.tables.updates import KNOWS_THE_ANSWER
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Line, Span, Style, line
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

_CHAT_BURST = 3
_SPEAKER, _PRIVATE, _CHAT = (Style(ink, bold=True) for ink in ("cyan", "magenta", "green"))


def _data(channel: str, speaker: str, words: str) -> dict[str, str]:
    return {"channel": channel, "speaker": speaker, "words": words}


def retold(said: TalkLine) -> Line:
    """A stored line of table talk, as it was heard."""
    if said.words.startswith("* "):
        return line(Span(f"* {said.name} ", _SPEAKER), said.words[2:])
    return line(Span(f"{said.name} says: ", _SPEAKER), said.words)


class Talk:
    def __init__(self, tables: Tables, sanctions: Sanctions) -> None:
        self._tables, self._sanctions = tables, sanctions
        self._visits, self._store, self._clock = tables.visits, tables.store, tables.clock
        seconds = _CHAT_BURST / tables.settings.limits.chat_per_second
        self._chat = VisitThrottle(_CHAT_BURST, seconds, self._clock)

    def require_free_to_name(self, visit: Visit) -> None:
        """Refuses a new name, a team's too, to one who may not talk, since others would see it."""
        self._sanctions.require_unmuted(visit)
        if self._live_secrets(visit):
            raise Illegal("You know the answer to a game, so no new name until it ends.")

    async def say(self, visit: Visit, words: str, as_action: bool = False) -> None:
        """Players talk to their table, its spectators to the gallery, and others to their room."""
        self._sanctions.require_unmuted(visit)
        table = self._tables.of(visit)
        if table and table.started and (occupant := table.occupant(visit)):
            kept = TalkLine(
                self._clock.timestamp(), occupant.name, f"* {words}" if as_action else words
            )
            await self._store.note_talk(table.id, kept, bool(self._live_secrets(visit)))
        table = self._tables.of(visit)
        occupant = table.occupant(visit) if table else None
        in_gallery = table is not None and table.running and occupant is None
        hearers = {other.id: other for other in table.everyone()} if table else {}
        if table and in_gallery:
            hearers = {key: other for key, other in hearers.items() if not table.occupant(other)}
        elif not (table and (table.started or table.access.private)):
            hearers |= {each.id: each for each in self._visits.in_room(visit.room)}
        name, where = occupant.name if occupant else visit.name, " (gallery)" if in_gallery else ""
        said = line(Span(f"{name} says{where}: ", _SPEAKER), words)
        where += self._reach(visit)
        own = line(Span(f"You say{where}: ", _SPEAKER), words)
        if as_action:
            said = own = line(Span(f"*{where} {name} ", _SPEAKER), words)
        data = _data("emote" if as_action else "say", name, words)
        self._speak(visit, hearers.values(), said, data)
        self._visits.send(visit, Text([own], topic="said", data=data))

    def tell_team(self, visit: Visit, words: str) -> None:
        table = self._tables.of(visit)
        seat = table.seat(visit) if table else None
        if table is None or seat is None or seat.team is None:
            raise Illegal("You are in no team. Before a game, `join ID team=NAME` makes one.")
        heard = line(Span(f"{visit.name} to your team: ", _PRIVATE), words)
        own, data = (
            line(Span("You, to your team: ", _PRIVATE), words),
            _data("team", visit.name, words),
        )
        self._speak(visit, table.sitting_in(seat), heard, data)
        self._visits.send(visit, Text([own], topic="said", data=data))

    def tell(self, visit: Visit, other: Visit, words: str) -> None:
        if not self._live_secrets(visit) <= other.knows_secrets_of:
            raise Illegal(KNOWS_THE_ANSWER)
        heard, data = (
            line(Span(f"{visit.name} tells you: ", _PRIVATE), words),
            _data("tell", visit.name, words),
        )
        if self._speak(visit, [other], heard, data):
            other.note_tell_from(visit.id)
        own = line(Span(f"You tell {other.name}: ", _PRIVATE), words)
        self._visits.send(visit, Text([own], topic="said", data=data))

    def chat(self, visit: Visit, words: str) -> None:
        """Talks to the whole castle. A spectator is not heard by the players whom they watch."""
        if self._chat.minutes_to_wait(visit):
            raise Illegal("That is too much chat at once. Wait a few seconds.")
        self._chat.count(visit)
        table = self._tables.of(visit)
        watched = table if table and table.running and not table.occupant(visit) else None
        hearers = (
            other
            for other in self._visits
            if other.preferences.chat
            and not other.only_watches
            and not (watched and self._tables.playing_at(other) is watched)
        )
        said = line(Span(f"[chat] {visit.name}{self._reach(visit)}: ", _CHAT), words)
        data = _data("chat", visit.name, words)
        self._speak(visit, hearers, said, data)
        self._visits.send(visit, Text([said], topic="said", data=data))

    def _speak(
        self, speaker: Visit, hearers: Iterable[Visit], said: Line, data: dict[str, str]
    ) -> bool:
        """Sends talk of any kind to those who may hear it. Returns whether anyone did."""
        self._sanctions.require_unmuted(speaker)
        secrets = self._live_secrets(speaker)
        allowed = [
            each
            for each in hearers
            if each is not speaker
            and secrets <= each.knows_secrets_of
            and not each.ignores(speaker)
            and not each.must_log_in
        ]
        message = Text([said], to_a_crowd=len(allowed) > CROWD, topic="said", data=data)
        for hearer in allowed:
            self._visits.send(hearer, message)
        return bool(allowed)

    def _reach(self, speaker: Visit) -> str:
        return " (to those who know the answer)" if self._live_secrets(speaker) else ""

    def _live_secrets(self, visit: Visit) -> set[int]:
        """The running games whose secret the visit knows."""
        tables = (self._tables.get(table_id) for table_id in visit.knows_secrets_of)
        return {table.id for table in tables if table and table.running}
