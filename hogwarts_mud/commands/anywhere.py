"""Commands that work wherever a person is."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app import identity
from hogwarts_mud.app.arrivals import motd_rows
from hogwarts_mud.app.descriptions import (
    map_in_words,
    who_text,
)
from hogwarts_mud.app.naming import guest_name
from hogwarts_mud.app.redisplay import changing_preferences, set_state
from hogwarts_mud.castle.floor_plan import draw_map
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet, Meanings
from hogwarts_mud.engine.panel import LEAST_COLUMNS
from hogwarts_mud.text.dates import month_and_day
from hogwarts_mud.text.layout import picture
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import line, marked, page

commands = CommandSet("Anywhere", mid_question=True)
_SETTINGS = {
    "output": ("screen", "plain", "json"),
    "colour": ("on", "off"),
    "unicode": ("on", "off"),
    "autoshow": ("on", "off"),
    "autopass": ("on", "off"),
    "bell": ("on", "talk", "off"),
    "chat": ("on", "off"),
    "tells": ("all", "known", "accounts", "off"),
    "mouse": ("on", "off"),
    "side": ("on", "off"),
    "state": ("on", "off"),
}
_PURPOSES = {
    "output": "The full screen, plain lines, or JSON.",
    "colour": "Use colours.",
    "unicode": "Draw with more than ASCII.",
    "autoshow": "In Mystery, have a card shown for you.",
    "autopass": "In trivia, pass when you lack the spell.",
    "bell": "Ring for your turn, or only for talk.",
    "chat": "Hear talk to the whole castle.",
    "tells": "Who may send you tells and invitations.",
    "mouse": "Click and scroll.",
    "side": "In trivia, answer the others' questions in secret.",
    "state": "Send a program the game's state.",
    "birthday": "Settles a tie for first turn in trivia.",
}
_TELLERS = {
    "all": "anyone",
    "known": "accounts, and from guests whom you have played or talked with",
    "accounts": "accounts, and from any guest whom you write to after this",
    "off": "nobody but the staff, and anyone whom you write to after this",
}


def _may_rename(call: Call) -> bool:
    return not (call.in_game or call.visit.account)


@commands.command(
    "map", "The castle, or in a game the board and its key.", "board", for_spectators=True
)
async def show_map(call: Call) -> None:
    table, visit = call.table, call.visit
    wants_words = visit.preferences.in_words and call.rest.lower() != "picture"
    columns = visit.preferences.columns
    if table and (view := table.view(visit)):
        if wants_words or columns < LEAST_COLUMNS:
            call.reply(table.report(visit, "look"))
        else:
            ask, voice = table.ask(visit), table.voice(visit)
            call.reply(picture(table.game.text.picture(view, ask, voice, columns)))
    else:
        drawn = None if wants_words else draw_map(call.app.castle.plan, visit.room, columns)
        call.reply(drawn or map_in_words(call.app, visit))


@commands.command("rules [GAME]", "How to play, in two minutes.", for_spectators=True)
async def rules(call: Call) -> None:
    games = call.app.games
    wanted = [games[choice("game", call.rest, games)]] if call.rest else call.games
    call.reply([row for game in wanted for row in page(game.text.rulebook)])


@commands.command("who", "Who is connected.", for_spectators=True)
async def who(call: Call) -> None:
    call.send(who_text(call.app, call.visit))


@commands.command("motd", "The message of the day.", for_spectators=True)
async def motd(call: Call) -> None:
    call.reply(motd_rows(call.app) or [line("There is no message of the day.")])


@commands.command("name NEW", "Change your name.", mid_question=False, offered=_may_rename)
async def name(call: Call) -> None:
    if not call.rest:
        raise NotUnderstood(f"You are {call.visit.name}. To change that, type `name NEW`.")
    await identity.rename(call.app, call.visit, guest_name(call.app, call.visit, call.rest))


def _complete_setting(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return _SETTINGS.get(" ".join(typed), ()) if typed else Meanings(_PURPOSES)


@commands.command(
    "set KEY VALUE",
    "Change a setting. `set` alone lists them.",
    for_spectators=True,
    complete=_complete_setting,
)
async def set_preference(call: Call) -> None:
    preferences = call.visit.preferences
    if not call.rest:
        shown = {True: "on", False: "off"}
        now = {
            key: shown.get(getattr(preferences, key), getattr(preferences, key))
            for key in _SETTINGS
        }
        rows = (f"`set {k} {'|'.join(v)}` ({now[k]}): {_PURPOSES[k]}" for k, v in _SETTINGS.items())
        birthday = f"`set birthday DAY MONTH|off` ({'set' if preferences.birthday else 'off'})"
        call.reply([marked(row) for row in (*rows, f"{birthday}: {_PURPOSES['birthday']}")])
        return
    typed_key, _, typed_value = call.rest.lower().replace("=", " ").partition(" ")
    key = choice("setting", typed_key.replace("color", "colour"), [*_SETTINGS, "birthday"])
    if key == "birthday":
        wanted = None if typed_value.strip() == "off" else month_and_day(typed_value)
        kept = "It settles a tie for first turn in trivia, and is never shown."
        await _choose(
            call, key, wanted, f"Noted. {kept}" if wanted else "Your birthday is forgotten."
        )
        return
    if key == "tells":
        whose = choice("value for tells", typed_value, _SETTINGS[key])
        await _choose(call, key, whose, f"You now take tells from {_TELLERS[whose]}.")
        call.visit.await_no_replies()
        return
    typed_value = typed_value or ("on" if key != "output" else "")
    value = choice(f"value for {key}", typed_value, _SETTINGS[key])
    stored = {"on": True, "off": False}.get(value, value)
    await _choose(call, key, stored, f"Your {key} is now {value}.")


async def _choose(call: Call, key: str, value: object, done: str) -> None:
    is_fixed = call.visit.origin.is_web and key in ("output", "state")
    if is_fixed and value != getattr(call.visit.preferences, key):
        raise Illegal(f"That is for a terminal. Over the web, your {key} stays as it is.")
    if key == "state":
        set_state(call.app, call.visit, bool(value))
    else:
        with changing_preferences(call.app, call.visit):
            await call.app.accounts.choose(call.visit, key, value)
    call.notify(done)


@commands.command(
    "quit", "Disconnect. A seat in a game is kept for you.", "exit", "logout", for_spectators=True
)
async def quit_castle(call: Call) -> None:
    await call.app.browsers.log_out(call.visit)
    call.app.dismiss(call.visit, "Goodbye.", asked_for=True)
