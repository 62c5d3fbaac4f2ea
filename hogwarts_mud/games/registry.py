"""Every game that can be played, by the word that commands use for it."""

import inspect
import re
from importlib.metadata import EntryPoint, entry_points

from hogwarts_mud.engine.game import AnyGame, Game
from hogwarts_mud.games.case.game import Case
from hogwarts_mud.games.mystery.game import Mystery
from hogwarts_mud.games.quiz.game import Quiz
from hogwarts_mud.games.trivia.game import Trivia
from hogwarts_mud.settings.files import SetupError

GAMES: dict[str, type[AnyGame]] = {game.key: game for game in (Mystery, Trivia, Quiz, Case)}
_REQUIRED = ("key", "title", "seats", "levels", "rules_version", "events")


def register_installed_games() -> None:
    """Adds the games that installed packages offer. A faulty one is a SetupError that names it."""
    for entry in sorted(entry_points(group="hogwarts_mud.games"), key=lambda each: each.name):
        game = _load(entry)
        if GAMES.setdefault(game.key, game) is not game:
            raise _error(entry, f"the key {game.key} is taken by {GAMES[game.key].title}")


def _load(entry: EntryPoint) -> type[AnyGame]:
    try:
        game = entry.load()
    except Exception as error:
        raise _error(entry, f"cannot be imported ({type(error).__name__}: {error})") from error
    if not (inspect.isclass(game) and issubclass(game, Game)):
        raise _error(entry, "is not a subclass of hogwarts_mud.engine.game.Game")
    missing = [name for name in _REQUIRED if not hasattr(game, name)]
    if missing := missing + sorted(game.__abstractmethods__):
        raise _error(entry, f"does not define {', '.join(missing)}")
    if not re.fullmatch("[a-z][a-z0-9]*", str(game.key)):
        raise _error(entry, f"its key must be one word in lower case, not {game.key!r}")
    return game


def _error(entry: EntryPoint, cause: str) -> SetupError:
    package = entry.dist.name if entry.dist else "unknown"
    return SetupError(f"The game {entry.name} ({entry.value}) of the package {package}", cause)
