"""Telling other nodes of this one's tables, and keeping what they tell of theirs."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.runtime.clock import Timer
from hogwarts_mud.tables.remote import Glance, RemoteTable, Terms
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables

_REVIEW_SECONDS = 5  # by which a round's number may lag, or whose turn it is
_CROWD_SECONDS = 1  # for which a crowd's comings and goings are saved up
_ADOPTION_SECONDS = 20  # for which a table is still listed after its node has lost it


@dataclass
class Listing:
    table: int
    glance: Glance
    terms: Terms | None  # None if they are as they were


@dataclass
class TablesListed:
    listings: list[Listing] = field(default_factory=list)
    closed: list[int] = field(default_factory=list)
    given_up: list[int] = field(default_factory=list)  # for another node to run
    is_all: bool = False


class _Told(NamedTuple):
    table: Table
    state: TableState  # from which the terms were made
    terms: Terms
    glance: Glance


class Listings:
    def __init__(
        self, tables: Tables, bus: Bus, games: Callable[[], Mapping[str, AnyGame]]
    ) -> None:
        self._tables, self._remote, self._bus, self._games = tables, tables.remote, bus, games
        self._told: dict[int, _Told] = {}
        self._due: set[int] = set()
        self._crowds_due: set[int] = set()
        self._timer: Timer | None = None
        tables.changed.subscribe(self._note)
        bus.joined.subscribe(self._tell_all)
        bus.resync.subscribe(self._tell_all)
        bus.gone.subscribe(self._lose_node)
        bus.subscribe(TablesListed, self._take)

    # This node's tables.

    def _note(self, table: Table) -> None:
        if not self._bus.has_peers or table.is_exhibition:
            return
        told = self._told.get(table.id)
        if table.is_crowded and told and told.glance.phase == table.phase:
            if not self._crowds_due:
                self._tables.clock.call_later(_CROWD_SECONDS, partial(self._tell, self._crowds_due))
            self._crowds_due.add(table.id)
        else:
            if not self._due:
                asyncio.get_running_loop().call_soon(self._tell, self._due)
            self._due.add(table.id)

    def _review(self) -> None:
        """Tells what has changed with no signal, as it does with a move."""
        self._timer = None
        if self._bus.has_peers:
            self._timer = self._tables.clock.call_later(_REVIEW_SECONDS, self._review)
            own = (each.id for each in self._tables.with_the_ended() if not each.is_exhibition)
            self._tell({*own, *self._told}, is_review=True)
        else:
            self._told.clear()

    def _tell(self, due: set[int], is_review: bool = False) -> None:
        news, table_ids = TablesListed(), sorted(due)
        due.clear()
        for table_id in table_ids:
            if table := self._tables.get(table_id):
                news.listings += filter(None, [self._news_of(table, is_review)])
            elif told := self._told.pop(table_id, None):
                (news.closed if told.table.ended else news.given_up).append(table_id)
                self._keep_listed(told)
        if news != TablesListed():
            self._bus.publish(news)

    def _keep_listed(self, told: _Told) -> None:
        """A table that this node has given up is known here as on any other."""
        table, paces = told.table, self._tables.settings.paces
        if not (table.ended or self._remote.get(table.id)):
            node = self._bus.node_id
            listed = RemoteTable(table.id, node, table.game, paces, told.terms, told.glance)
            self._remote.put(listed)
            self._await_adoption(listed)

    def _news_of(self, table: Table, is_review: bool) -> Listing | None:
        old = self._told.get(table.id)
        earlier = old or self._remote.get(table.id)
        glance = Glance.of(table, earlier.glance if earlier else None)
        is_as_told = (
            old and old.state is table.state and old.terms.seats_before is table.seats_before
        )
        terms = old.terms if old and is_as_told else Terms.of(table)
        has_new_terms = old is None or terms != old.terms
        if old and not (has_new_terms or is_review) and glance.is_but_for_moves(old.glance):
            glance = old.glance
        self._told[table.id] = _Told(table, table.state, terms, glance)
        if old and not has_new_terms and glance == old.glance:
            return None
        return Listing(table.id, glance, terms if has_new_terms else None)

    def _tell_all(self, node: str) -> None:
        if self._timer:
            self._timer.cancel()
        self._review()
        listings = [Listing(key, each.glance, each.terms) for key, each in self._told.items()]
        self._bus.publish(TablesListed(listings, is_all=True), node)

    # Other nodes' tables.

    def _take(self, news: TablesListed) -> None:
        node, remote, paces = self._bus.sender, self._remote, self._tables.settings.paces
        for table in remote.listed_by(node) if news.is_all else ():
            remote.remove(table)
        for each in news.listings:
            old = remote.get(each.table, node)
            terms = each.terms or (old and old.terms)
            if terms and (game := self._games().get(terms.state.game)):
                remote.put(RemoteTable(each.table, node, game, paces, terms, each.glance))
        for table_id in news.closed:
            remote.note_end(table_id)
        for table in filter(None, (remote.get(each, node) for each in news.closed + news.given_up)):
            self._await_adoption(table)

    def _lose_node(self, node: str) -> None:
        for table in self._remote.listed_by(node):
            self._await_adoption(table)

    def _await_adoption(self, table: RemoteTable) -> None:
        """Meanwhile its players are still bound by its rules of talk, and can ask to go back."""
        if table.ended:
            self._remote.remove(table)
        else:
            self._tables.clock.call_later(_ADOPTION_SECONDS, partial(self._remote.remove, table))
