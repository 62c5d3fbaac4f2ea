"""`serve --workers 1`, in real processes."""

import os
import signal
from contextlib import AsyncExitStack

from tests.gateway.party import Party
from tests.support.server import Server


async def test_three_players_live_through_an_upgrade_and_a_crash(tmp_path):
    server = Server(tmp_path, "commands_per_second = 1000\nrounds = 8", seed=1)
    server.workers = ("--workers", "1")
    party = Party(server)
    async with AsyncExitStack() as stack:
        await party.start(stack)
        asked, settings = await party.play(4), server.config.read_text()
        (first,) = party.nodes()

        server.config.write_text("[limits]\nrounds = 0")
        server.process.send_signal(signal.SIGHUP)
        server.until(f"Node {first['pid']} goes on")
        server.config.write_text(settings)
        server.process.send_signal(signal.SIGHUP)
        server.until("takes over")
        party.answer(*asked)  # with no node to hear it
        asked = await party.play(4)
        (second,) = party.nodes()
        assert (second["tables"], second["pid"] == first["pid"]) == ([party.table], False)

        party.answer(*asked)
        os.kill(second["pid"], signal.SIGKILL)
        await party.finish()

    party.check_each_heard_the_stored_game()
