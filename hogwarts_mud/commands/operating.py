"""The commands of admin@."""

from hogwarts_mud.accounts.given_passwords import new_password
from hogwarts_mud.app.descriptions import whereabouts
from hogwarts_mud.commands.arguments import account_named
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.moderation.sanctions import explained
from hogwarts_mud.store.moderation import Effect, Sanction
from hogwarts_mud.tables.wording import describe_table
from hogwarts_mud.text.clean import fold, quoted, skeleton, whole_number
from hogwarts_mud.text.dates import date_and_time, end_of, with_short_time
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import BOLD, FAINT, Line, Span, counted, line, marked
from hogwarts_mud.visits.origin import origin_of
from hogwarts_mud.visits.visit import Visit

commands = CommandSet("Operating", for_spectators=True)
_MOST_ROWS = 200
_USUAL = {"ban": "7d", "mute": "1h"}


def _list(call: Call, rows: list[Line], nothing: str) -> None:
    more = [line(f"And {len(rows) - _MOST_ROWS} more.")] if len(rows) > _MOST_ROWS else []
    call.reply([*rows[:_MOST_ROWS], *more] or [line(nothing)])


def _when(at: float) -> Span:
    return Span(f"{date_and_time(at)} ", FAINT)


@commands.command("sessions [TEXT]", "Who is connected, from where; or those who match.")
async def sessions(call: Call) -> None:
    def facts(each: Visit) -> str:
        origin = each.origin
        kind = "account" if each.account else "guest"
        kind += f" {each.account.name}" if each.account and each.account.name != each.name else ""
        kind = "stranger" if each.must_log_in else kind
        kind = f"operator {origin.operator}" if origin.operator else kind
        way = "ssh" if not origin.telnet else "tls" if origin.encrypted else "telnet"
        way = "web" if origin.is_web else way
        way += f" {origin.key.fingerprint}" if origin.key else ""
        where = "at the door" if each.must_log_in else whereabouts(call.app, each, call.visit)
        return f" {kind}, {origin.address}, {way}, {where}"

    told = ((each.shown_name, facts(each)) for each in call.app.visits.connected())
    found = (pair for pair in told if fold(call.rest) in fold("".join(pair)))
    _list(call, [line(Span(name, BOLD), rest) for name, rest in found], "Nobody matches.")


@commands.command("tables", "Every open table, private ones too.")
async def tables(call: Call) -> None:
    ranked = sorted(call.app.tables.listed(), key=lambda table: table.is_deserted)
    _list(call, [describe_table(table, call.visit) for table in ranked], "No tables are open.")


@commands.command("kick NAME [WHY]", "Disconnect someone. Their seat is kept.")
async def kick(call: Call) -> None:
    name, _, reason = call.rest.partition(" ")
    other = call.app.visits.with_name(name)
    if other is None:
        raise NotUnderstood(f"Nobody here is called {quoted(name)}. See `sessions`.")
    await call.app.operators.kick(call.visit, other, reason)
    call.notify(f"{other.name} is disconnected.")


async def _target(call: Call, effect: Effect) -> tuple[tuple[str, str, str], list[str]]:
    """Whom a sanction is for, as its kind, value and name; and the words that are left."""
    words = call.rest.split()
    has_kind = words[1:] and words[0].lower() in ("account", "key", "address", "everyone")
    kind = words.pop(0).lower() if has_kind else ""
    if not words:
        raise NotUnderstood(f"Whom? See `help {call.verb}`.")
    value, *rest = words
    if value.startswith("SHA256:") and kind in ("", "key"):
        return ("key", value, value), rest
    if kind in ("", "address", "everyone") and (address := origin_of(value.removesuffix("/64"))):
        return (kind or "address", address, address), rest
    app, here = call.app, call.app.visits.with_name(value)
    name = here.account.name if here and here.account else value
    if kind in ("", "account") and (account := await app.store.account_named(name)):
        return ("account", skeleton(account.name), account.name), rest
    other = app.recent_talk.person(here) if here else await app.complaints.guest_called(value)
    unknown = f"{quoted(value, 60)} is no {kind or 'account, key or address'}."
    if other is None:
        raise NotUnderstood(f"{unknown} No guest of that name is here, just gone or reported.")
    origin = {"address": other.address, "everyone": other.address, "key": other.key}.get(kind)
    if origin is not None:
        return (kind, origin, origin if other.account_id else other.name), rest
    if not kind and effect == "mute":
        return ("guest", f"{other.address} {other.name}", other.name), rest
    raise NotUnderstood(f"{unknown} For a guest, `{call.verb} address {other.name}`.")


@commands.command(
    "ban [account|key|address|everyone] WHO [30m|12h|7d|forever] [WHY]",
    "Keep someone out; 7d by default.",
)
@commands.command(
    "mute [account|key|address|everyone] WHO [30m|12h|7d|forever] [WHY]",
    "Stop someone talking; 1h by default.",
)
async def impose(call: Call) -> None:
    effect: Effect = "ban" if call.verb == "ban" else "mute"
    target, rest = await _target(call, effect)
    rest = with_short_time(" ".join(rest)).split()
    named = bool(rest) and (rest[0][0].isdigit() or rest[0].lower() == "forever")
    length = rest.pop(0).lower() if named else _USUAL[effect]
    until = end_of(length, call.app.clock.timestamp())
    sanction = Sanction(effect, *target, until, " ".join(rest))
    hit = await call.app.operators.impose(call.visit, sanction)
    rows = [line(_told(sanction), f" ({counted(hit, 'session')} here)")]
    if sanction.kind == "address":
        does = "shuts out" if effect == "ban" else "mutes"
        rows.append(line(f"That {does} every guest at that address, which may be a whole school."))
    call.reply(rows)


def _told(sanction: Sanction) -> Line:
    heading = Span(f"{sanction.effect} {sanction.kind} {sanction.target} ", BOLD)
    guest = f"({sanction.shown}) " if sanction.shown != sanction.target else ""
    return line(heading, guest, explained(sanction))


@commands.command("unban WHO", "Lift a ban.")
@commands.command("unmute WHO", "Lift a mute.")
async def lift(call: Call) -> None:
    typed = fold(call.rest.split()[-1]) if call.rest else ""
    in_force = (each for each in call.app.sanctions if each.effect == call.verb[2:])
    found = [each for each in in_force if typed in (fold(each.shown), fold(each.target))]
    if not found:
        raise NotUnderstood(f"No {call.verb[2:]} is on {quoted(call.rest, 60)}. See `bans`.")
    for sanction in found:
        await call.app.operators.lift(call.visit, sanction)
        call.notify(f"The {sanction.effect} on {sanction.target} is lifted.")


@commands.command("bans", "The bans and mutes in force.", "mutes")
async def bans(call: Call) -> None:
    _list(call, list(map(_told, call.app.sanctions)), "There are none.")


@commands.command("announce WORDS", "Tell everyone who is connected.")
async def announce(call: Call) -> None:
    if not call.rest:
        raise NotUnderstood("Announce what?")
    await call.app.operators.announce(call.visit, call.rest)


@commands.command("end ID [WHY]", "Abandon a table's game.")
async def end(call: Call) -> None:
    number, _, reason = call.rest.removeprefix("table ").partition(" ")
    table = await call.app.moves.table_numbered(call.visit, whole_number(number))
    if table is None or table.ended:
        raise Illegal(f"No table {quoted(number)} is open. See `tables`.")
    await call.app.operators.end_table(call.visit, await call.app.moves.reach(table), reason)
    call.notify(f"Table {table.id} has ended.")


@commands.command("reset NAME", "Give an account a new password, shown once.", "resetpassword")
async def reset(call: Call) -> None:
    account = await account_named(call, call.rest.removeprefix("password "))
    hashed = await call.app.accounts.passwords.hashed(password := new_password(), "")
    await call.app.operators.reset_password(call.visit, account, hashed)
    call.reply([marked(f"The password for {account.name} is now `{password}`")])


@commands.command("unlink NAME", "Remove all of an account's SSH keys.")
async def unlink(call: Call) -> None:
    account = await account_named(call, call.rest)
    await call.app.operators.unlink_keys(call.visit, account)
    call.notify(f"No key signs {account.name} in now.")


@commands.command(
    "reload", "Read the rooms again, and the questions, boards and cards for new tables."
)
async def reload(call: Call) -> None:
    await call.app.reload(call.visit)
    call.notify("Reloaded. Running games keep what they began with.")


@commands.command("audit", "What operators have done lately.")
async def audit(call: Call) -> None:
    acts = await call.app.store.audit_log(_MOST_ROWS)
    rows = [
        line(_when(at), f"{who} ", Span(act, BOLD), f" {detail}") for at, who, act, detail in acts
    ]
    _list(call, rows[::-1], "Nothing yet.")
