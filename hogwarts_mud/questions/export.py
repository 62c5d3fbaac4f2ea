"""Writing a pack to a file that reads back the same."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from hogwarts_mud.questions.question import Question

# Opening a CSV file, a spreadsheet runs formulas and rewrites what is like a number or a date.
_UNSAFE_IN_CSV = re.compile(r"(?![1-9]\d{0,10}$)[-'=+@.(\d]")
# Reading drops such an apostrophe, so text that really has one needs a second.
_UNSAFE_IN_XLSX = re.compile(r"'[-'=+@.(\d]")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # a workbook reads _x0041_ as A


def json_line(question: Question) -> str:
    return json.dumps(question._asdict(), ensure_ascii=False) + "\n"


def _rows(questions: Sequence[Question], unsafe: re.Pattern[str]) -> Iterator[list[str]]:
    """A header, then the questions, with an apostrophe before each `unsafe` text."""
    # Two columns at least, because a lone column is read as a list.
    accepted = max([2, *(len(question.accept) for question in questions)])
    wrong = max([2, *(len(question.wrong) for question in questions)])
    yield [
        "question",
        "answer",
        *(f"accept {number}" for number in range(1, accepted + 1)),
        *(f"wrong {number}" for number in range(1, wrong + 1)),
        "category",
        "difficulty",
        "verbatim",
    ]
    for each in questions:
        cells = [each.question, each.answer, *_padded(each.accept, accepted)]
        cells += [*_padded(each.wrong, wrong), each.category or "", each.difficulty, "yes"]
        yield [f"'{cell}" if unsafe.match(cell) else cell for cell in cells]


def _padded(texts: Sequence[str], length: int) -> list[str]:
    return [*texts, *[""] * (length - len(texts))]


def _write_json_lines(path: Path, questions: Sequence[Question]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(map(json_line, questions))


def _write_csv(path: Path, questions: Sequence[Question]) -> None:
    # Excel needs the byte-order mark to see UTF-8. The quotes hold where it splits on semicolons.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(_rows(questions, _UNSAFE_IN_CSV))


def _write_workbook(path: Path, questions: Sequence[Question]) -> None:
    from openpyxl import Workbook  # slow to load
    from openpyxl.cell import WriteOnlyCell

    with path.open("wb") as file:
        book = Workbook(write_only=True)
        sheet = book.create_sheet("Questions")
        for row in _rows(questions, _UNSAFE_IN_XLSX):
            cells = [WriteOnlyCell(sheet, _LIKE_AN_ESCAPE.sub("_x005F_", text)) for text in row]
            for cell in cells:
                cell.data_type, cell.number_format = "s", "@"  # text, now and when it is edited
            sheet.append(cells)
        book.save(file)


WRITERS: dict[str, Callable[[Path, Sequence[Question]], None]] = {
    ".jsonl": _write_json_lines,
    ".csv": _write_csv,
    ".xlsx": _write_workbook,
}
