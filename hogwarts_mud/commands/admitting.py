"""The commands of admin@ that say who gets in."""

from hogwarts_mud.app.lockdown import set_lockdown
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.moderation.membership_codes import described, handed_over, membership_code_from
from hogwarts_mud.text.clean import whole_number
from hogwarts_mud.text.refusals import NotUnderstood
from hogwarts_mud.text.style import counted, line

commands = CommandSet("Operating", for_spectators=True)


@commands.command(
    "lockdown [on|off]",
    "Let only members in, at once; or say who can come in.",
    complete=lambda call, typed: () if typed else ("on", "off"),
)
async def lockdown(call: Call) -> None:
    access, word, news = call.app.access, call.rest.lower(), ""
    if word not in ("", "on", "off"):
        raise NotUnderstood("It goes `lockdown on`, `lockdown off`, or `lockdown` to ask.")
    if word and (guests := await set_lockdown(call.app, call.visit, word == "on")):
        news = f" {counted(guests, 'guest')} had to leave."
    call.notify(f"{'' if access.is_locked_down else 'Lockdown is off. '}{access.described()}{news}")


@commands.command(
    "invitations [add [USES] [TIME] [NOTE] | remove N]",
    "The codes that let people register; one use and 14d by default.",
    complete=lambda call, typed: () if typed else ("add", "remove"),
)
async def invitations(call: Call) -> None:
    app, now = call.app, call.app.clock.timestamp()
    verb, *words = call.rest.split() or ["list"]
    if verb.lower() == "add":
        wanted = membership_code_from(words, now)
        made, code = await app.access.add_membership_code(call.visit, wanted)
        rows = handed_over(made, code, app.site)
        if not app.access.needs_membership_codes:
            rows.append('Nobody is asked for it until access = "members", or a lockdown.')
    elif verb.lower() == "remove" and (number := whole_number(" ".join(words))) is not None:
        await app.access.remove_membership_code(call.visit, number)
        rows = [f"Invitation {number} no longer works."]
    elif verb.lower() == "list" and not words:
        found = await app.store.membership_codes(now)
        rows = [*map(described, found)] or ["No invitations are open."]
    else:
        raise NotUnderstood(
            "It goes `invitations`, `invitations add [USES] [TIME] [NOTE]` or "
            "`invitations remove N`."
        )
    call.reply([line(row) for row in rows])
