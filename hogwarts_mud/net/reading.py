"""How much is read from one client at a turn of the event loop, so that a flood holds nobody up."""

import asyncio

from hogwarts_mud.runtime.clock import Clock

READ_BYTES = 4096


def give_way(transport: asyncio.Transport, read: int) -> None:
    """After a full buffer uvloop would read again at once, up to 32 times."""
    if read == READ_BYTES and transport.is_reading():
        transport.pause_reading()
        asyncio.get_running_loop().call_soon(transport.resume_reading)


def hold_off(transport: asyncio.Transport, seconds: float, clock: Clock) -> None:
    """A hold that is in force stands, or a second timer could cut a later one short."""
    if transport.is_reading():
        transport.pause_reading()
        clock.call_later(seconds, transport.resume_reading)
