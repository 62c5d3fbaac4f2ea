"""What someone may say, and who may hear it. Every kind of players' talk passes through here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from hogwarts_mud.castle.castle import CROWD
from hogwarts_mud.castle.phrases import Phrasebook, bare
from hogwarts_mud.moderation.recent_talk import RecentTalk, Said
from hogwarts_mud.moderation.sanctions import Sanctions
from hogwarts_mud.moderation.staff_mark import refuse_staff_mark
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.moderation import STAFF_MARK
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.programs import label_data
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Span, Style, counted, line
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

SPEAKER, PRIVATE = Style("cyan", bold=True), Style("magenta", bold=True)
STAFF = Span(STAFF_MARK, Style("yellow", bold=True, reverse=True))
_TELLS_TO_STAFF_A_MINUTE, _MUTED_REPLIES = 10, 3
_RATES = {"gesture": (20, 60), "afk": (5, 60), "owl": (10, 3600)}  # so many, in so many seconds


class Utterance(NamedTuple):
    channel: str
    speaker: str
    words: str
    safe_words: str | None  # the set phrase that they amount to, if any
    own_words: str | None = None  # what the speaker reads, if that differs
    to_target: tuple[str, str] | None = None  # whom a gesture is aimed at, and what they read

    def words_for(self, hearer: Visit) -> str | None:
        return self.safe_words if hearer.safe_talk else self.words


@dataclass
class Spoken:
    """A line, and as a letter all that its hearers' node needs to judge it again."""

    speaker: Visit
    said: Utterance
    heading: Span
    is_recorded: bool
    kept: Said
    to_a_crowd: bool


def _data(said: Utterance, speaker: Visit) -> dict[str, Any]:
    data = {"channel": said.channel, "speaker": said.speaker, "words": said.words}
    return {**data, **label_data(speaker.program)}


def said_text(heading: Iterable[Span], data: dict[str, Any], to_a_crowd: bool = False) -> Text:
    return Text([line(*heading, data["words"])], to_a_crowd=to_a_crowd, topic="said", data=data)


class Speech:
    def __init__(
        self,
        tables: Tables,
        sanctions: Sanctions,
        recent_talk: RecentTalk,
        phrasebook: Callable[[], Phrasebook],
    ) -> None:
        self._tables, self._visits, self._sanctions = tables, tables.visits, sanctions
        self._recent, self._phrasebook = recent_talk, phrasebook
        self.to_staff = VisitThrottle(_TELLS_TO_STAFF_A_MINUTE, 60, tables.clock)
        self.rates = {sort: VisitThrottle(*rate, tables.clock) for sort, rate in _RATES.items()}
        self._visits.post.handle(Spoken, self._hear_from_afar)

    def count(self, visit: Visit, sort: str) -> None:
        """Counts a gesture, an away note or an owl, and refuses one too many."""
        if wait := self.rates[sort].minutes_to_wait(visit):
            raise Illegal(f"That is enough of those for now. Wait {counted(wait, 'minute')}.")
        self.rates[sort].count(visit)

    def utter(self, visit: Visit, channel: str, typed: str, name: str = "") -> Utterance:
        """What the visit would say by typing that. Refuses what it may not say."""
        self._sanctions.require_unmuted(visit)
        refuse_staff_mark(typed)
        phrases = self._phrasebook().of_kind(channel == "emote")
        if not visit.safe_talk:
            return Utterance(channel, name or visit.name, typed, phrases.worded(typed))
        if phrase := phrases.chosen(typed):
            return Utterance(channel, name or visit.name, phrase, phrase)
        nearest = phrases.nearest(typed)
        guess = f' Did you mean "{bare(nearest)}"?' if nearest else ""
        sort = "gestures" if channel == "emote" else "phrases"
        raise Illegal(f"Here you talk in set {sort}, which `phrases` lists.{guess}", "safe_talk")

    def deliver(
        self,
        speaker: Visit,
        said: Utterance,
        hearers: Iterable[Visit],
        heading: Span,
        own_heading: Span,
        is_recorded: bool = False,
    ) -> list[Visit]:
        """Sends it to the speaker, and to those who may hear it, whom it returns."""
        if not is_recorded:
            self.require_no_rated_game(speaker)
        secrets = self.live_secrets(speaker)
        allowed = [
            each
            for each in hearers
            if each is not speaker
            and secrets <= each.knows_secrets_of
            and self._may_hear(each, speaker, said, is_recorded)
        ]
        kept = self._recent.note(speaker, allowed, said.channel, said.words)
        spoken = Spoken(speaker.card(), said, heading, is_recorded, kept, len(allowed) > CROWD)
        self._visits.changed.emit(speaker)  # so that whoever replies at once finds them waiting
        self._tell(spoken, self._visits.post.forward(spoken, allowed))
        own = line(own_heading, said.own_words or said.words)
        self._visits.send(speaker, Text([own], topic="said", data=_data(said, speaker)))
        return allowed

    def _may_hear(self, hearer: Visit, speaker: Visit, said: Utterance, is_recorded: bool) -> bool:
        is_wanted = bool(said.words_for(hearer)) and not hearer.ignores(speaker)
        return is_wanted and (is_recorded or not self.rated_game_of(hearer))

    def _hear_from_afar(self, spoken: Spoken, hearers: list[Visit]) -> None:
        """The speaker's node judged by mirrors, which may have been a moment behind."""
        speaker, said = spoken.speaker, spoken.said
        hearers = [v for v in hearers if self._may_hear(v, speaker, said, spoken.is_recorded)]
        self._recent.keep(spoken.kept, speaker, hearers, spoken.to_a_crowd)
        self._tell(spoken, hearers)

    def _tell(self, spoken: Spoken, hearers: list[Visit]) -> None:
        said, heading, data = spoken.said, spoken.heading, _data(spoken.said, spoken.speaker)
        in_full = said_text([heading], data, spoken.to_a_crowd)
        safe = said_text([heading], data | {"words": said.safe_words or ""}, spoken.to_a_crowd)
        for hearer in hearers:
            text = safe if hearer.safe_talk else in_full
            if said.to_target and hearer.name == said.to_target[0]:
                text = said_text([heading], data | {"words": said.to_target[1]})
            self._visits.send(hearer, text)
            if said.channel == "tell":
                hearer.note_tell_from(spoken.speaker)

    def count_tell_to_staff(self, visit: Visit, operator: str) -> None:
        """Refuses one too many. The muted can only answer, a few times to each message."""
        if self.to_staff.minutes_to_wait(visit):
            raise Illegal("That is enough messages to the staff for now. Wait a minute.")
        if operator not in visit.staff_heard:
            self._sanctions.require_unmuted(visit)
        elif self._sanctions.on(visit, "mute"):
            if visit.staff_heard[operator] >= _MUTED_REPLIES:
                raise Illegal(
                    f"While you are muted you have {_MUTED_REPLIES} replies to each message from "
                    f"the staff. Wait until {operator} writes again."
                )
            visit.note_muted_reply(operator)
        self.to_staff.count(visit)

    def hides_answers_of(self, visit: Visit) -> bool:
        """Whether the answers that they type are for the judge and the operators alone."""
        return visit.safe_talk or self._sanctions.on(visit, "mute") is not None

    def note_answer(self, visit: Visit, table: Table, typed: str) -> None:
        """Keeps a typed answer that others are shown, in case one of them reports it."""
        if not self.hides_answers_of(visit):
            others = [each for each in table.everyone() if each is not visit]
            self._recent.note(visit, others, "answer", typed)

    def rated_game_of(self, visit: Visit) -> ListedTable | None:
        """A running, rated game that they have a seat in, even if they are away from it."""
        if not (visit.sat_at or visit.account):
            return None
        kept = (table for table, _ in self._tables.seats_of(visit.account_id))
        tables = (*map(self._tables.find, visit.sat_at), *kept)
        return next((each for each in tables if each and each.running and each.state.rated), None)

    def require_no_rated_game(self, visit: Visit) -> None:
        if table := self.rated_game_of(visit):
            way_out = f" Everyone has left it, so you can end it: `resume {table.id}`, `resign`."
            is_given_up = all(each.gave_up for each in table.seats.people())
            raise Illegal(
                f"You have a seat in game {table.id}, which is rated. Until it ends you can talk "
                "only at a game's table, where it is recorded, or to the staff."
                + (way_out if is_given_up else ""),
                "rated_game",
            )

    def live_secrets(self, visit: Visit) -> set[int]:
        """The running games whose secret the visit knows."""
        tables = (self._tables.find(table_id) for table_id in visit.knows_secrets_of)
        return {table.id for table in tables if table and table.running}
