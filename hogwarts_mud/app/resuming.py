"""A visit as plain data that its link keeps, and carrying it on in another process."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from hogwarts_mud.accounts.accounts import signed_in
from hogwarts_mud.app.app import App
from hogwarts_mud.app.arrivals import turn_away
from hogwarts_mud.app.door import keep_waiting
from hogwarts_mud.app.lockdown import put_out
from hogwarts_mud.app.redisplay import show_again
from hogwarts_mud.app.renaming_and_erasing import apply_on_return
from hogwarts_mud.castle.castle import Explored
from hogwarts_mud.castle.quizzing import Put
from hogwarts_mud.moderation.recent_talk import CarriedTalk
from hogwarts_mud.moderation.sanctions import OnAGuest
from hogwarts_mud.replay.player import Bookmark
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.tables.places import (
    Place,
    Prompts,
    Told,
    has_missed_nothing,
    place_of,
    prompts_of,
    take_place,
)
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Refusal
from hogwarts_mud.visits.directory import Receiver
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
HICCUP = "The server hiccuped. If the last thing that you typed was not done, type it again."


@dataclass
class Standing:
    """Who and where a visit is. It seldom changes, and so is kept whenever it does."""

    visit: Visit
    explored: Explored
    sanctions: list[OnAGuest]
    place: Place | None

    @staticmethod
    def of(app: App, visit: Visit) -> "Standing":
        table = app.tables.of(visit)
        place = place_of(table, visit, app.clock) if table else None
        return Standing(visit, app.castle.explored_by(visit), app.sanctions.saved_for(visit), place)


@dataclass
class Questions:
    """What a visit has been asked. It is kept only at a planned handover."""

    at_the_table: Prompts | None
    by_a_professor: Put | None
    talk: CarriedTalk | None = None  # for another node, which has not heard it

    @staticmethod
    def of(app: App, visit: Visit) -> "Questions":
        table = app.tables.of(visit)
        prompts = prompts_of(table, visit) if table else None
        talk = app.recent_talk.carried_by(visit) if app.bus.has_peers else None
        return Questions(prompts, app.castle.quizzing.waiting_for(visit), talk)


class Return:
    """One visit's return, in three steps. It has no `questions` if the last process died."""

    def __init__(
        self,
        app: App,
        standing: Standing,
        told: Told,
        replay: Bookmark | None,
        questions: Questions | None,
    ) -> None:
        self._app, self._standing, self._visit = app, standing, standing.visit
        self._told, self._replay, self._questions = told, replay, questions
        self._prompts = questions.at_the_table if questions else None
        self._is_refused = self._has_waited = False
        self._owes_an_apology = questions is None

    def take_name(self, receiver: Receiver) -> Visit:
        """Puts the visit in the directory at once, before anyone else can have its name."""
        app, visit = self._app, self._visit
        room = visit.room if visit.room in app.castle.plan.rooms else app.castle.plan.start
        app.visits.put_back(visit, room, receiver, is_first=not app.handover.is_over)
        app.castle.restore(visit, self._standing.explored)
        if self._questions and self._questions.by_a_professor:
            app.castle.quizzing.restore(visit, self._questions.by_a_professor)
        app.sanctions.restore(visit, self._standing.sanctions)
        app.recent_talk.note_return(visit)
        if talk := self._questions.talk if self._questions else None:
            app.recent_talk.take(visit, talk)
        apply_on_return(app, visit, talk)
        app.ignoring.follow_again(visit)
        app.visitors.note_return(visit)
        return visit

    async def take_place(self) -> bool:
        """Applies what operators have done meanwhile, and goes back to any table or replay.

        Returns False if it is to be tried again: the database is away, or the table is leaving.
        """
        app, visit, place = self._app, self._visit, self._standing.place
        table = app.tables.get(place.table) if place else None
        try:
            self._is_refused = not await self._is_still_welcome()
            if self._is_refused or app.visits.own(visit.id) is not visit:  # it may have moved on
                return True
            if table and app.store.owners and not app.tables.is_staying(table):
                return False
            if self._owes_an_apology:
                self._owes_an_apology = False
                app.visits.notify(visit, HICCUP)
            if place and place.table > 0 and visit.table is None:
                await take_place(
                    app.tables, app.table_loader, visit, place, self._told, self._prompts
                )
            if self._replay:
                with suppress(Refusal):  # the game is no longer theirs to see
                    await app.archive.reopen_player(visit, self._replay)
        except StoreError as error:  # so a ban on its account cannot be ruled out
            if not self._has_waited:
                log.warning("a visit waits to be carried on", extra={"cause": str(error)})
            self._has_waited = True
            return False
        return True

    async def catch_up(self) -> None:
        """Tells the visit what it has missed, once the tables are going again."""
        app, visit, place = self._app, self._visit, self._standing.place
        if self._is_refused:
            return
        if place and place.table < 0 and place.game in app.games:
            with suppress(Refusal):
                await app.exhibitions.watch(visit, app.games[place.game])
        if table := app.tables.of(visit):
            is_behind = not has_missed_nothing(table, visit, self._prompts)
            app.tables.runner(table).welcome_back(visit, is_behind)
            if table.ended and not self._told.the_end:
                app.tell_summary(table, [visit])
        elif place:
            app.visits.notify(visit, f"You are no longer at table {place.table}.")
        is_blank = self._questions is None and not visit.preferences.in_a_browser
        if table is None and (place or is_blank):
            show_again(app, visit)

    async def _is_still_welcome(self) -> bool:
        app, visit = self._app, self._visit
        if visit.origin.operator:
            app.operators.stop_checking_key(visit)  # after an earlier try
            app.operators.keep_checking_key(visit)
            return await app.operators.check_key(visit)
        if visit.account and not await follow_the_account(app, visit):
            return False
        if visit.must_log_in:
            keep_waiting(app, visit)
        elif ban := app.sanctions.on(visit, "ban"):
            turn_away(app, visit, ban)
            return False
        elif not visit.account and app.access.is_locked_down:
            put_out(app, visit)
            return False
        return True


async def follow_the_account(app: App, visit: Visit) -> bool:
    """Applies what has been done to its account unheard. Returns whether it is still signed in."""
    old = visit.account
    assert old
    account = await app.accounts.current(lambda: app.store.account(old.id))
    if account is None:
        app.accounts.sign_out(visit, "Your account has been deleted. Goodbye.")
    elif (new := signed_in(account)).password_mark != old.password_mark:
        app.accounts.sign_out(visit, "Your password has changed. Log in again.")
    elif visit.account:  # unless it was signed out meanwhile
        visit.take_account(new)
        visit.mark_as_program(account.program)
        if new.name != old.name and skeleton(visit.name) == skeleton(old.name):
            app.visits.take_name(visit, new.name)
            news = f"An operator has renamed you {new.name}. Log in by that name."
            app.visits.notify(visit, news)
    return visit.account is not None
