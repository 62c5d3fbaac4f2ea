"""A stored game as an asciicast (version 2) of its screen."""

import json
from collections.abc import Iterator
from dataclasses import replace

from hogwarts_mud.engine.events import Viewer
from hogwarts_mud.engine.panel import Space
from hogwarts_mud.protocol.messages import Message
from hogwarts_mud.replay.player import SECONDS_A_STEP, ReplayPlayer
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.store.games import GameTimeline, StoredGame
from hogwarts_mud.terminal.client import USUAL_SCREEN, Terminal
from hogwarts_mud.terminal.editor.editor import Editor
from hogwarts_mud.terminal.screen.frame_content import FrameContent, replay_content
from hogwarts_mud.terminal.screen.log import Log
from hogwarts_mud.terminal.screen.screen import Screen

_LAST_FRAME_SECONDS = 5


class _FrameClock(Clock):
    seconds = 0.0

    def now(self) -> float:
        return self.seconds


def cast(stored: StoredGame, viewer: Viewer, timeline: GameTimeline) -> Iterator[str]:
    terminal, clock = Terminal("xterm-256color", {}, *USUAL_SCREEN), _FrameClock()
    messages: list[Message] = []
    player = ReplayPlayer(stored, viewer, messages.append, clock, timeline, None)

    def content(space: Space) -> FrameContent:
        return replay_content(player, space)._replace(hint="")

    editor = Editor(0, lambda typed: [], lambda typed: None)
    preferences = replace(terminal.preferences(), mouse=False)
    screen = Screen(terminal, editor, preferences, content, clock, Log(clock))
    size = {"width": terminal.columns, "height": terminal.rows}
    about = {"timestamp": int(timeline.times[0]), "title": f"{stored.game.title}, game {stored.id}"}
    yield json.dumps({"version": 2, **size, **about, "env": {"TERM": terminal.kind}})
    while True:
        for message in messages:
            screen.show(message)
        messages.clear()
        yield json.dumps([clock.seconds, "o", screen.frame()])
        if player.at_the_end:
            break
        clock.seconds += SECONDS_A_STEP
        player.step(1)
    yield json.dumps([clock.seconds + _LAST_FRAME_SECONDS, "o", screen.finish()])
