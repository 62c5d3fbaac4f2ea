"""A stored game as an asciicast (version 2) of its screen."""

import json
from collections.abc import Iterator

from hogwarts_mud.castle.scene import Scene, replay_scene
from hogwarts_mud.castle.viewing import SECONDS_A_STEP, Viewing
from hogwarts_mud.engine.events import Viewer
from hogwarts_mud.protocol.messages import Message
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.games import Annals, StoredGame
from hogwarts_mud.terminal.client import LEAST_SCREEN, Terminal
from hogwarts_mud.terminal.editor import Editor
from hogwarts_mud.terminal.log import Log
from hogwarts_mud.terminal.screen import Screen

_LAST_FRAME_SECONDS = 5


class _Film(Clock):
    seconds = 0.0

    def now(self) -> float:
        return self.seconds


def cast(stored: StoredGame, viewer: Viewer, annals: Annals) -> Iterator[str]:
    terminal, film = Terminal("xterm-256color", {}, *LEAST_SCREEN), _Film()
    messages: list[Message] = []
    viewing = Viewing(stored, viewer, messages.append, film, annals)

    def scene(columns: int) -> Scene:
        return replay_scene(viewing, columns)._replace(hint="")

    editor = Editor(0, lambda typed: [], lambda typed: None)
    screen = Screen(terminal, editor, terminal.preferences(), scene, film, Log(film))
    size = {"width": terminal.columns, "height": terminal.rows}
    about = {"timestamp": int(annals.times[0]), "title": f"{stored.game.title}, game {stored.id}"}
    yield json.dumps({"version": 2, **size, **about, "env": {"TERM": terminal.kind}})
    while True:
        for message in messages:
            screen.show(message)
        messages.clear()
        yield json.dumps([film.seconds, "o", screen.frame()])
        if viewing.at_the_end:
            break
        film.seconds += SECONDS_A_STEP
        viewing.step(1)
    yield json.dumps([film.seconds + _LAST_FRAME_SECONDS, "o", screen.finish()])
