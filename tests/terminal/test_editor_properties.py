"""Whatever keys are pressed, a password stays in its line and the editor stays within bounds."""

import gc
from types import FunctionType, ModuleType

from hypothesis import example, given, settings
from hypothesis import strategies as st
from prompt_toolkit.keys import Keys

from hogwarts_mud.commands.password_masking import password_starts
from hogwarts_mud.terminal.editor.bindings import BOUND
from hogwarts_mud.terminal.editor.editor import LONGEST_SEARCH, MOST_KILLS, Editor
from hogwarts_mud.terminal.editor.history import MOST_LINES
from hogwarts_mud.terminal.editor.line_buffer import UNDO_STEPS
from hogwarts_mud.terminal.keys import ALT_Y

SECRET, LIMIT = "§¶", 40  # no other text has these characters
KEYS = st.sampled_from(sorted({*BOUND, Keys.Enter, Keys.ControlC}))
TEXT = st.sampled_from(["login ", "Ann", " ", "x", "say café ", "\u0301", "猫", "l"])
CLICKS = st.tuples(st.just("choose"), st.integers(-1, 3)) | st.tuples(st.just("replace_line"), TEXT)
STEPS = st.lists(st.one_of(KEYS, KEYS, KEYS, TEXT, CLICKS), max_size=25)


class Rig:
    """An editor, and all that it has shown or given out, but for the lines that were entered."""

    def __init__(self):
        self.masked, self.seen = False, []
        self.editor = Editor(LIMIT, self._complete, self._hidden_from)

    def _complete(self, typed):
        self.seen.append(typed)
        words = [word for word in ("login", "look") if word.startswith(typed.rpartition(" ")[2])]
        return [(word, "") for word in words]

    def _hidden_from(self, typed):
        return 0 if self.masked else password_starts(typed)

    def do(self, *steps):
        editor = self.editor
        for step in steps:
            if isinstance(step, tuple):
                getattr(editor, step[0])(step[1])
            elif step is Keys.Enter and not editor.finds_nothing:
                self.seen.append(editor.for_the_log)
                editor.take_line()
            elif isinstance(step, Keys):
                editor.press(step)
            else:
                editor.insert(step)
            self.seen += [editor.prompt, editor.window(80)[0], editor.suggestion]
            assert len(editor.text) <= LIMIT

    def held(self):
        """Every string that the editor refers to, however indirectly."""
        found, visited, waiting = [], {id(self), id(self.editor)}, [self.editor]
        while waiting:
            for each in gc.get_referents(waiting.pop()):
                if isinstance(each, str):
                    found.append(each)
                elif id(each) not in visited and not isinstance(
                    each, type | ModuleType | FunctionType
                ):
                    visited.add(id(each))
                    waiting.append(each)
        return found


@settings(max_examples=150, deadline=None, derandomize=True)
@given(STEPS, st.sampled_from(["login Ann ", "password ", "prompt", "late"]), STEPS, STEPS)
@example([], "login Ann ", [Keys.Home, Keys.ControlDelete, Keys.Enter, Keys.Up], [])
@example([], "login Ann ", [Keys.Left, Keys.Left, Keys.ControlT, Keys.Enter], [])
@example([], "login Ann ", [Keys.Left, Keys.ControlU, Keys.ControlY, Keys.ControlZ], [])
@example([], "login Ann ", [Keys.ControlW, Keys.ControlU, Keys.ControlY, ALT_Y], [])
@example([], "prompt", [Keys.Enter], [Keys.ControlZ, Keys.Up])
@example([], "prompt", [], [Keys.Left, "x", Keys.ControlU, Keys.ControlY])
@example([], "late", [Keys.ControlU], [Keys.ControlZ, Keys.ControlY])
def test_a_password_is_never_shown_or_kept(before, how, during, after):
    rig = Rig()
    rig.do(*before, Keys.ControlC)
    if how == "late":  # it is typed and edited before its prompt has come
        rig.do(SECRET, Keys.Left, "x")
        rig.masked = True
        rig.seen = [rig.editor.window(80)[0]]
    else:
        rig.masked = how == "prompt"
        rig.do("" if rig.masked else how, *SECRET)
    rig.do(*during)
    rig.masked = False
    rig.do(*after, Keys.Enter, Keys.Enter)
    assert not set(SECRET) & set("".join(rig.seen + rig.held()))


def test_text_that_is_no_password_would_be_noticed():
    rig = Rig()
    rig.do(SECRET, Keys.ControlU, Keys.Enter)
    assert SECRET in rig.held()


def test_a_name_can_be_mended_in_front_of_a_password():
    rig = Rig()
    rig.do("login An secret", Keys.ControlLeft, Keys.Left, "n")
    assert (rig.editor.window(80)[0], rig.editor.text) == ("login Ann ******", "login Ann secret")


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(KEYS | TEXT, min_size=2, max_size=6))
@example(["x", Keys.Enter, "y", Keys.Enter])
@example(["ab", Keys.ControlT, Keys.Backspace, Keys.Backspace])
@example(["ab ", Keys.ControlU, Keys.ControlY, Keys.ControlY])
@example(["login A b", Keys.ControlW, Keys.ControlW, Keys.ControlW])
@example([Keys.ControlR, "search "])
def test_nothing_grows_when_keys_are_repeated(steps):
    rig = Rig()
    unused = len(rig.held())
    rig.do(*steps * 120)
    held = [each for each in rig.held() if not isinstance(each, Keys)]
    assert max(map(len, held)) <= max(LIMIT, LONGEST_SEARCH)
    assert len(held) - unused <= MOST_LINES + 2 * UNDO_STEPS + MOST_KILLS + 50


def test_the_latest_steps_can_always_be_undone():
    rig, lines = Rig(), []
    for number in range(4 * UNDO_STEPS + 3):
        lines.append(rig.editor.text)
        rig.do(("replace_line", str(number)))
    for line in reversed(lines[-UNDO_STEPS:]):
        rig.do(Keys.ControlZ)
        assert rig.editor.text == line


def test_a_click_finishes_a_word_of_the_menu_if_it_is_still_there():
    rig = Rig()
    rig.do("l", Keys.Tab, Keys.Tab, ("choose", 2), ("choose", 1), ("choose", 0))
    assert (rig.editor.text, rig.editor.menu) == ("look ", ())


def test_a_yank_past_the_limit_is_cut_and_marks_the_line():
    rig = Rig()
    rig.do("x" * 30, Keys.ControlU, "end", Keys.Home, Keys.ControlY, Keys.ControlY)
    assert (rig.editor.text, rig.editor.overflowed) == ("x" * 37 + "end", True)
