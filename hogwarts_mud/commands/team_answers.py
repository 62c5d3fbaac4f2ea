"""Telling a team which of them has answered for it, where answers are secret until all are in."""

from hogwarts_mud.commands.call import Call
from hogwarts_mud.engine.decision import PASS, Action
from hogwarts_mud.engine.events import HIDDEN_WORDS
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.style import line


def tell_teammates(call: Call, table: Table, action: Action, round_number: int) -> None:
    """Typed words are hidden from whoever would not be shown them in the game's own events."""
    visit, seat = call.visit, table.seat(call.visit)
    if not (seat and table.game.all_at_once and action.verb in ("answer", "pick", PASS.verb)):
        return
    if table.pending(visit) and (view := table.view(visit)) and view.round == round_number:
        return  # it was vague, as they have all been told
    is_hidden = call.app.speech.hides_answers_of(visit)
    for mate in (each for each in table.sitting_in(seat) if each is not visit):
        if action.verb == PASS.verb:
            did = "passed for your team."
        elif action.verb == "answer" and (is_hidden or mate.safe_talk or mate.ignores(visit)):
            did = f"answered for your team: {HIDDEN_WORDS}."
        else:
            did = f'answered for your team: "{action.args[0]}".'
        data = {"table": table.id, "round": round_number}
        news = Text([line(f"{visit.name} {did}")], topic="team_answer", data=data)
        table.visits.send(mate, news)
