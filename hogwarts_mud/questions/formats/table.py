"""Finding the questions among the rows of a CSV file or a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeGuard

from hogwarts_mud.questions.formats.columns import row_draft
from hogwarts_mud.questions.formats.entry import Entry, attempt
from hogwarts_mud.questions.formats.keys import LABEL
from hogwarts_mud.questions.formats.names import find_parts, lacking, naming_fault
from hogwarts_mud.questions.question import DIFFICULTIES, BadEntry

SAMPLE = 200  # the rows searched for a header, not counting empty ones
MOST_COLUMNS = 1024
NO_HEADER = 'no header row that names a "question" and an "answer" column'

Row = tuple[int, list[str] | BadEntry]  # its number, and its cells without surrounding space


def sampled(rows: Iterable[Row]) -> tuple[list[Row], Iterator[Row]]:
    """The first rows and the rest, without empty ones or rules of dashes."""
    filled = (row for row in rows if isinstance(row[1], BadEntry) or "".join(row[1]).strip("-:="))
    return list(islice(filled, SAMPLE)), filled


def _is_wide(cells: list[str] | BadEntry) -> TypeGuard[list[str]]:
    return isinstance(cells, list) and sum(map(bool, cells)) > 1


def _is_title(cells: list[str] | BadEntry) -> bool:
    return isinstance(cells, list) and sum(map(bool, cells)) == 1 and "?" not in "".join(cells)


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
        start = [_is_title(cells) for _, cells in sample].index(False)
        sample.insert(start, (0, implied or []))
    for number, cells in sample[:start]:
        if looks_like_question(cells):
            yield number, BadEntry("the row is above the header")
    header: tuple[str, ...] = ()
    names: set[str] = set()
    for number, cells in chain(sample[start:], rest):
        if isinstance(cells, BadEntry):
            yield number, cells
            continue
        lowered = set(map(str.lower, cells))
        # Joined files repeat the header, perhaps in another order.
        if not header or lowered == names or ("question" in lowered and is_header(cells)):
            header, names = tuple(cells[:MOST_COLUMNS]), lowered
            if fault := naming_fault(header):
                yield number, BadEntry(f"in the header, {fault}")
        elif found := attempt(row_draft, header, cells):
            yield number, found
