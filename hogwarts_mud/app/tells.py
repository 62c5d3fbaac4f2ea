"""Private messages, which are tells and invitations, and who may send them to whom."""

from hogwarts_mud.app import afk
from hogwarts_mud.app.app import App
from hogwarts_mud.app.speech import PRIVATE, Utterance
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.updates import KNOWS_THE_ANSWER
from hogwarts_mud.tables.wording import way_in
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Span, line
from hogwarts_mud.visits.visit import Visit


def tell(app: App, visit: Visit, other: Visit, typed: str) -> None:
    said = app.speech.utter(visit, "tell", typed)
    _require_no_rated_game(app, visit, other)
    require_taken(app, visit, other, said)
    heading = Span(f"{visit.shown_name} tells you: ", PRIVATE)
    own = Span(f"You tell {other.shown_name}: ", PRIVATE)
    visit.note_talk_with(other, may_reply=True)
    app.speech.deliver(visit, said, [other], heading, own)
    if other.afk:
        words = afk.words_left(app, other, visit)
        away = f"{other.name} is away from the keyboard{f': {words}' if words else '.'}"
        app.visits.send(visit, Text([line(away)]))


def require_taken(app: App, visit: Visit, other: Visit, said: Utterance) -> None:
    """Refuses a tell or an owl that the other does not take. An ignore is not given away."""
    if not app.speech.live_secrets(visit) <= other.knows_secrets_of:
        raise Illegal(KNOWS_THE_ANSWER)
    if other.preferences.tells == "known" and _is_a_strange_guest(visit, other):
        raise Illegal(
            "A guest can tell only people they have met. Try `chat WORDS`, or `register`.",
            "not_taken",
        )
    # The two have one refusal, so that it does not show who has safe talk.
    if not _is_welcome(visit, other) or said.words_for(other) is None:
        raise Illegal(
            f"{other.name} is not taking that tell. You can `say` one of the `phrases` where they "
            "are, which everyone can hear.",
            "not_taken",
        )


async def invite(app: App, visit: Visit, table: Table, other: Visit) -> None:
    """An invitation has no words but its sender's name, so by default any guest may send one."""
    app.sanctions.require_unmuted(visit)
    _require_no_rated_game(app, visit, other)
    if not takes_wordless(app, visit, other):
        raise Illegal(
            f"{other.name} is not taking that invitation. They can still `{way_in(table)}`.",
            "not_taken",
        )
    await app.hosting.invite(visit, table, other)
    visit.note_talk_with(other, may_reply=True)


def takes_wordless(app: App, visit: Visit, other: Visit) -> bool:
    """Whether the other takes what has no words of the sender's but a name."""
    # One name after another could spell anything.
    has_a_typed_name = app.visits.as_guest_name(visit.name) is None
    is_unsafe = other.safe_talk and has_a_typed_name and _is_a_strange_guest(visit, other)
    return not is_unsafe and _is_welcome(visit, other)


def _require_no_rated_game(app: App, visit: Visit, other: Visit) -> None:
    app.speech.require_no_rated_game(visit)
    if app.speech.rated_game_of(other):
        raise Illegal(
            f"{other.name} has a seat in a rated game, and gets no private messages until it ends.",
            "rated_game",
        )


def _is_a_strange_guest(sender: Visit, hearer: Visit) -> bool:
    return not (
        sender.account or sender.played_at & hearer.played_at or hearer.has_talked_with(sender)
    )


def _is_welcome(sender: Visit, hearer: Visit) -> bool:
    wanted = hearer.preferences.tells
    is_shut_out = wanted == "off" or (wanted == "accounts" and not sender.account)
    return not is_shut_out or hearer.awaits_reply_from(sender)
