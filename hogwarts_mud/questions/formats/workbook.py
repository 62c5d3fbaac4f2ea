"""Excel's .xlsx: every sheet that holds a table of questions."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from hogwarts_mud.questions.formats import table
from hogwarts_mud.questions.formats.cells import shown
from hogwarts_mud.questions.formats.entry import BadFile, Entry, attempt
from hogwarts_mud.questions.question import BadEntry
from hogwarts_mud.text.clean import quoted

MOST_UNPACKED, MOST_SWELLING = 512_000_000, 100  # real workbooks swell about 10 times
_ALWAYS_SMALL = 10_000_000
_MOST_ROWS = 1_048_576  # Excel's own limit


def read_workbook(raw: bytes) -> Iterator[Entry]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which are not read
    try:
        yield from _entries(raw)
    except BadFile:
        raise
    except Exception as error:  # zipfile, zlib, XML and openpyxl share no error class
        raise BadFile(f"a damaged workbook ({error.__cause__ or error!s:.100})") from error


def _entries(raw: bytes) -> Iterator[Entry]:
    members = zipfile.ZipFile(io.BytesIO(raw)).infolist()
    # zipfile reads no more than the stated sizes, so they can be trusted.
    size = sum(member.file_size for member in members)
    limit = min(MOST_UNPACKED, max(_ALWAYS_SMALL, MOST_SWELLING * len(raw)))
    if size > limit:
        raise BadFile(f"it unpacks to {size:,} bytes; the limit for this file is {limit:,}")
    if not any(member.filename.startswith("xl/workbook") for member in members):
        raise BadFile("a zip archive but not an .xlsx; unpack it, or save it as .xlsx or CSV")
    # openpyxl gives formulas or their values, and only both tell one that was never calculated.
    values = cache(partial(load_workbook, io.BytesIO(raw), read_only=True, data_only=True))
    for sheet in load_workbook(io.BytesIO(raw), read_only=True).worksheets:
        place = f"sheet {quoted(sheet.title)}"
        sample, rest = table.sampled(_rows(sheet, values))
        if (implied := table.implied_header(sample)) or table.find_header(sample) is not None:
            for number, entry in table.read_table(chain(sample, rest), implied):
                yield f"{place}, row {number}", entry
        elif table.header_fault(sample) or any(table.looks_like_question(row) for _, row in sample):
            yield place, BadEntry(table.header_fault(sample) or f"it has {table.NO_HEADER}")


def _numbered(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    return enumerate(sheet.iter_rows(), 1)


def _rows(sheet: Any, values: Callable[[], Any]) -> Iterator[table.Row]:
    calculated = None
    for number, row in _numbered(sheet):
        if number > _MOST_ROWS or len(row) > table.MOST_COLUMNS:
            raise BadFile(f"a sheet is over {_MOST_ROWS:,} rows or {table.MOST_COLUMNS:,} columns")
        saved = row
        if any(cell.data_type == "f" for cell in row):
            calculated = calculated or _numbered(values()[sheet.title])
            saved = next(cells for at, cells in calculated if at == number)
        yield number, attempt(list, map(_text, row, saved))


def _text(cell: Any, saved: Any) -> str:
    if saved.value is None:
        if cell.data_type == "f" and saved.data_type != "str":
            raise BadEntry("a formula has no value yet; save the file from a spreadsheet")
        return ""
    if saved.data_type == "e":
        raise BadEntry(f"a cell shows the error {saved.value:.20}")
    if isinstance(saved.value, str):
        return unescape(saved.value).strip()
    return shown(saved.value, saved.number_format)
