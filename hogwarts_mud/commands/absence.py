"""Stepping away, and writing to those who are away."""

from dataclasses import replace

from hogwarts_mud.app import afk, owls
from hogwarts_mud.app.standings import shown_account
from hogwarts_mud.commands.arguments import name_and_words
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import CommandSet
from hogwarts_mud.commands.phrases import complete_phrase
from hogwarts_mud.commands.talking import tell
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.refusals import Illegal, NotUnderstood

commands = CommandSet("Talk")


@commands.command(
    "owl NAME WORDS", "Write to an account, even if it is away.", complete=complete_phrase
)
async def send_owl(call: Call) -> None:
    app, visit = call.app, call.visit
    name, words = name_and_words(call)
    if not name:
        await read_owls(call)
        return
    if not words:
        raise NotUnderstood("It goes `owl NAME WORDS`. To read your own, `owls`.")
    other = app.visits.with_name(name)
    if other and not (other.account and app.speech.rated_game_of(other)):
        await tell(replace(call, verb="tell"))
    elif (account := await shown_account(app, name, visit.origin)) is None:
        raise NotUnderstood(f"No owl can find {quoted(name)}. It needs an account's whole name.")
    elif account.id == visit.account_id:
        raise Illegal("That is you.")
    else:
        await owls.send(app, visit, account, words)


@commands.command("owls", "Read the owls that have come for you.")
async def read_owls(call: Call) -> None:
    await owls.read(call.app, call.visit)


@commands.command("afk [WORDS]", "Show that you have stepped away.", complete=complete_phrase)
async def step_away(call: Call) -> None:
    if call.visit.afk and not call.rest:
        afk.come_back(call.app, call.visit)
    else:
        afk.step_away(call.app, call.visit, call.rest)
