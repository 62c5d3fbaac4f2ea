"""The lines that the world's files give a meaning, such as `tickle pear`, before any command's."""

from hogwarts_mud.app.descriptions import offer_rows, spoken
from hogwarts_mud.castle.lore import Action, Secret
from hogwarts_mud.commands import asking
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.commands.exploring import is_exploring
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import GOOD, Line, Span, line, marked


async def took_line(call: Call, command: Command | None) -> bool:
    """Does the action that the line means here, or takes it as the answer to a professor."""
    if not is_exploring(call):
        return False
    castle, visit = call.app.castle, call.visit
    if await asking.took_answer(call, is_a_command=command is not None):
        return True
    verbs = {call.typed.lower().partition(" ")[0], call.verb, command.name if command else ""}
    meant = [
        (key, action)
        for key, action in castle.lore.actions.items()
        if verbs.intersection(action.verbs)
        and castle.is_at_hand(action, visit.room)
        and castle.lore.is_meant(action, call.rest)
    ]
    held = castle.finds.of(visit)
    for key, action in meant:
        if held.issuperset(action.needs):
            await _do(call, key, action)
            return True
    if refusal := next((action.otherwise for _, action in meant if action.otherwise), None):
        call.reply([spoken(refusal, visit)])
    elif call.verb == "answer" and not call.table:
        raise Illegal("You are not in a game, and nobody here is waiting for that answer.")
    return refusal is not None


async def _do(call: Call, key: str, action: Action) -> None:
    castle, visit = call.app.castle, call.visit
    before, things = castle.finds.of(visit), castle.lore.things
    await castle.finds.change(visit, add=[key, *action.gives], drop=action.takes)
    rows = [spoken(action.says, visit)]
    for given in (each for each in action.gives if each not in before):
        rows.append(marked(f"You now have {things[given].name}: `look {given}`."))
    if isinstance(action, Secret) and key not in before:
        rows += _badge_rows(call, action)
    call.reply([*rows, *offer_rows(call.app, visit)])


def _badge_rows(call: Call, secret: Secret) -> list[Line]:
    castle = call.app.castle
    found = len(castle.lore.badges(castle.finds.of(call.visit)))
    keeping = "" if call.visit.account else " To keep them, `register NAME`."
    return [
        line(Span(f"You have earned a badge: {secret.badge}!", GOOD)),
        marked(f"That is {found} of the {len(castle.lore.secrets)} `badges`.{keeping}"),
    ]
