"""Every kind of talk, and who hears it."""

from collections.abc import Iterable

from hogwarts_mud.castle.people import People, Person
from hogwarts_mud.castle.sanctions import Sanctions, explained
from hogwarts_mud.castle.table import HUSHED
from hogwarts_mud.castle.tables import Tables
from hogwarts_mud.castle.throttle import PersonThrottle
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.settings.config import Limits
from hogwarts_mud.store.oversight import Said
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import FAINT, Line, Span, Style, line, marked

_CROWD = 25  # in a room fuller than this, comings and goings pass without remark
_CHAT_BURST = 3
_SPEAKER, _PRIVATE, _CHAT = (Style(ink, bold=True) for ink in ("cyan", "magenta", "green"))


def _data(channel: str, speaker: str, words: str) -> dict[str, str]:
    return {"channel": channel, "speaker": speaker, "words": words}


def retold(said: Said) -> Line:
    """A stored line of table talk, as it was heard."""
    if said.words.startswith("* "):
        return line(Span(f"* {said.name} ", _SPEAKER), said.words[2:])
    return line(Span(f"{said.name} says: ", _SPEAKER), said.words)


class Talk:
    def __init__(
        self,
        limits: Limits,
        people: People,
        tables: Tables,
        sanctions: Sanctions,
        store: Store,
        clock: Clock,
    ) -> None:
        self._people, self._tables, self._sanctions, self._clock = people, tables, sanctions, clock
        self._store = store
        self._chat = PersonThrottle(_CHAT_BURST, _CHAT_BURST / limits.chat_per_second, clock)

    def require_unmuted(self, person: Person) -> None:
        if mute := self._sanctions.on(person, "mute"):
            raise Illegal(f"You are muted {explained(mute)}")

    def require_free_to_name(self, person: Person) -> None:
        """A new name, a team's too, is words that others see."""
        self.require_unmuted(person)
        if self.hushed_by(person):
            raise Illegal("You know the answer to a game, so no new name until it ends.")

    def remark(self, person: Person, text: str) -> None:
        """Tells those who stand about in the room what this person did."""
        company = self._people.in_room(person.room)
        if len(company) <= _CROWD and not (person.only_watches or person.kept_out):
            for other in list(company):
                if other is not person and other.table is None and not other.ignores(person):
                    other.send(Text([marked(text, FAINT)]))

    async def say(self, person: Person, words: str, as_action: bool = False) -> None:
        """Players talk to their table, its spectators to the gallery, and others to their room."""
        self.require_unmuted(person)
        table = self._tables.get(person.table)
        if table and table.started and (member := table.member(person)):
            kept = Said(self._clock.timestamp(), member.name, f"* {words}" if as_action else words)
            await self._store.note_talk(table.id, kept, bool(self.hushed_by(person)))
        table = self._tables.get(person.table)
        member = table.member(person) if table else None
        in_gallery = table is not None and table.running and member is None
        hearers = {other.id: other for other in table.everyone()} if table else {}
        if table and in_gallery:
            hearers = {key: other for key, other in hearers.items() if not table.member(other)}
        elif not (table and (table.started or table.door.private)):
            hearers |= {each.id: each for each in self._people.in_room(person.room)}
        name, where = member.name if member else person.name, " (gallery)" * in_gallery
        said = line(Span(f"{name} says{where}: ", _SPEAKER), words)
        where += self._reach(person)
        own = line(Span(f"You say{where}: ", _SPEAKER), words)
        if as_action:
            said = own = line(Span(f"*{where} {name} ", _SPEAKER), words)
        data = _data("emote" if as_action else "say", name, words)
        self._speak(person, hearers.values(), said, data)
        person.send(Text([own], topic="said", data=data))

    def tell_team(self, person: Person, words: str) -> None:
        table = self._tables.get(person.table)
        chair = table.chair_of(person) if table else None
        if table is None or chair is None or chair.team is None:
            raise Illegal("You are in no team. Before a game, `join ID team=NAME` makes one.")
        heard = line(Span(f"{person.name} to your team: ", _PRIVATE), words)
        own, data = (
            line(Span("You, to your team: ", _PRIVATE), words),
            _data("team", person.name, words),
        )
        self._speak(person, table.sitting_in(chair), heard, data)
        person.send(Text([own], topic="said", data=data))

    def tell(self, person: Person, other: Person, words: str) -> None:
        if not self.hushed_by(person) <= other.hushed_by:
            raise Illegal(HUSHED)
        heard, data = (
            line(Span(f"{person.name} tells you: ", _PRIVATE), words),
            _data("tell", person.name, words),
        )
        if self._speak(person, [other], heard, data):
            other.last_teller = person.id
        own = line(Span(f"You tell {other.name}: ", _PRIVATE), words)
        person.send(Text([own], topic="said", data=data))

    def chat(self, person: Person, words: str) -> None:
        """A spectator is not heard by the players whom they are watching."""
        if self._chat.minutes_to_wait(person):
            raise Illegal("That is too much chat at once. Wait a few seconds.")
        self._chat.count(person)
        table = self._tables.get(person.table)
        watched = table if table and table.running and not table.member(person) else None
        hearers = (
            other
            for other in self._people
            if other.preferences.chat
            and not other.only_watches
            and not (watched and self._tables.playing_at(other) is watched)
        )
        said = line(Span(f"[chat] {person.name}{self._reach(person)}: ", _CHAT), words)
        data = _data("chat", person.name, words)
        self._speak(person, hearers, said, data)
        person.send(Text([said], topic="said", data=data))

    def _speak(
        self, speaker: Person, hearers: Iterable[Person], said: Line, data: dict[str, str]
    ) -> bool:
        """All talk goes through here, so that no kind of it can spoil a game, or pester."""
        self.require_unmuted(speaker)
        secrets = self.hushed_by(speaker)
        allowed = [
            each
            for each in hearers
            if each is not speaker
            and secrets <= each.hushed_by
            and not each.ignores(speaker)
            and not each.kept_out
        ]
        message = Text([said], to_a_crowd=len(allowed) > _CROWD, topic="said", data=data)
        for hearer in allowed:
            hearer.send(message)
        return bool(allowed)

    def _reach(self, speaker: Person) -> str:
        return " (to the expelled)" if self.hushed_by(speaker) else ""

    def hushed_by(self, person: Person) -> set[int]:
        tables = (self._tables.get(table_id) for table_id in person.hushed_by)
        return {table.id for table in tables if table and table.running}
