"""Handing a thing to another person."""

from hogwarts_mud.app.app import App
from hogwarts_mud.app.speech import SPEAKER, Utterance
from hogwarts_mud.app.tells import takes_wordless
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Span
from hogwarts_mud.visits.visit import Visit


async def give(app: App, visit: Visit, other: Visit, key: str) -> None:
    """It has no words but its giver's name, so it goes by the rules for an invitation."""
    castle, speech = app.castle, app.speech
    thing = castle.lore.things[key]
    app.sanctions.require_unmuted(visit)
    speech.require_no_rated_game(visit)
    if thing.room is None:
        raise Illegal(f"You earned {thing.name}, and {other.name} will want to do the same.")
    if other.table or speech.rated_game_of(other) or not takes_wordless(app, visit, other):
        raise Illegal(f"{other.name} is not taking presents just now.", "not_taken")
    if castle.gifts.minutes_to_wait(visit):
        raise Illegal("That is enough presents for now. Wait a minute.")
    castle.gifts.count(visit)
    await castle.finds.change(visit, drop=[key])
    words, heading = f"gives {thing.name} to {other.name}.", Span(f"* {visit.shown_name} ", SPEAKER)
    own, theirs = f"give {thing.name} to {other.name}.", f"gives you {thing.name}."
    said = Utterance("emote", visit.name, words, words, own, (other.name, theirs))
    # One who ignores them gets nothing, and the giver cannot tell.
    if speech.deliver(visit, said, [other], heading, Span("* You ", SPEAKER)):
        await castle.finds.change(other, add=[key])
