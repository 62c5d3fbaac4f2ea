"""CSV and its kin, split into rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from hogwarts_mud.questions.formats.entry import LONGEST_ENTRY, attempt
from hogwarts_mud.questions.formats.table import Row, sampled
from hogwarts_mud.questions.question import BadEntry

_MOST_LINES = 100  # in one row
_DECLARED = re.compile(r'"?sep=([^"\n])', re.IGNORECASE)


def samples(head: str) -> dict[str, list[Row]]:
    """The first rows under each separator that the text might have."""
    declared = _DECLARED.match(head)
    signs = (declared[1] if declared else "") + "\t;,|"
    return {sign: sampled(split_rows(head, sign))[0] for sign in signs}


def split_rows(text: str, separator: str) -> Iterator[Row]:
    lines = text.split("\n")
    at = 1 if _DECLARED.match(text) else 0
    while at < len(lines):
        found = attempt(_row, lines, at, separator)
        yield at + 1, found if isinstance(found, BadEntry) else [cell.strip() for cell in found[0]]
        at += 1 if isinstance(found, BadEntry) else found[1]


def _row(lines: Sequence[str], at: int, separator: str) -> tuple[list[str], int]:
    """The cells, and how many lines they took. A reader for each row keeps a bad quote local."""
    line = lines[at]
    if len(line) > LONGEST_ENTRY:
        raise BadEntry(f"the line is longer than {LONGEST_ENTRY:,} characters")
    if '"' not in line:
        return line.split(separator), 1
    window = (f"{lines[index]}\n" for index in range(at, min(at + _MOST_LINES, len(lines))))
    reader = csv.reader(window, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    with suppress(csv.Error):
        cells, taken = next(reader), reader.line_num
        if taken == 1 or not _swallows(lines[at : at + taken], cells, separator):
            return cells, taken
    return _typed_row(line, separator), 1


def _swallows(lines: Sequence[str], cells: Sequence[str], separator: str) -> bool:
    """Whether a cell of several lines is really rows, between two stray quotes."""
    tall = next((cell for cell in cells if "\n" in cell), "")
    # Prose has a space after its commas, or digits around them.
    sign = re.escape(separator)
    divided = re.search(rf"(?<!\d){sign}\S|{sign}[^\s\d]|\?{sign}", tall)
    return bool(divided) and all(separator in line for line in lines if line.strip())


def _typed_row(line: str, separator: str) -> list[str]:
    """A line that is not strict CSV, as in: "Hamlet" is by whom?,Shakespeare"""
    sign = re.escape(separator)
    cells = []
    pattern = rf'(?:^|{sign})(?: *"((?>(?:[^"]++|"")*))" *(?={sign}|$)|([^{sign}]*))'
    for inside, bare in re.findall(pattern, f" {line}"):
        if bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise BadEntry("a quote is opened and not closed")
        cells.append(bare or inside.replace('""', '"'))
    return cells
