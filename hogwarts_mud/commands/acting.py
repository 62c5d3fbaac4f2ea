"""The lines that the world's files give a meaning, such as `tickle pear`, before any command's."""

from hogwarts_mud.app.descriptions import offer_rows, spoken
from hogwarts_mud.castle.lore import Action, Secret
from hogwarts_mud.castle.nouns import stems
from hogwarts_mud.commands import asking, carrying
from hogwarts_mud.commands.addressing import Speech, speech_in
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command
from hogwarts_mud.commands.exploring import is_exploring
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import GOOD, Line, Span, line, marked


async def took_line(call: Call, command: Command | None) -> bool:
    """Does the action that the line means here, or takes it as the answer to a professor."""
    if not is_exploring(call):
        return False
    if await asking.took_answer(call, command):
        return True
    verbs = {call.typed.lower().partition(" ")[0], call.verb, command.name if command else ""}
    asked = asking.addressee(call) if "ask" in verbs else None
    if await _took_action(call, verbs, call.rest, asked):
        return True
    if call.table:
        return False
    if command and command.name == "ask" and await _took_right_answer(call, call.rest):
        return True
    if (speech := speech_in(call, command)) and await _took_speech(call, command, speech):
        return True
    if call.verb == "answer":
        raise Illegal("You are not in a game, and nobody here is waiting for that answer.")
    return call.verb == "show" and carrying.took_show(call)


def _at_hand(call: Call) -> dict[str, Action]:
    castle, held = call.app.castle, call.app.castle.progress(call.visit)
    return {
        key: action
        for key, action in castle.lore.actions.items()
        if castle.is_at_hand(action, call.visit.room) and held.isdisjoint(action.unless)
    }


async def _took_action(call: Call, verbs: set[str], typed: str, asked: str | None) -> bool:
    """What is put to one character is not answered by another."""
    castle, visit = call.app.castle, call.visit
    meant = [
        (key, action)
        for key, action in _at_hand(call).items()
        if castle.lore.is_meant(action, verbs, typed) and asked in (None, action.to)
    ]
    for key, action in meant:
        if castle.progress(visit).issuperset(action.needs):
            await _do(call, key, action)
            return True
    if refusal := next((action.otherwise for _, action in meant if action.otherwise), None):
        _fail(call, refusal)
    return refusal is not None


def _fail(call: Call, text: str) -> None:
    call.reply([spoken(text, call.visit), *offer_rows(call.app, call.visit)])


def _riddles(call: Call) -> dict[str, Action]:
    """The actions here that wait for an answer."""
    held = call.app.castle.progress(call.visit)
    return {
        key: action
        for key, action in _at_hand(call).items()
        if action.wrong and key not in held and held.issuperset(action.needs)
    }


async def _took_right_answer(call: Call, words: str) -> bool:
    for key, action in _riddles(call).items():
        if any(stems(noun) <= stems(words) for noun in action.nouns):
            await _do(call, key, action)
            return True
    return False


async def _took_speech(call: Call, command: Command | None, speech: Speech) -> bool:
    """Lets a character hear an answer, a wrong guess, or its own name."""
    if await _took_right_answer(call, speech.words):
        return True
    castle, visit = call.app.castle, call.visit
    listener, wrong = speech.to or castle.talking_to.get(visit.id), None
    for action in _riddles(call).values():
        if action.to == listener or call.verb == "answer":
            wrong = action.wrong
    if not (speech.to or wrong):
        return False
    is_unheard = visit.safe_talk and len(call.app.visits.in_room(visit.room)) == 1
    if command and command.name == "say" and not is_unheard:
        await command.run(call)
    if speech.to and not (wrong and speech.may_be_a_guess):
        castle.turn_to(visit, speech.to)
        if not await _took_action(call, {"ask"}, f"{speech.to} {speech.words}", speech.to):
            call.reply(asking.on_hearing(call, speech.to, speech.words))
    elif wrong:
        _fail(call, wrong)
    return True


async def _do(call: Call, key: str, action: Action) -> None:
    castle, visit = call.app.castle, call.visit
    before, things = castle.finds.of(visit), castle.lore.things
    await castle.finds.change(visit, add=[key, *action.gives], drop=action.takes)
    if action.to:
        castle.turn_to(visit, action.to)
    is_stale = before.issuperset([key, *action.gives])
    rows = [spoken(action.again if is_stale and action.again else action.says, visit)]
    if action.to and "ask" in action.verbs:
        rows.insert(0, asking.heading(call, action.to))
    for given in (each for each in action.gives if each not in before):
        rows.append(marked(f"You now have {things[given].name}: `look {given}`."))
    if isinstance(action, Secret) and key not in before:
        rows += _badge_rows(call, action)
    call.reply([*rows, *offer_rows(call.app, visit)])


def _badge_rows(call: Call, secret: Secret) -> list[Line]:
    castle = call.app.castle
    found = len(castle.lore.badges(castle.finds.of(call.visit)))
    finale = castle.lore.finale if found == len(castle.lore.secrets) else None
    keeping = "" if call.visit.account else " To keep them, `register NAME`."
    return [
        line(Span(f"You have earned a badge: {secret.badge}!", GOOD)),
        marked(f"That is {found} of the {len(castle.lore.secrets)} `badges`.{keeping}"),
        *([spoken(finale, call.visit)] if finale else []),
    ]
