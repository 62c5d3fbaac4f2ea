"""Builds the server's parts and joins them up, and opens and closes the whole."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from random import Random

from hogwarts_mud.accounts.accounts import Accounts
from hogwarts_mud.accounts.browsers import Browsers
from hogwarts_mud.app.awards import tell_awards
from hogwarts_mud.app.handover import Handover, Movable
from hogwarts_mud.app.ignoring import Ignoring
from hogwarts_mud.app.moves import Moves
from hogwarts_mud.app.speech import Speech
from hogwarts_mud.app.summary import tell_summary
from hogwarts_mud.app.talk import Talk
from hogwarts_mud.app.world import World
from hogwarts_mud.castle.castle import Castle
from hogwarts_mud.cluster.adoption import Adoption
from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.cluster.listings import Listings
from hogwarts_mud.cluster.membership import Membership
from hogwarts_mud.cluster.ownership import Ownership
from hogwarts_mud.cluster.table_orders import share_table_orders
from hogwarts_mud.cluster.throttles import SharedThrottles
from hogwarts_mud.cluster.visitor_counts import share_visitor_counts
from hogwarts_mud.daily.dailies import Dailies
from hogwarts_mud.moderation.access import Access
from hogwarts_mud.moderation.complaints import Complaints
from hogwarts_mud.moderation.operators import Operators
from hogwarts_mud.moderation.recent_talk import RecentTalk
from hogwarts_mud.moderation.sanctions import Sanctions
from hogwarts_mud.protocol.messages import Farewell
from hogwarts_mud.replay.archive import Archive
from hogwarts_mud.runtime.budgets import Budgets
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.low_priority import LowPriorityQueue
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.account_changes import AccountChange
from hogwarts_mud.store.backups import BackupFolder
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.store import Store
from hogwarts_mud.tables.account_seats import AccountSeats
from hogwarts_mud.tables.exhibitions import Exhibitions
from hogwarts_mud.tables.hosting import Hosting
from hogwarts_mud.tables.loader import TableLoader
from hogwarts_mud.tables.playing import Playing
from hogwarts_mud.tables.rematches import Rematches
from hogwarts_mud.tables.seating import Seating
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import GameFinished, Tables
from hogwarts_mud.tables.wording import link_to, way_back
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import marked
from hogwarts_mud.upkeep.backups import Backups
from hogwarts_mud.upkeep.shutdown import Shutdown
from hogwarts_mud.upkeep.visitors import Visitors
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_HOUR = 3600


@dataclass
class Reloaded:
    """An operator has had the world's files read again."""


class App:
    def __init__(
        self,
        settings: Settings,
        world: World,
        store: Store,
        clock: Clock,
        random: Random,
        site: str = "",
        pulse: Clock | None = None,
    ) -> None:
        """`random` makes seeds and codes, so outside tests it must be a SystemRandom.

        `site` is the web address for invitations, if there is one. `pulse` times what passes
        between nodes, if `clock` is not to.
        """
        self.site = site
        self.settings, self.store, self.clock, self.games = settings, store, clock, world.games
        self.opened_at, limits = clock.timestamp(), settings.limits
        self.budgets, self.low_priority = Budgets(limits, clock), LowPriorityQueue(clock)
        self.visits = Visits(random, safe_talk=settings.server.talk == "safe")
        self.castle = Castle(world.plan, world.lore, self.visits, store, clock)
        self.accounts = Accounts(limits, self.visits, store, clock, random, world.offensive_names)
        self.browsers = Browsers(self.accounts, self.visits, store, clock, random)
        self.visitors, self.shutdown = Visitors(store, clock), Shutdown(self.visits, clock)
        backups = BackupFolder(settings.backups, store.database)
        self.backups = Backups(
            backups,
            settings.backups.every_hours,
            self.visits,
            clock,
            lambda: self.membership.has_the_duties,
        )
        self.archive = Archive(self.visits, store, clock)
        self.tables = Tables(settings, self.visits, store, clock, random)
        self.table_loader = TableLoader(self.tables)
        self.bus = Bus(store.line, clock, pulse or clock)
        self.node_id = self.bus.node_id  # empty where there can be no other
        self.membership = Membership(store.line, self.bus, self.tables.uptime, pulse or clock)
        self.throttles = SharedThrottles(self.bus)
        self.listings = Listings(self.tables, self.bus, lambda: self.games)
        self.adoption = Adoption(self.tables, self.table_loader, lambda: self.games)
        self.account_seats, self.playing = AccountSeats(self.tables), Playing(self.tables)
        share_table_orders(self.tables, self.account_seats, self.bus)
        self.seating = Seating(self.tables, self.account_seats)
        self.exhibitions = Exhibitions(self.tables, self.seating)
        self.rematches = Rematches(self.tables, self.seating, self.archive.replay_of)
        self.hosting = Hosting(self.tables, self.seating, self.rematches)
        self.dailies = Dailies(
            self.tables, self.hosting, self.account_seats, lambda: self.games, site
        )
        self.sanctions, self.recent_talk = Sanctions(clock), RecentTalk(self.visits, clock)
        self.complaints = Complaints(self.tables, self.recent_talk)
        self.operators = Operators(self.tables, self.accounts, self.sanctions)
        self.access = Access(settings, self.operators, store, clock, random)
        self.phrasebook, self.habits = world.phrasebook, world.habits
        self.speech = Speech(self.tables, self.sanctions, self.recent_talk, lambda: self.phrasebook)
        self.talk = Talk(self.tables, self.speech, self.recent_talk)
        self.ignoring = Ignoring(self.visits, self.accounts, clock)
        self.handover, self.moves = Handover(self), Moves(self)
        self.recent_changes: list[AccountChange] = []  # for those who are between nodes
        self.ownership = Ownership(
            self.tables, self.bus, self.membership, self.adoption, self.moves.traveller
        )

        self.visits.outranked.subscribe(lambda who: self._give_way(*who))
        self.adoption.recovered.subscribe(self.seating.seat_the_untold)
        self.tables.arrived.subscribe(self.archive.close_player)
        self.tables.finished.subscribe(partial(tell_awards, self.visits))
        self.tables.finished.subscribe(self._tell_everyone_the_summary)
        self._pruning: Timer | None = None
        self._tasks = Tasks()
        if store.line:
            from hogwarts_mud.app.peers import Peers  # which imports this module

            Peers(self, store.line.lease.number)
            share_visitor_counts(self.visitors, self.bus)

    async def open(self) -> None:
        await self.accounts.erase_deleted()  # in case a crash came first
        await self.access.restore()
        await self.table_loader.restore(self.games)
        for sanction in await self.store.sanctions():
            self.sanctions.add(sanction, latest_visit=self.visits.last_id)
        await self.membership.open()
        await self.ownership.open()
        await self._prune()
        await self.visitors.open()
        self.backups.open()

    async def take_over(self, left: bytes) -> None:
        """Opens behind a gateway, in place of `open`. Tables and newcomers wait for `carry_on`.

        `left` is what the last process's `hand_over` returned. It is empty if that died, or if
        there was none.
        """
        await self.handover.take_over(left)

    async def carry_on(self) -> None:
        """Call it once every connection that has something `kept` has been attached again."""
        await self.handover.end()

    async def hand_over(self, connections: Collection[Movable]) -> bytes:
        """The planned stop, in place of `close`. Give the connections no input from now on.

        Returns what the next process is to `take_over`. It is private: keep it in memory.
        """
        left = await self.handover.hand_over(connections)
        await self.close()
        return left

    async def close(self) -> None:
        if self._pruning:
            self._pruning.cancel()
        self.shutdown.close()
        self.handover.close()
        await self.tables.halt()
        for visit in self.visits.here():
            self.dismiss(visit, self.shutdown.farewell_for(visit))
        self.castle.cast.stop()
        await self.visitors.close()
        await self.backups.close()
        await self.accounts.close()
        await self.ownership.close()
        await self.membership.close()

    async def reload(self, operator: Visit) -> None:
        """Reads the world's files again. Open tables keep their boards and cards."""
        try:
            world = await asyncio.to_thread(World.load, self.settings.server.world_folder)
        except SetupError as error:
            raise Illegal(f"Nothing was reloaded: {error}") from error
        await self.operators.audit(operator, "reload", "rooms, questions, boards and cards")
        self.take_world(world)
        self.bus.publish(Reloaded())

    def take_world(self, world: World) -> None:
        self.games, self.phrasebook, self.habits = world.games, world.phrasebook, world.habits
        self.accounts.replace_offensive_names(world.offensive_names)
        self.castle.replace_plan(world.plan, world.lore)

    def takes_passwords_from(self, origin: Origin) -> bool:
        return origin.is_secure or self.settings.server.plain_passwords

    def link_to(self, table: Table, visit: Visit) -> str | None:
        """The link that the visit can send to friends, or None if the web is turned off."""
        site = visit.origin.site or self.site
        return link_to(table, site) if site else None

    def dismiss(self, visit: Visit, why: str, asked_for: bool = False) -> None:
        """Ends a visit, and tells it how to get back to any seat that is kept for it."""
        table = self.tables.of(visit)
        advice = "To return, connect again as you did." if self.tables.shutting_down else ""
        is_kept = table and not table.ended and (table.started or self.tables.shutting_down)
        if table and is_kept and table.occupant(visit):
            advice = f"Your seat is kept. To return, connect and {way_back(table, visit)}."
        self.visits.send(visit, Farewell(marked(why), way_back=marked(advice), asked_for=asked_for))

    def tell_summary(self, table: Table, readers: Collection[Visit]) -> None:
        tell_summary(self.tables, self.games, self.dailies, self._tasks, table, readers)

    def _give_way(self, holder: Visit, registered: str | None) -> None:
        old, is_their_account = holder.name, holder.has_its_accounts_name
        self.visits.rename(holder)
        if is_their_account:  # most likely a connection that died unnoticed
            self.seating.depart(holder, dropped=True)
            self.accounts.sign_out(holder, "You have logged in from another connection.")
        else:
            why = f"{registered} is a registered name" if registered else f"{old} is someone else"
            self.visits.notify(holder, f"{why}, so you are {holder.name}.")

    def _tell_everyone_the_summary(self, game: GameFinished) -> None:
        """A game that a fault stopped has none, since it may yet be taken up again."""
        if (table := self.tables.get(game.table)) and game.reason != "fault" and table.attendees:
            self.tell_summary(table, table.everyone())

    async def _prune(self) -> None:
        """Deletes old talk and sanctions that have run out, now and every hour."""
        self._pruning = self.clock.call_later(_HOUR, lambda: self._tasks.spawn(self._prune()))
        if not self.membership.has_the_duties:
            return
        now = self.clock.timestamp()
        try:
            await self.store.prune(now, now - self.settings.limits.talk_days * 24 * _HOUR)
            await self.store.prune_membership_codes(now)
            await self.dailies.prune()
        except StoreError:
            log.exception("old talk could not be deleted, and is left for an hour")
