"""How much is read from one client at a turn of the event loop, so that a flood holds nobody up."""

import asyncio

READ_BYTES = 4096


def give_way(transport: asyncio.Transport, read: int) -> None:
    """After a full buffer uvloop would read again at once, up to 32 times."""
    if read == READ_BYTES and transport.is_reading():
        transport.pause_reading()
        asyncio.get_running_loop().call_soon(transport.resume_reading)
