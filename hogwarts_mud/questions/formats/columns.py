"""One row of a table as a question, given the table's header."""

import ast
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from hogwarts_mud.questions.formats.names import find_parts, other_options, position
from hogwarts_mud.questions.question import BadEntry, Question, checked_question
from hogwarts_mud.text.clean import quoted

LABEL = re.compile(r"(?:option|choice|answer)? ?\(?(?:([a-j])|([1-9]))[.)]?", re.I | re.ASCII)
# As JSON or pandas writes a list of strings.
_WRITTEN_LIST = re.compile(r"""\[(?>\s*+(["'])(?:(?!\1)[^\\\n]|\\["'\\nu])*\1\s*+,?)*\]""")


class Columns:
    def __init__(self, names: Sequence[str], sample: Iterable[Sequence[str]]) -> None:
        self._parts = find_parts(tuple(names))
        self._width = len(names)
        self._named = max(index for index, name in enumerate(names, 1) if name)
        # "2" may be the second option or the option "2". The table's other rows tell which.
        readings = [self._readings(cells) for cells in sample]
        self._leaning = sum((text is None) - (label is None) for text, label in readings)

    def question(self, cells: Sequence[str]) -> Question:
        question, answer = self._cell(cells, "question"), self._cell(cells, "answer")
        shifted = len(cells) > self._width and answer.endswith("?") and "?" not in question
        if shifted or any(cells[self._named :]):
            raise BadEntry(
                f"the row has more cells than the header's {self._named}; "
                "name every column, and put text that holds the separator in quotes"
            )
        wrong = self._list(cells, "wrong")
        if options := self._list(cells, "options"):
            answer = self._chosen(cells, answer, options)
            wrong += other_options(answer, options)
        category, difficulty = self._cell(cells, "category"), self._cell(cells, "difficulty")
        accept = self._list(cells, "accept")
        return checked_question(question, answer, accept, wrong, category, difficulty)

    def _cell(self, cells: Sequence[str], part: str) -> str:
        indexes = self._parts.get(part)
        return cells[indexes[0]] if indexes and indexes[0] < len(cells) else ""

    def _list(self, cells: Sequence[str], part: str) -> list[str]:
        """Several columns hold an item each, and a lone column holds a list."""
        indexes = self._parts.get(part, ())
        if len(indexes) > 1:
            return [cells[index] if index < len(cells) else "" for index in indexes]
        return _items(cell) if (cell := self._cell(cells, part)) else []

    def _readings(self, cells: Sequence[str]) -> tuple[int | None, int | None]:
        """The option that the answer means as text, and the one it means as a letter or number."""
        answer, options = self._cell(cells, "answer"), self._list(cells, "options")
        labelled = None
        if label := LABEL.fullmatch(answer):
            index = ord(label[1].lower()) - ord("a") if label[1] else int(label[2]) - 1
            labelled = index if any(options[index : index + 1]) else None
        return position(answer, options), labelled

    def _chosen(self, cells: Sequence[str], answer: str, options: Sequence[str]) -> str:
        text, label = self._readings(cells)
        if label is None or label == text or (text is not None and self._leaning < 0):
            return answer
        if text is None and self._leaning < 0 and answer.isdigit():
            return answer  # a number among answers in words is a slip, not a position
        if text is not None and not self._leaning:
            raise BadEntry(f"the answer {quoted(answer)} is one choice's text and another's label")
        return options[label]


def _items(cell: str) -> list[str]:
    if _WRITTEN_LIST.fullmatch(cell):
        with suppress(SyntaxError, ValueError):
            return list(ast.literal_eval(cell))
    separator = next((sign for sign in "|;" if sign in cell), "\n")
    return [item.strip() for item in cell.split(separator)]
