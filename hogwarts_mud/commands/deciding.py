"""Making a game's decision: by a verb, a number, a label, free text or Enter."""

from typing import NamedTuple

from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.team_answers import tell_teammates
from hogwarts_mud.engine.arbiter import Pending
from hogwarts_mud.engine.decision import Action
from hogwarts_mud.engine.record import Actor
from hogwarts_mud.engine.text import Option, Unfinished
from hogwarts_mud.moderation.staff_mark import refuse_staff_mark
from hogwarts_mud.protocol.messages import Confirm
from hogwarts_mud.tables.state import Phase
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.wording import describe_status
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.match import words
from hogwarts_mud.text.refusals import Illegal, NotUnderstood, Stale
from hogwarts_mud.text.style import TITLE, marked
from hogwarts_mud.visits.visit import PendingConfirmation

GO_BACK = Option("", "go back", opening="options")


class OpenDecision(NamedTuple):
    table: Table
    pending: Pending


def game_table(call: Call) -> Table:
    """Their table, if its game has started."""
    table = call.table
    if table is None:
        start = "`watch` one" if call.visit.only_watches else "`play` or `join` one"
        raise Illegal(f"You are not in a game. You can {start}.")
    if not table.started:
        raise Illegal("The game has not started yet.")
    return table


def is_asked(call: Call) -> bool:
    return bool(call.table and call.table.pending(call.visit))


def table_in_play(call: Call) -> Table:
    """Their table, if they have a seat and its game is going on."""
    table = game_table(call)
    if call.seat is None:
        raise Illegal("You are only watching.")
    if table.ended:
        raise Illegal("The game is over. You can ask for a `rematch`, or `leave`.")
    if table.phase == Phase.PAUSED:
        raise Illegal("The game is paused. `unpause` carries on.")
    return table


def open_decision(call: Call) -> OpenDecision:
    """The decision that is theirs to make. If there is none, the refusal says why."""
    table = table_in_play(call)
    if (pending := table.pending(call.visit)) is None:
        status = describe_status(table, call.visit)
        raise Illegal(why_not_asked(call) or f"Not now: nothing is being asked of you. {status}.")
    return OpenDecision(table, pending)


def why_not_asked(call: Call) -> str:
    """The game's own words, if it has any, for a player who has nothing to decide."""
    table = call.table
    if not (table and call.seat and table.phase == Phase.PLAYING) or is_asked(call):
        return ""
    return table.game.text.why_not_asked(table.view(call.visit))


async def submit(call: Call, decision: OpenDecision, action: Action, by: Actor = "person") -> None:
    refuse_staff_mark(" ".join(action.args))
    words_hidden = call.app.speech.hides_answers_of(call.visit)
    round_number = view.round if (view := decision.table.view(call.visit)) else 0
    await call.app.playing.submit(call.visit, *decision, action, by, words_hidden)
    tell_teammates(call, decision.table, action, round_number)
    answering = (verb.name for verb in decision.table.game.text.verbs if verb.is_answer)
    if action.args and action.verb in answering:
        call.app.speech.note_answer(call.visit, decision.table, action.args[0])


async def act(call: Call, decision: OpenDecision, verb: str, rest: str, warning: str = "") -> None:
    """Reads a command as an action, and submits it, or first asks for a yes if it has a warning."""
    visit, (table, pending) = call.visit, decision
    view, voice = table.view(visit), table.voice(visit)
    try:
        intent = table.game.text.read(view, pending.ask, voice, verb, rest)
    except Unfinished as unfinished:
        if visit.preferences.is_a_program:
            raise
        offer = unfinished.offer._replace(options=[*unfinished.offer.options, GO_BACK])
        call.app.playing.ask_again(visit, table, offer)
        return
    pending.ask.check(intent.action)
    warning = intent.warning or warning
    if warning and not visit.preferences.is_a_program:
        visit.await_confirmation(PendingConfirmation(pending.id, intent.action, warning))
        call.send(Confirm(marked(warning, TITLE)))
    else:
        await submit(call, decision, intent.action)


def option_named(call: Call) -> int | None:
    """The number of the one option whose label has all the words typed, as in "flying"."""
    typed = set(words(f"{call.verb} {call.rest}" if call.rest else _in_full(call.verb)))
    options = enumerate(call.offer.options if call.offer and typed else (), 1)
    found = [number for number, option in options if typed <= set(words(option.label))]
    return found[0] if len(found) == 1 else None


def _in_full(word: str) -> str:
    return {"n": "north", "s": "south", "e": "east", "w": "west"}.get(word, word)


async def take_option(call: Call) -> None:
    decision = _decision_on_screen(call, "number")
    options, number = call.offer.options if call.offer else (), whole_number(call.verb)
    if call.rest or number is None or not 1 <= number <= len(options):
        raise NotUnderstood(f"Type one number, from 1 to {len(options)}. `options` lists them.")
    if (option := options[number - 1]) == GO_BACK:
        call.app.playing.ask_again(call.visit, decision.table)
        return
    verb, _, rest = (
        option.command if call.visit.preferences.is_a_program else option.typed
    ).partition(" ")
    await act(call, decision, verb, rest)


async def take_free_text(call: Call, verb: str, typed: str, warning: str) -> None:
    decision = _decision_on_screen(call, "number" if typed.isdigit() else "line")
    await act(call, decision, verb, typed, warning)


async def take_enter(call: Call, command: str) -> None:
    await act(call, _decision_on_screen(call, "Enter"), command, "")


def refuse_if_late(call: Call, what: str) -> None:
    if not call.tagged:
        call.app.playing.refuse_if_late(call.visit, what)


def _decision_on_screen(call: Call, what: str) -> OpenDecision:
    """The decision for a line with no verb, which counts only for the one that was on screen."""
    refuse_if_late(call, what)
    decision = open_decision(call)
    if not call.tagged and call.on_screen != decision.pending.id:
        raise Stale(f"That {what} was typed before these options came, so it was not played.")
    return decision
