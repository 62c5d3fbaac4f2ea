"""Sending an invitation, and finding the table that one leads to."""

from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import marked
from hogwarts_mud.visits.letters import Invited
from hogwarts_mud.visits.visit import Visit


def send_invitation(sender: Visit, guest: Visit, table: Table, news: str, command: str) -> None:
    table.visits.post.send(Invited(sender.name, table.id), [guest])
    data = {"from": sender.name, "table": table.id, "game": table.game.key, "command": command}
    table.visits.send(guest, Text([marked(news)], topic="invitation", data=data))


def invited_to(tables: Tables, visit: Visit, typed_name: str) -> ListedTable:
    """The table of the named person's invitation, or of the latest. Refuses one that is no use."""
    senders = [name for name in visit.invitations if not visit.ignores_name(name)]
    if not senders:
        raise Illegal("Nobody has invited you. `tables` lists those that you can `join`.")
    sender = choice("invitation", typed_name, senders) if typed_name else senders[-1]
    table = tables.find(visit.invitations[sender])
    if table and not table.ended and table.takes_players:
        return table
    why = f"{sender}'s table has closed."
    if table and table.running:
        watch = f" You can `watch {table.id}`." if table.access.watchable else ""
        watch = "" if visit.table == table.id and visit.role != "watching" else watch
        why = f"{sender}'s invitation has lapsed, as the game has started.{watch}"
    for other in reversed(senders):
        still = tables.find(visit.invitations[other])
        if still and still.takes_players and not still.ended:
            raise Illegal(f"{why} `accept {other}` takes up another.")
    raise Illegal(why)
