"""The badges that secrets earn, and help towards the rest."""

from hogwarts_mud.app.descriptions import offer_rows
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.exploring import is_exploring, way_to
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import FAINT, GOOD, TITLE, Span, line, marked

commands = CommandSet("In the castle", offered=is_exploring)


@commands.command("badges", "The secrets that you have found, and a nudge for the rest.", "secrets")
async def badges(call: Call) -> None:
    lore, held = call.app.castle.lore, call.app.castle.finds.of(call.visit)
    rows = [line(Span(f"Badges: {len(lore.badges(held))} of {len(lore.secrets)}", TITLE))]
    for key, secret in lore.secrets.items():
        found = line(Span(f"Found: {secret.badge}", GOOD))
        rows.append(found if key in held else line(Span("Not yet: ", FAINT), marked(secret.nudge)))
    if is_exploring(call):
        rows += offer_rows(call.app, call.visit)
    call.reply(rows)


@commands.command("hint", "Help with a secret: the answer, once you have its clues.")
async def hint(call: Call) -> None:
    castle, visit = call.app.castle, call.visit
    if not is_exploring(call):
        raise Illegal("There are hints in the castle's rooms, and while you play Mystery.")
    castle.nudge(visit)
    call.reply(offer_rows(call.app, visit) or [marked(_next_step(call))])


def _next_step(call: Call) -> str:
    """Where their clues lead; or else a nudge, for this room's secret if it has one."""
    castle, visit = call.app.castle, call.visit
    for action in (castle.lore.actions[key] for key in castle.within_reach(visit)):
        if action.to:
            return f"You have something to try. {way_to(call, action.to)}"
        if room := action.room:
            return f"You have something to try in {castle.plan.rooms[room].name}: `go {room}`."
    left = [each for key, each in castle.lore.secrets.items() if key not in castle.finds.of(visit)]
    if not left:
        return "You have found every secret. There is always a game: `tables`."
    secret = next((each for each in left if castle.is_at_hand(each, visit.room)), left[0])
    return f"{secret.nudge} Look and ask about for clues, and `hint` will then say more."
