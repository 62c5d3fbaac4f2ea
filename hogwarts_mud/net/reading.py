"""How much is read from one client at a turn of the event loop, so that a flood holds nobody up."""

import asyncio

from hogwarts_mud.runtime.clock import Clock

READ_BYTES = 4096


def pause_if_full(transport: asyncio.Transport, read: int) -> None:
    """After a full read, stops reading for a turn. uvloop would read up to 32 times more."""
    if read == READ_BYTES and transport.is_reading():
        transport.pause_reading()
        asyncio.get_running_loop().call_soon(transport.resume_reading)


def pause_input(transport: asyncio.Transport, seconds: float, clock: Clock) -> None:
    """Stops reading for a while. It does nothing during a pause, which it could cut short."""
    if transport.is_reading():
        transport.pause_reading()
        clock.call_later(seconds, transport.resume_reading)
