"""`yes` and `no`, for an action that has a warning."""

from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.deciding import open_decision, submit
from hogwarts_mud.protocol.messages import Changed
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.visits.visit import PendingConfirmation

commands = CommandSet(
    "In any game", for_games=True, offered=lambda call: call.visit.confirmation is not None
)


def withdraw(call: Call) -> PendingConfirmation:
    """Stops waiting for a yes, and returns what was waiting."""
    if (waiting := call.visit.confirmation) is None:
        raise Illegal("There is nothing to confirm.")
    call.visit.await_confirmation(None)
    call.send(Changed())
    return waiting


@commands.command("yes", "Confirm an action.", "y")
async def yes(call: Call) -> None:
    waiting, decision = withdraw(call), open_decision(call)
    if decision.pending.id != waiting.decision:
        raise Stale("That decision has closed, so nothing was played.")
    await submit(call, decision, waiting.action)


@commands.command("no", "Take it back.", "n")
async def no(call: Call) -> None:
    withdraw(call)
    call.notify("Very well: nothing was played.")
