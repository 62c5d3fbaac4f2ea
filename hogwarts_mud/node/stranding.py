"""Holding a node's tables while it has no gateway, and passing them to a node that has one."""

import logging
from collections.abc import Collection

from hogwarts_mud.app.app import App
from hogwarts_mud.node.gateway_link import GatewayLink
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.nodes import Roll

log = logging.getLogger(__name__)
_QUIET_SECONDS = 2  # a gateway beats every second
_BEATS_TO_WAIT = 5  # so that the others have said so, if they have lost the gateway too


class Stranding:
    def __init__(self, app: App, links: Collection[GatewayLink]) -> None:
        """`links` is a view, which changes as they come and go."""
        self._app, self._links, self._tasks = app, links, Tasks()
        self._is_holding, self._beats = False, 0
        app.membership.serve_only_while(self._has_a_gateway)
        app.membership.beaten.subscribe(self._take_roll)

    def check(self) -> None:
        """Call it before a lost link's sessions end, so that their tables store no absence."""
        app = self._app
        if not (app.node_id and app.membership.phase == "serving" and app.handover.is_over):
            return
        was_holding, self._is_holding = self._is_holding, not self._has_a_gateway()
        if self._is_holding and not was_holding:
            log.info("no gateway is heard, so the tables wait")
            app.tables.hold()
        elif was_holding and not self._is_holding:
            app.tables.release()

    def _has_a_gateway(self) -> bool:
        if not self._app.handover.is_over:  # links are not read while it opens
            return bool(self._links)
        attached = (each for each in self._links if each.has_attached.is_set())
        return any(each.channel.quiet_seconds <= _QUIET_SECONDS for each in attached)

    def _take_roll(self, roll: Roll) -> None:
        self.check()
        has_an_heir = any(e.phase == "serving" and e.id in roll.living for e in roll.nodes)
        self._beats = self._beats + 1 if self._is_holding and has_an_heir else 0
        if self._beats == _BEATS_TO_WAIT:
            self._beats = 0
            self._tasks.spawn(self._pass_on())

    async def _pass_on(self) -> None:
        for link in [each for each in self._links if each.has_attached.is_set()]:
            link.channel.drop()
            await link.has_ended.wait()
        await self._app.ownership.pass_on()
