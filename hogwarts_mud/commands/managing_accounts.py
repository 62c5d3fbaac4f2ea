"""`accounts`, on admin@."""

import json

from hogwarts_mud.app.account_admin import AccountAdmin, row_of
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.protocol.messages import Export
from hogwarts_mud.text.clean import fold
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import BOLD, Line, Span, line, marked

commands = CommandSet("Accounts", for_spectators=True)
_MOST_ROWS = 200
_SECONDS_TO_REPEAT = 60
_VERBS = ("list", "add", "rename", "program", "export", "delete")
_USAGE = (
    "It goes `accounts list [TEXT]`, `accounts add NAME... [--safe-talk]`, "
    "`accounts rename OLD NEW`, `accounts program NAME on|off`, "
    "`accounts export NAME` or `accounts delete NAME [--yes]`."
)


@commands.command(
    "accounts [list|add|rename|program|export|delete] [NAME]",
    "List the accounts; make some; rename, mark, export or erase one.",
    complete=lambda call, typed: () if typed else _VERBS,
)
async def accounts(call: Call) -> None:
    assert call.visit.origin.operator
    admin = AccountAdmin(call.app, call.visit.origin.operator)
    verb, *words = call.rest.split() or ["list"]
    match verb.lower(), words:
        case "list", ["--json"]:
            call.reply([line(json.dumps(each._asdict())) for each in await admin.listed()])
        case "list", _:
            call.reply(await _list(admin, " ".join(words)))
        case "add", [_, *_]:
            names = [word for word in words if word != "--safe-talk"]
            passwords = await admin.add(names, safe_talk=names != words)
            rows = [f"The password for {name} is `{each}`" for name, each in passwords.items()]
            call.reply([*map(marked, rows), line("A password is shown only this once.")])
        case "rename", [old, new]:
            call.notify(await admin.rename(await admin.named(old), new))
        case "program", [name, state] if state.lower() in ("on", "off"):
            call.notify(await admin.mark_as_program(await admin.named(name), state.lower() == "on"))
        case "export", [name]:
            call.send(Export(await admin.export(await admin.named(name))))
        case "delete", [name]:
            await _delete(call, admin, name, asks=call.visit.preferences.is_interactive)
        case "delete", [name, "--yes" | "-y"] | ["--yes" | "-y", name]:
            await _delete(call, admin, name, asks=False)
        case _:
            raise NotUnderstood(_USAGE)


async def _delete(call: Call, admin: AccountAdmin, name: str, asks: bool) -> None:
    account, now = await admin.named(name, exactly=True), call.app.clock.now()
    asked_of, at = call.visit.erasure_asked or (None, now)
    if asks and (asked_of != account.id or now - at > _SECONDS_TO_REPEAT):
        call.visit.note_erasure_asked(account.id, now)
        again = f"repeat that within a minute, or type `accounts delete {name} --yes`"
        call.notify(f"Erase {name} for good? Nothing is done yet. To go on, {again}.")
        return
    call.reply([line(row) for row in (await admin.delete(account)).splitlines()])


async def _list(admin: AccountAdmin, wanted: str) -> list[Line]:
    rows = [
        line(
            Span(name, BOLD),
            f" of {house}, made {made}, last game {played}",
            notes and f": {notes}",
        )
        for name, house, made, played, notes in map(row_of, await admin.listed())
        if fold(wanted) in fold(f"{name} {house} {notes}")
    ]
    if (more := len(rows) - _MOST_ROWS) > 0:
        return [*rows[:_MOST_ROWS], marked(f"And {more} more. `accounts list TEXT` finds some.")]
    return rows or [line("No account matches." if wanted else "There are no accounts.")]
