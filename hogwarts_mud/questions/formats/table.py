"""Finding the questions among the rows of a CSV file or a sheet."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import TypeGuard

from hogwarts_mud.questions.formats.entry import Draft, Entry, attempt
from hogwarts_mud.questions.formats.keys import LABEL
from hogwarts_mud.questions.formats.names import LISTS, drafted, find_parts, lacking, naming_fault
from hogwarts_mud.questions.question import DIFFICULTIES, BadEntry

SAMPLE = 200  # the rows searched for a header, not counting empty ones
MOST_COLUMNS = 1024
NO_HEADER = 'no header row that names a "question" and an "answer" column'
_STRING = r"""(["'])(?:(?!\1)[^\\\n]|\\["'\\nu])*\1"""
_WRITTEN_LIST = re.compile(rf"\[(?>\s*+{_STRING}\s*+,?)*\]")  # by JSON, pandas or numpy
# What an export puts before text that a spreadsheet would take for a formula, number or date.
_GUARD = re.compile(r"^'(?=[-'=+@.(\d])")

Row = tuple[int, list[str] | BadEntry]  # its number, and its cells without surrounding space


def sampled(rows: Iterable[Row]) -> tuple[list[Row], Iterator[Row]]:
    """The first rows and the rest, without empty ones or rules of dashes."""
    filled = (row for row in rows if isinstance(row[1], BadEntry) or "".join(row[1]).strip("-:="))
    return list(islice(filled, SAMPLE)), filled


def _is_wide(cells: list[str] | BadEntry) -> TypeGuard[list[str]]:
    return isinstance(cells, list) and sum(map(bool, cells)) > 1


def is_header(cells: Sequence[str]) -> bool:
    parts = find_parts(tuple(cells[:MOST_COLUMNS]))
    has_both = "question" in parts and "answer" in parts
    # Not a question whose choices happen to be Q and A.
    return has_both and not any(cell.endswith("?") for cell in cells[: parts["question"][0] + 1])


def find_header(sample: Sequence[Row]) -> int | None:
    headers = (i for i, (_, row) in enumerate(sample) if isinstance(row, list) and is_header(row))
    return next(headers, None)


def header_fault(sample: Sequence[Row]) -> str | None:
    """What is wrong with a row that names a question column or an answer column, but not both."""
    for number, cells in sample[:10]:
        if _is_wide(cells) and not looks_like_question(cells):
            names = tuple(name for name in cells[:MOST_COLUMNS] if len(name) > 1)
            if find_parts(names).keys() & {"question", "answer"}:
                return f"in the header on line {number}, {lacking(names)}"
    return None


def looks_like_question(cells: list[str] | BadEntry) -> bool:
    return _is_wide(cells) and any("?" in cell for cell in cells)


def implied_header(sample: Sequence[Row]) -> list[str] | None:
    """Names for a table without them, if it is plainly question, answer and perhaps wrong ones."""
    rows = [cells for _, cells in sample if _is_wide(cells)]
    if not rows or len(rows) * 2 < len(sample):
        return None
    margin = next(index for index, cell in enumerate(rows[0]) if cell)
    asked = ["".join(cells[margin : margin + 1]).endswith("?") for cells in rows]
    # A first row that asks nothing may be a header in words that we do not know.
    if not asked[0] or sum(asked) * 2 < len(rows):
        return None
    columns = [[c for c in column if c] for column in zip_longest(*rows, fillvalue="")][margin:]
    usual = [column for column in columns[2:] if len(column) * 2 > len(rows)]
    # One more column could be anything, and these signs mean categories, levels or options.
    if len(usual) not in (0, 2, 3) or any(
        len(set(column)) * 2 <= len(column)
        or all(cell.lower() in DIFFICULTIES or LABEL.fullmatch(cell) for cell in column)
        for column in (usual and [columns[1], *usual])
    ):
        return None
    if usual and any(len({*filter(None, row)}) < sum(map(bool, row)) for row in rows):
        return None
    return [""] * margin + ["question", "answer"] + ["wrong"] * len(usual)


def read_table(rows: Iterable[Row], implied: list[str] | None = None) -> Iterator[Entry]:
    """The entries under the header. `implied` names the columns of a table that has none."""
    sample, rest = sampled(rows)
    if (start := find_header(sample)) is None:
        titles = [isinstance(c, list) and not (_is_wide(c) or "?" in "".join(c)) for _, c in sample]
        start = titles.index(False)
        sample.insert(start, (0, implied or []))
    for number, cells in sample[:start]:
        if looks_like_question(cells):
            yield number, BadEntry("the row is above the header")
    header: tuple[str, ...] = ()
    for number, cells in chain(sample[start:], rest):
        if isinstance(cells, BadEntry):
            yield number, cells
            continue
        lowered, names = set(map(str.lower, cells)), set(map(str.lower, header))
        # Joined files repeat the header, perhaps in another order.
        if not header or lowered == names or ("question" in lowered and is_header(cells)):
            header = tuple(cells[:MOST_COLUMNS])
            if fault := naming_fault(header):
                yield number, BadEntry(f"in the header, {fault}")
        elif found := attempt(_draft, header, cells):
            yield number, found


def _draft(names: tuple[str, ...], cells: Sequence[str]) -> Draft | None:
    """None for a row that has only what a template fills in, such as its number or instructions."""
    padded = [*cells, *[""] * (len(names) - len(cells))]
    texts = {part: [padded[at] for at in places] for part, places in find_parts(names).items()}
    question, answer = texts["question"][0], texts["answer"][0]
    needed = (text for part in ("question", "answer", *LISTS) for text in texts.get(part, ()))
    if (question.endswith("(required)") or not any(needed)) and "?" not in "".join(cells):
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
