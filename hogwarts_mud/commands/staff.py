"""What an operator says to people, and the switch for an account's safe talk."""

from hogwarts_mud.app import staff
from hogwarts_mud.commands.arguments import account_named, words_given
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import listed

commands = CommandSet("Talking as staff", for_spectators=True)


@commands.command("warn NAME WORDS", "Warn one person. It rings their bell, and stands out.")
@commands.command("tell NAME WORDS", "Write to one person, who can reply.", "whisper")
async def tell(call: Call) -> None:
    name, _, words = call.rest.partition(" ")
    if not words:
        raise NotUnderstood(f"It goes `{call.verb} NAME WORDS`.")
    if (other := call.app.visits.with_name(name)) is None:
        raise NotUnderstood(f"Nobody here is called {quoted(name)}. See `sessions`.")
    await staff.write_to(call.app, call.visit, other, words.strip(), warns=call.verb == "warn")


@commands.command("reply WORDS", "Answer the one person who has written since you last did.", "r")
async def reply(call: Call) -> None:
    teller, names = call.visit.last_teller, call.visit.new_tellers.values()
    if len(names) > 1:
        raise Illegal(f"{listed(names)} have written, so that was not sent. Use `tell NAME WORDS`.")
    other = call.app.visits.get(teller) if isinstance(teller, int) else None
    if other is None:
        raise Illegal(
            "They have gone." if teller else "Nobody awaits a reply. Use `tell NAME WORDS`."
        )
    await staff.write_to(call.app, call.visit, other, words_given(call, "yes"), warns=False)


@commands.command("say [room=ROOM] WORDS", "Talk to the table that you watch, or to a room.")
async def say(call: Call) -> None:
    app, visit, words = call.app, call.visit, words_given(call, "hello")
    first, _, rest = words.partition(" ")
    if first.lower().startswith("room="):
        rooms = Names("room", {key: room.name for key, room in app.castle.plan.rooms.items()})
        room = rooms.one(first.partition("=")[2])
        if not rest:
            raise NotUnderstood("It goes `say room=ROOM WORDS`.")
        await staff.say_in(app, visit, room, rest.strip())
    elif call.table:
        await staff.say_at(app, visit, call.table, words)
    else:
        await staff.say_in(app, visit, visit.room, words)


@commands.command("safetalk NAME on|off", "Keep an account to set phrases, both ways.")
async def safe_talk(call: Call) -> None:
    name, _, value = call.rest.partition(" ")
    if (value := value.strip().lower()) not in ("on", "off"):
        raise NotUnderstood("It goes `safetalk NAME on`, or `safetalk NAME off`.")
    account = await account_named(call, name)
    call.notify(await staff.set_safe_talk(call.app, call.visit, account, value == "on"))
