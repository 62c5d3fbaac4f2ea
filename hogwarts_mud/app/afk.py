"""Being away from the keyboard, and who is shown the words that were left."""

from hogwarts_mud.app.app import App
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.visit import AwayNote, Visit

_LONGEST = 60


def step_away(app: App, visit: Visit, typed: str) -> None:
    note = AwayNote()
    if typed:
        said = app.speech.utter(visit, "afk", typed)
        app.speech.require_no_rated_game(visit)
        if len(said.words) > _LONGEST:
            raise Illegal(f"Say it in at most {_LONGEST} characters.")
        app.speech.count(visit, "afk")
        note = AwayNote(said.words, said.safe_words)
    visit.set_afk(note)
    app.visits.notify(visit, "You are marked as away from the keyboard, until your next command.")


def come_back(app: App, visit: Visit) -> None:
    if visit.afk:
        visit.set_afk(None)
        app.visits.notify(visit, "You are back at the keyboard.")


def words_left(app: App, visit: Visit, reader: Visit) -> str:
    """Those that the reader may see, which are then kept in case they are reported."""
    note, speech = visit.afk, app.speech
    words = note and (note.safe_words if reader.safe_talk or visit.safe_talk else note.words)
    if not (note and words) or reader.ignores(visit) or app.sanctions.on(visit, "mute"):
        return ""
    if speech.rated_game_of(visit) or speech.rated_game_of(reader):
        return ""
    if not speech.live_secrets(visit) <= reader.knows_secrets_of:
        return ""
    if note.is_new_to(reader.id):
        app.recent_talk.note(visit, [reader], "afk", note.words)
    return words
