"""Sending those at a table what they have not yet been told, be it one event or a whole game."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import PUBLIC, Seat, TurnBegan
from hogwarts_mud.engine.features import Teaches
from hogwarts_mud.engine.text import Offer, Option
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.engine.witness import Witness
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.protocol.retelling import HiddenTypists, retell
from hogwarts_mud.protocol.snapshots import snapshot
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.tables.scoring import TOO_FEW_ACCOUNTS
from hogwarts_mud.tables.side_state import Shown
from hogwarts_mud.tables.side_wait import side_countdown, side_question_for
from hogwarts_mud.tables.state import Phase, TableState
from hogwarts_mud.tables.table import Attendee, Table
from hogwarts_mud.tables.wording import choices_on_offer, describe_status, rating_news
from hogwarts_mud.text.style import Style, line, marked
from hogwarts_mud.visits.visit import Visit

KNOWS_THE_ANSWER = "You know the answer, so until the end only those who know it can hear you."
_ADVICE = Style("magenta")
_OPTION_TO_TYPE = re.compile(r" [^.`]*`[^`]*=[^`]*`[^.]*\.")  # a sentence; a page has forms
_CHANGED = m.Changed()
_TOLD_AT_ONCE = 40  # events; more are a backlog


def _with_side_question(offer: Offer, side: Offer) -> Offer:
    """One offer for both. Its options have no numbers, since a number may be a side answer."""
    if offer.on_enter:  # there is nothing to decide, and Enter passes both
        return side._replace(options=[Option(each.command, "") for each in offer.options])
    return offer._replace(
        question=f"{side.question} {offer.question}",
        options=[Option(each.command, f"`{each.command}`") for each in offer.options],
        hint=f"a side answer, {offer.hint}",
        free_text=side.free_text,
        on_enter=side.on_enter,
    )


class Updates:
    def __init__(self, table: Table, clock: Clock) -> None:
        self._table, self._clock = table, clock
        self._send, self._notify = table.visits.send, table.visits.notify

    def introduce(self, visit: Visit, again: bool = False) -> None:
        table, is_guest = self._table, visit.account is None
        code, rated = table.resume_code(visit), table.state.rated
        self._send(visit, m.AtTable(table.id, table.game.key, code, is_guest, rated, again))
        if not again and not table.is_host(visit):  # who may be about to play at once
            self.offer_choices(visit)

    def offer_choices(self, visit: Visit) -> None:
        """Before the start, lists the game's main options. A screen has them in its panel."""
        rows = choices_on_offer(self._table, self._table.state)
        if rows and not self._table.started and not visit.preferences.has_a_panel:
            self._send(visit, m.Text([*map(marked, rows)]))

    def ask_again(self, visit: Visit, offer: Offer | None = None) -> None:
        """Puts the open decision afresh, or with an offer in place of the game's first."""
        attendee = self._table.attendees[visit.id]
        if offer and (asked := attendee.asked):
            seconds = self._seconds_until(self._table.deadlines.get(asked.in_window))
            attendee.asked = replace(asked, offer=offer, seconds=seconds)
            self._send(visit, attendee.asked)
        else:
            attendee.asked = attendee.side.shown = None
        self.update(visit)

    def settle_side(self, visit: Visit, side_id: int) -> None:
        """Notes that they have answered or skipped a side question."""
        if attendee := self._table.attendees.get(visit.id):
            if attendee.side.shown:
                attendee.asked = None  # a decision that was put with it is put again, alone
            attendee.side.settle(side_id)

    def tell_state_again(self, visit: Visit) -> None:
        self._table.attendees[visit.id].state_told = None
        self.ask_again(visit)

    def tell_again(self, visit: Visit) -> None:
        """Tells the game from its beginning, for an output that starts empty."""
        attendee = self._table.attendees[visit.id]
        attendee.events_told, attendee.told_the_end = 0, False
        self.introduce(visit)
        self.tell_state_again(visit)

    def tell_of_terms(self, before: TableState) -> None:
        """Says so, if the table's last change altered its game, its rating or its options."""
        table, now = self._table, self._table.state
        is_new_game = before.game != now.game
        for visit in table.everyone() if is_new_game or before.rated != now.rated else ():
            self.introduce(visit, again=True)
        has_rivals = {before.why_unrated, now.why_unrated} != {TOO_FEW_ACCOUNTS}
        if (
            has_rivals
            and not (before.started or now.daily)
            and rating_news(now) != rating_news(before)
        ):
            table.announce(line(rating_news(now)))
        if not now.started and (
            is_new_game or choices_on_offer(table, before) != choices_on_offer(table, now)
        ):
            for visit in table.everyone():
                self.offer_choices(visit)

    def update_players(self) -> None:
        for visit in self._table.players():
            self.update(visit)

    def update_those_who_cannot_wait(self) -> None:
        """The host, whoever has just come, and any whose seat has gone to or from a stand-in."""
        table = self._table
        for visit in table.players():
            attendee = table.attendees[visit.id]
            is_new = table.match is not None and not attendee.events_told
            if table.is_host(visit) or is_new or bool(table.pending(visit)) != bool(attendee.asked):
                self.update(visit)

    def update_seats(self, numbers: Iterable[Seat]) -> None:
        for number in sorted(numbers):
            for visit in self._table.sitting_in(self._table.seats.at(number)):
                self.update(visit)

    def update_spectators(self) -> None:
        """Sends spectators the news. Most share one telling, which waits behind the players."""
        table, match = self._table, self._table.match
        news: dict[tuple[int, bool], m.Backlog] = {}  # by how much they know, and safe talk
        state: m.State | None = None
        for attendee in [each for each in table.attendees.values() if not each.occupant_id]:
            visit, told = attendee.visit, attendee.events_told
            if visit.ignoring or not (match and table.running and told):
                self.update(visit)
                continue
            witness = match.witnesses[PUBLIC]
            if (key := (told, visit.safe_talk)) not in news:
                voice = Voice(PUBLIC, table.names, programs=table.programs)
                events = retell(table.game, witness, voice, told, self._hidden(visit))
                news[key] = m.Backlog([*events, _CHANGED], asked_for=False)
            attendee.events_told = len(witness.events)
            self._send(visit, news[key])
            if visit.preferences.state:
                state = state or self._snapshot(visit, witness, table.voice(visit))
                self._tell_state(attendee, state)

    def update(self, visit: Visit) -> None:
        table, attendee = self._table, self._table.attendees[visit.id]
        if table.match and not table.stopped:
            voice, pending = table.voice(visit), table.pending(visit)
            witness = table.match.witnesses[voice.viewer]
            if attendee.asked and (pending is None or pending.id != attendee.asked.id):
                self._close_decision(attendee, attendee.asked)
            self._tell_events(attendee, witness, voice)
            self._update_side(attendee, witness, voice, is_alone=pending is None)
            is_to_be_asked = pending is not None and attendee.asked is None
            if visit.preferences.state:
                self._tell_state(attendee, self._snapshot(visit, witness, voice), is_to_be_asked)
            if pending and is_to_be_asked:
                self._put_decision(attendee, witness, voice, pending)
        if table.ended and not attendee.told_the_end:
            self._tell_the_end(attendee)
        self._send(visit, _CHANGED)

    def _update_side(
        self, attendee: Attendee, witness: Witness, voice: Voice, is_alone: bool
    ) -> None:
        """Closes or puts the side question. Unless it `is_alone`, it is put with the decision."""
        table, prompt, now = self._table, attendee.side, self._clock.now()
        pending, shown = side_question_for(table, attendee.visit), prompt.shown
        if pending == (shown.pending if shown else None):
            return
        attendee.asked = None
        if not attendee.visit.preferences.side or table.phase == Phase.PAUSED:
            prompt.shown = None  # the question has not closed
        elif shown and (pending is None or pending.id != shown.pending.id):
            prompt.close(now)
        if pending:
            offer = table.game.text.offer(witness.view, pending.ask, voice)
            prompt.shown = Shown(pending, offer, prompt.shown.since if prompt.shown else now)
            if is_alone:
                self._give_tip(attendee, witness, pending.ask)
                seconds = self._seconds_until(side_countdown(table))
                self._send(attendee.visit, m.SideAsked(offer, seconds))

    def _close_decision(self, attendee: Attendee, asked: m.Asked) -> None:
        self._send(attendee.visit, m.Closed(asked.id))
        seat = self._table.seat(attendee.visit)
        if asked.in_window or (seat and seat.team):
            attendee.overtaken_at = self._clock.now()
        attendee.asked = None

    def _tell_events(self, attendee: Attendee, witness: Witness, voice: Voice) -> None:
        table, visit, told = self._table, attendee.visit, attendee.events_told
        number = table.seat_number(visit)
        if not told:
            words = "" if table.state.is_lesson else table.game.text.brief(witness.view)
            if visit.preferences.in_a_browser:
                words = _OPTION_TO_TYPE.sub("", words)
            briefing = marked(words, _ADVICE)
            self._send(
                visit, m.Lineup(list(table.names.values()), number, briefing, table.programs)
            )
            told = self._tell_head_start(visit, witness) if number else 0
        news = retell(table.game, witness, voice, told, self._hidden(visit))
        for message in [m.Backlog(news)] if len(witness.events) - told > _TOLD_AT_ONCE else news:
            self._send(visit, message)
        attendee.events_told = len(witness.events)
        if number and witness.view.knows_secret(number) and table.id not in visit.knows_secrets_of:
            visit.learn_secret_of(table.id)
            table.visits.changed.emit(visit)
            self._notify(visit, KNOWS_THE_ANSWER)

    def _tell_head_start(self, visit: Visit, witness: Witness) -> int:
        """Sums up the setting up of a tutorial. Returns how many events that stands for."""
        game, is_lesson = self._table.game, self._table.state.is_lesson
        words = game.head_start if is_lesson and isinstance(game, Teaches) else ""
        if not words or visit.preferences.is_a_program:
            return 0
        self._notify(visit, words)
        return next((n for n, each in enumerate(witness.events) if isinstance(each, TurnBegan)), 0)

    def _snapshot(self, visit: Visit, witness: Witness, voice: Voice) -> m.State:
        table = self._table
        if pending := table.pending(visit):
            status = "Your turn" if witness.view.turn == voice.viewer else "Over to you"
            return snapshot(table.game, witness, voice, table.id, status, pending.id)
        return snapshot(table.game, witness, voice, table.id, describe_status(table, visit))

    def _tell_state(self, attendee: Attendee, state: m.State, even_if_same: bool = False) -> None:
        """Sends the state if it has changed. A repeat would hint at a change that is secret."""
        game = self._table.game
        if attendee.state_told is None:
            self._send(attendee.visit, m.Components(game.key, game.components()))
        if even_if_same or state != attendee.state_told:
            attendee.state_told = state
            self._send(attendee.visit, state)

    def _hidden(self, reader: Visit) -> HiddenTypists:
        table = self._table
        ignored = [
            number
            for number, each in enumerate(table.seats.occupants() if reader.ignoring else ())
            if reader.ignores_name(each.name, each.account_id)
            or ((holder := table.holder(each)) and reader.ignores(holder))
        ]
        own = table.occupant(reader)
        return HiddenTypists(ignored, table.player_number(own) if own else None, reader.safe_talk)

    def _put_decision(
        self, attendee: Attendee, witness: Witness, voice: Voice, pending: Pending
    ) -> None:
        table, ask = self._table, pending.ask
        self._give_tip(attendee, witness, ask)
        if self._hidden(attendee.visit).includes(next(reversed(witness.typists.values()), None)):
            ask = ask.without_typed_words()
        offer = table.game.text.offer(witness.view, ask, voice)
        if attendee.side.shown:
            offer = _with_side_question(offer, attendee.side.shown.offer)
        seconds = self._seconds_until(table.deadlines.get(pending.in_window))
        wants_legal = attendee.visit.preferences.state
        legal = table.game.text.legal(witness.view, ask, voice) if wants_legal else None
        attendee.asked = m.Asked(pending.id, ask.kind, offer, seconds, pending.in_window, legal)
        self._send(attendee.visit, attendee.asked)

    def _give_tip(self, attendee: Attendee, witness: Witness, ask: Ask) -> None:
        table = self._table
        if table.state.is_lesson and isinstance(table.game, Teaches):
            tips = table.game.tips(witness.view, ask)
            if tip := next((tip for tip in tips if tip not in attendee.tips), None):
                attendee.tips.add(tip)
                words = (attendee.visit.preferences.in_a_browser and tip.in_a_browser) or tip.words
                self._send(attendee.visit, m.Tip(marked(words, _ADVICE)))

    def _seconds_until(self, deadline: float | None) -> int | None:
        if deadline is None:
            return None
        return max(0, math.ceil(round(deadline - self._clock.now(), 3)))

    def _tell_the_end(self, attendee: Attendee) -> None:
        table, ending = self._table, self._table.match and self._table.match.ending
        attendee.told_the_end, attendee.asked = True, None
        winner = table.seats.at(ending.seat) if ending and ending.seat else None
        if winner and winner.stand_in:
            self._notify(attendee.visit, f"That win was a stand-in's, playing for {winner.name}.")
        winners = [table.names[each] for each in ending.winners] if ending else []
        self._send(attendee.visit, m.GameOver(table.id, winner.name if winner else None, winners))
