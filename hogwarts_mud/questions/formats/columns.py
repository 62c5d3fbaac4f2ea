"""One row of a table as a draft, given the table's header."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from hogwarts_mud.questions.formats.entry import Draft
from hogwarts_mud.questions.formats.names import LISTS, drafted, find_parts
from hogwarts_mud.questions.question import BadEntry

_STRING = r"""(["'])(?:(?!\1)[^\\\n]|\\["'\\nu])*\1"""
_WRITTEN_LIST = re.compile(rf"\[(?>\s*+{_STRING}\s*+,?)*\]")  # by JSON, pandas or numpy
# What an export puts before text that a spreadsheet would take for a formula, number or date.
_GUARD = re.compile(r"^'(?=[-'=+@.(\d])")


def row_draft(names: tuple[str, ...], cells: Sequence[str]) -> Draft | None:
    """None for a row that has only what a template fills in, such as its number."""
    padded = [*cells, *[""] * (len(names) - len(cells))]
    texts = {part: [padded[at] for at in places] for part, places in find_parts(names).items()}
    question, answer = texts["question"][0], texts["answer"][0]
    needed = (text for part in ("question", "answer", *LISTS) for text in texts.get(part, ()))
    if not any(needed) and "?" not in "".join(cells):
        return None
    named = max(index for index, name in enumerate(names, 1) if name)
    if any(cells[named:]) or (len(cells) > len(names) and "?" in answer and "?" not in question):
        advice = "name every column, and put text that holds the separator in quotes"
        raise BadEntry(f"the row has more cells than the header's {named}; {advice}")
    if any(texts.get("verbatim", ())):
        texts = {part: [_GUARD.sub("", text) for text in texts[part]] for part in texts}
        return drafted(names, texts, is_html=False)
    for part, (first, *others) in texts.items():  # a lone column may hold a list
        if not others and (part in LISTS or (part == "answer" and _WRITTEN_LIST.fullmatch(first))):
            texts[part] = _items(first, [*"|;\n", ", ", ","] if part == "options" else "|;\n")
    return drafted(names, texts, is_html=None)


def _items(cell: str, separators: Sequence[str]) -> list[str]:
    if _WRITTEN_LIST.fullmatch(cell):
        with suppress(SyntaxError, ValueError):
            return [ast.literal_eval(item[0]) for item in re.finditer(_STRING, cell)]
    separator = next((sign for sign in separators if sign in cell), "|")
    return [item.strip() for item in cell.split(separator)]
