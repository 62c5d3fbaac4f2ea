"""The editing keys: one table, and one application that is never run, for all sessions.

prompt_toolkit's default bindings are left out, since they can end or suspend the server, start
a program, or repeat a key any number of times.
"""

from collections.abc import Callable
from functools import cache
from typing import Literal, TypeAlias, cast

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.application.current import set_app
from prompt_toolkit.clipboard import Clipboard
from prompt_toolkit.filters import Condition, FilterOrBool, has_completions, has_suggestion
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput

from hogwarts_mud.terminal.editor.line_buffer import LineBuffer
from hogwarts_mud.terminal.keys import ALT_Y

Action: TypeAlias = str | Callable[[LineBuffer], None]  # a str is readline's name for a command

_UP, _DOWN = (Keys.Up, Keys.ControlP), (Keys.Down, Keys.ControlN)
_RIGHT, _END = (Keys.Right, Keys.ControlF), (Keys.End, Keys.ControlE)
_UNDO = (Keys.ControlUnderscore, Keys.ControlZ)
# These would copy a password from the line, or put other text in its place.
NOT_IN_A_PASSWORD = frozenset({*_UP, *_DOWN, *_UNDO, Keys.Tab, Keys.BackTab, Keys.ControlR})
IN_A_SEARCH = frozenset({Keys.ControlR, Keys.Backspace, Keys.ControlG})  # other keys end it

_TABLE = KeyBindings()


def _bind(
    keys: tuple[Keys, ...],
    action: Action,
    when: FilterOrBool = True,
    undo: Literal["each", "first", "never"] = "never",
) -> None:
    """Adds a binding that wins over earlier ones. `undo` says which of a run are steps to undo."""

    def handle(event: KeyPressEvent) -> None:
        if isinstance(action, str):
            get_by_name(action).call(event)
        else:
            action(cast(LineBuffer, event.current_buffer))

    def is_a_step(event: KeyPressEvent) -> bool:
        return undo == "each" or (undo == "first" and not event.is_repeat)

    for key in keys:
        _TABLE.add(key, filter=when, save_before=is_a_step)(handle)


@Condition
def _searching() -> bool:
    return cast(LineBuffer, get_app().current_buffer).search is not None


def _accept_suggestion(buffer: LineBuffer) -> None:
    if buffer.suggestion:
        buffer.insert_text(buffer.suggestion.text)


def _shorten_search(buffer: LineBuffer) -> None:
    if buffer.search:
        buffer.search_for(buffer.search.text[:-1])


_bind((Keys.Left, Keys.ControlB), "backward-char")
_bind(_RIGHT, "forward-char")
_bind((Keys.Home, Keys.ControlA), "beginning-of-line")
_bind(_END, "end-of-line")
_bind((Keys.ControlLeft,), "backward-word")
_bind((Keys.ControlRight,), "forward-word")
_bind((Keys.Backspace,), "backward-delete-char", undo="first")
_bind((Keys.Delete, Keys.ControlD), "delete-char", undo="first")
_bind((Keys.ControlT,), "transpose-chars", undo="each")
_bind((Keys.ControlW,), "unix-word-rubout", undo="each")
_bind((Keys.ControlDelete,), "kill-word", undo="each")
_bind((Keys.ControlU,), "unix-line-discard", undo="each")
_bind((Keys.ControlK,), "kill-line", undo="each")
_bind((Keys.ControlY,), "yank", undo="each")
_bind((ALT_Y,), "yank-pop")
_bind(_UNDO, "undo")
_bind(_UP, "previous-history", undo="first")
_bind(_DOWN, "next-history", undo="first")
_bind((*_RIGHT, *_END), _accept_suggestion, has_suggestion, undo="each")

_bind((Keys.Tab, Keys.BackTab), LineBuffer.open_menu, undo="each")
_bind((Keys.Tab, Keys.Right, *_DOWN), LineBuffer.complete_next, has_completions)
_bind((Keys.BackTab, Keys.Left, *_UP), LineBuffer.complete_previous, has_completions)
_bind((Keys.Escape, Keys.ControlG), LineBuffer.cancel_completion, has_completions)

_bind((Keys.ControlR,), LineBuffer.search_back, undo="each")
_bind((Keys.ControlR,), LineBuffer.search_back, _searching)
_bind((Keys.Backspace,), _shorten_search, _searching)
_bind((Keys.ControlG,), LineBuffer.cancel_search, _searching)

BOUND = frozenset(binding.keys[0] for binding in _TABLE.bindings)


def new_processor() -> KeyProcessor:
    return KeyProcessor(_TABLE)


@cache
def _application() -> tuple[Application[None], BufferControl]:
    control = BufferControl()
    app = Application[None](Layout(Window(control)), input=DummyInput(), output=DummyOutput())
    # Or each key would start a timer, to wait for the rest of a chord. Its manual allows None.
    app.timeoutlen = None  # type: ignore[assignment]
    return app, control


def process(key: Keys, processor: KeyProcessor, buffer: LineBuffer, ring: Clipboard) -> None:
    """Runs a key's binding. The application has a session's buffer and ring for only that long."""
    app, control = _application()
    idle = control.buffer, app.clipboard
    control.buffer, app.clipboard = buffer, ring
    try:
        with set_app(app):
            processor.feed(KeyPress(key))
            processor.process_keys()
    finally:
        control.buffer, app.clipboard = idle
