"""How much is read from one client at a turn of the event loop, so that a flood holds nobody up."""

import asyncio
from contextlib import suppress
from functools import partial

from hogwarts_mud.runtime.clock import Clock

READ_BYTES = 4096


def pause_if_full(transport: asyncio.Transport, read: int) -> None:
    """After a full read, stops reading for a turn. uvloop would read up to 32 times more."""
    if read == READ_BYTES and transport.is_reading():
        transport.pause_reading()
        asyncio.get_running_loop().call_soon(_resume, transport)


def pause_input(transport: asyncio.Transport, seconds: float, clock: Clock) -> None:
    """Stops reading for a while. It does nothing during a pause, which it could cut short."""
    if transport.is_reading():
        transport.pause_reading()
        clock.call_later(seconds, partial(_resume, transport))


def _resume(transport: asyncio.Transport) -> None:
    with suppress(AttributeError):  # from asyncio's TLS transport, once aiohttp has closed it
        transport.resume_reading()
