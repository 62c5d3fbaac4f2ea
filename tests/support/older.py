"""What the tests that are not yet black-box still reach for. Write no new test with it."""

from hogwarts_mud.castle.messages import Asked
from tests.support.castle import Harness as BlackBox
from tests.support.client import Client, Decision

Client.session = property(lambda self: self._far_end)
Client.person = property(lambda self: self._far_end.person)
_offers = {}


def _remember(asked, *arguments, _init=Asked.__init__):
    _init(asked, *arguments)
    _offers[asked.id, *(each.command for each in asked.offer.options)] = asked.offer


Asked.__init__ = _remember
Decision.offer = property(lambda self: _offers[self.id, *self.options])


class Harness(BlackBox):
    @property
    def writer(self):
        return self._wiring._writer

    async def table(self, *clients, **options):
        return self.castle.tables.get(await super().table(*clients, **options))

    async def stored(self, game_id=1):
        return await self.castle.tables.stored(game_id)

    async def summaries(self):
        return await self.writer.run(lambda journal: list(journal.summaries()))
