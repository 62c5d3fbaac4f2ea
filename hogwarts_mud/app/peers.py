"""Joins a node's people to the other nodes': what is told to them, and what is done on hearing."""

import asyncio
from dataclasses import dataclass

from hogwarts_mud.accounts.accounts import SignedOut
from hogwarts_mud.app import lockdown, owls, programs, renaming_and_erasing, staff
from hogwarts_mud.app.app import App, Reloaded
from hogwarts_mud.app.handover import throttles_of
from hogwarts_mud.app.ignoring import GuestSignedIn
from hogwarts_mud.app.renaming_and_erasing import AccountChanged, NameRegistered
from hogwarts_mud.app.resuming import follow_the_account
from hogwarts_mud.app.world import World
from hogwarts_mud.castle.cast import Wandered
from hogwarts_mud.cluster import unheard_changes
from hogwarts_mud.cluster.courier import Courier
from hogwarts_mud.cluster.presence import SECONDS_TO_RETURN, Presence
from hogwarts_mud.cluster.tickets import NameClaims, StoredTickets
from hogwarts_mud.moderation.operators import Imposed, Lifted
from hogwarts_mud.moderation.sanctions import OnAGuest
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.account_changes import Erasure, Marking
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.nodes import MOST_NODES, Roll
from hogwarts_mud.upkeep.shutdown import ShutdownOrder
from hogwarts_mud.visits.visit import Visit

_SECONDS_TO_READ_AGAIN, _SECONDS_TO_CHECK_AGAIN = 1, 3


@dataclass
class Briefing:
    """What a node that has joined, or has missed messages, cannot read in the store."""

    latest_visit: int
    on_guests: list[OnAGuest]
    wandered: Wandered
    shutdown: ShutdownOrder | None


class Peers:
    def __init__(self, app: App, number: int) -> None:
        """`number` is this node's, among those that are running."""
        self._app, self._tasks = app, Tasks()
        self._unchecked: set[int] = set()  # visits whose accounts may have changed unheard
        self._checking, self._is_check_due = asyncio.Lock(), False  # for unheard erasures
        bus, visits, clock = app.bus, app.visits, app.clock
        for serials in (visits.ids, app.recent_talk.numbers):
            serials.share(number, MOST_NODES, clock)
        for name, throttle in list(throttles_of(app)):
            app.throttles.share(name, throttle)
        app.accounts.share_tickets(tickets := StoredTickets(app.store, clock))
        NameClaims(visits, tickets, bus, clock)
        presence = Presence(visits, app.castle, app.recent_talk, bus, clock)
        presence.departed.subscribe(app.ignoring.follow_again)
        Courier(visits, presence, bus, clock)
        visits.post.handle(owls.OwlCame, self._announce_owl)
        self._tell_and_hear()
        bus.joined.subscribe(self._brief)
        bus.resync.subscribe(self._brief)
        bus.resync.subscribe(lambda _: self._follow_accounts())
        app.membership.beaten.subscribe(self._take_roll)
        bus.resync.subscribe(lambda _: self._check())
        for signal in (bus.resync, bus.gone):  # once the mirrors that are out of date have gone
            signal.subscribe(lambda _: self._check_in(SECONDS_TO_RETURN + 1))

    def _tell_and_hear(self) -> None:
        app, bus, spawn = self._app, self._app.bus, self._tasks.spawn
        app.operators.sanctioned.subscribe(bus.publish)
        bus.subscribe(Imposed, app.operators.enforce)
        bus.subscribe(Lifted, lambda lifted: app.sanctions.remove(lifted.sanction))
        app.accounts.signed_out.subscribe(bus.publish)
        bus.subscribe(SignedOut, app.accounts.sign_out_here)
        app.ignoring.signed_in.subscribe(bus.publish)
        bus.subscribe(GuestSignedIn, lambda news: spawn(app.ignoring.follow_here(news)))
        app.shutdown.ordered.subscribe(bus.publish)
        bus.subscribe(ShutdownOrder, app.shutdown.obey)
        app.castle.cast.wandered.subscribe(bus.publish)
        bus.subscribe(Wandered, app.castle.cast.follow)
        bus.subscribe(staff.SafeTalkSet, lambda change: staff.apply_safe_talk(app, change))
        bus.subscribe(lockdown.LockdownChanged, lambda _: self._follow_the_rules([]))
        bus.subscribe(Reloaded, lambda _: spawn(self._reload()))
        bus.subscribe(AccountChanged, self._apply_change)
        bus.subscribe(Marking, lambda change: programs.apply_to_visits(app, change))
        bus.subscribe(NameRegistered, self._take_from_a_guest)
        bus.subscribe(Briefing, self._take_briefing)

    def _announce_owl(self, _: owls.OwlCame, readers: list[Visit]) -> None:
        for each in readers:
            self._tasks.spawn(owls.announce(self._app, each))

    def _apply_change(self, changed: AccountChanged) -> None:
        if change := changed.renaming or changed.erasure:
            self._app.account_seats.take_change(change)
            renaming_and_erasing.apply_in_memory(self._app, change)
        if changed.erasure:  # this node's log may be on another machine
            self._tasks.spawn(self._app.store.erase_from_log(changed.erasure))

    def _take_roll(self, roll: Roll) -> None:
        if roll.has_reconnected:  # or has just started
            self._check()

    def _check_in(self, seconds: float) -> None:
        self._app.clock.call_later(seconds, self._check)

    def _check(self) -> None:
        """Looks for erasures and renamings that it has missed."""

        async def check() -> None:
            async with self._checking:
                self._is_check_due = False
                if not self._app.tables.shutting_down:
                    await self._apply_the_unheard()

        if not self._is_check_due:  # each reads the whole log, so one runs and one waits
            self._is_check_due = True
            self._tasks.spawn(check())

    async def _apply_the_unheard(self) -> None:
        app = self._app
        people = [each for each, _ in app.recent_talk.saved().people]
        ignored = [each for visit in app.visits.here() for each in visit.ignoring.values()]
        remembered = {(e.account_id, e.name) for e in people if e.account_id}
        remembered |= {(e.account_id, e.name) for e in ignored if e.account_id}
        remembered |= {(e.account_id, e.name) for e in app.visits if e.account_id}
        try:
            changes = await unheard_changes.catch_up(app.store, remembered, app.clock.timestamp())
        except StoreError:
            self._check_in(_SECONDS_TO_CHECK_AGAIN)
            return
        for change in changes:
            if isinstance(change, Erasure):
                renaming_and_erasing.apply_in_memory(app, change)
            else:  # its visits follow the account, and its sanctions the rules
                app.recent_talk.apply_change(change)

    def _take_from_a_guest(self, news: NameRegistered) -> None:
        self._tasks.spawn(renaming_and_erasing.take_from_a_guest_here(self._app, news.name))

    async def _reload(self) -> None:
        folder = self._app.settings.server.world_folder
        self._app.take_world(await asyncio.to_thread(World.load, folder))

    def _brief(self, node: str) -> None:
        app = self._app
        wandered, order = Wandered(app.castle.cast.steps), app.shutdown.order
        briefing = Briefing(app.visits.last_id, app.sanctions.on_guests(), wandered, order)
        app.bus.publish(briefing, to=node)

    def _take_briefing(self, briefing: Briefing) -> None:
        app = self._app
        app.visits.ids.note(briefing.latest_visit)
        app.castle.cast.follow(briefing.wandered)
        if briefing.shutdown and app.shutdown.seconds_left is None:
            app.shutdown.obey(briefing.shutdown)
        self._follow_the_rules(briefing.on_guests)

    def _follow_the_rules(self, on_guests: list[OnAGuest]) -> None:
        self._tasks.spawn(self._read_the_rules(on_guests))

    async def _read_the_rules(self, on_guests: list[OnAGuest]) -> None:
        """Takes the sanctions and any lockdown from the store, however long that is away."""
        app = self._app
        was_locked_down, before = app.access.is_locked_down, set(app.sanctions)
        try:
            stored = await app.store.sanctions()
            await app.access.restore()
        except StoreError:
            app.clock.call_later(_SECONDS_TO_READ_AGAIN, lambda: self._follow_the_rules(on_guests))
            return
        for sanction in before.intersection(app.sanctions).difference(stored):
            app.sanctions.remove(sanction)
        named = {(each.effect, each.value): each[2:] for each in on_guests}
        for sanction in set(stored).difference(before, app.sanctions):
            whom = named.get((sanction.effect, sanction.value), (0, app.visits.last_id))
            app.operators.enforce(Imposed(sanction, *whom))
        app.sanctions.take_guests(on_guests)
        if app.access.is_locked_down != was_locked_down:
            lockdown.enforce(app)

    def _follow_accounts(self) -> None:
        self._app.accounts.note_change()
        self._unchecked.update(each.id for each in self._app.visits.here())
        self._tasks.spawn(self._read_accounts())

    async def _read_accounts(self) -> None:
        app = self._app
        try:
            while self._unchecked:
                visit = app.visits.own(self._unchecked.pop())
                if visit and visit.account and await follow_the_account(app, visit):
                    app.visits.changed.emit(visit)
        except StoreError:
            app.clock.call_later(_SECONDS_TO_READ_AGAIN, self._follow_accounts)
