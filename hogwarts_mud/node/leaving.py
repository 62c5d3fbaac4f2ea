"""Passing a node's tables and sessions to the other nodes, a few at a time, while it serves."""

import asyncio

from hogwarts_mud.app.app import App

_AT_ONCE = 10
_SECONDS_TO_FINISH = 1  # for the lines that are running
_SECONDS_BETWEEN = 0.05  # so that the others can keep up


async def leave_to_the_others(app: App) -> None:
    await app.ownership.leave()
    visits = app.visits.here()
    for at in range(0, len(visits), _AT_ONCE):
        if not any(each.phase == "serving" for each in app.membership.nodes):
            return
        few = (each.id for each in visits[at : at + _AT_ONCE] if (each.table or 0) <= 0)
        if sessions := list(filter(None, map(app.moves.traveller, few))):
            holding = [asyncio.create_task(each.hold()) for each in sessions]
            await asyncio.wait(holding, timeout=_SECONDS_TO_FINISH)
            for session in sessions:
                session.move("")
            await asyncio.sleep(_SECONDS_BETWEEN)
    await app.ownership.leave()  # any that were opened meanwhile
