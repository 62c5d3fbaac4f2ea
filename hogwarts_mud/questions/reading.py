"""Reading a question file of any supported format."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hogwarts_mud.questions.formats.decoding import decode
from hogwarts_mud.questions.formats.delimited import find_separator, read_delimited
from hogwarts_mud.questions.formats.entry import BadFile, Entry
from hogwarts_mud.questions.formats.json_text import read_json
from hogwarts_mud.questions.formats.table import NO_HEADER
from hogwarts_mud.questions.formats.trivia_qa import read_trivia_qa
from hogwarts_mud.questions.question import Question
from hogwarts_mud.settings.files import SetupError

MOST_BYTES, MOST_LINES, MOST_ENTRIES = 256_000_000, 20_000_000, 1_000_000
_HEAD = 100_000  # the characters that tell the format
_NOT_PACKS = {
    b"\xd0\xcf\x11\xe0": "an old .xls or a workbook with a password; save it as plain .xlsx or CSV",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"%PDF": "a PDF, not a question file",
    b"{\\rtf": "rich text; save it as plain text",
    b"<!doctype html": "a web page; download the raw file",
}
_JSON = re.compile(r'[\s\[]*+[{\]]\s*(["}]|\Z)')
_YAML = re.compile(r"^(AUTHOR|DESCRIPTION|CONFIG):|:\s++- |\?[\"']?: ", re.MULTILINE)


def read_questions(path: Path) -> Iterator[Question | SetupError]:
    """Each entry in order: a question, or what is wrong with it, by file and line.

    Raises SetupError if the file as a whole cannot be read.
    """
    count = 0
    try:
        for count, (place, found) in enumerate(_entries(path), 1):
            if count > MOST_ENTRIES:
                raise BadFile(f"more than {MOST_ENTRIES:,} entries; split it")
            if isinstance(found, Question):
                yield found
            else:
                yield SetupError(path, f"line {place}" if isinstance(place, int) else place, found)
    except BadFile as error:
        raise SetupError(path, error) from error
    if not count:
        raise SetupError(path, "there are no questions in it")


def _entries(path: Path) -> Iterator[Entry]:
    raw = _contents(path)
    start = raw[:100].lstrip().lower()
    for signature, cause in _NOT_PACKS.items():
        if start.startswith(signature.lower()):
            raise BadFile(cause)
    if raw.startswith(b"PK\x03\x04"):
        # Imported late, as YAML is: the server reads the built-in box at every start.
        from hogwarts_mud.questions.formats.workbook import read_workbook

        return read_workbook(raw)
    text = decode(raw)
    if not text or text.isspace():
        raise BadFile("the file is empty")
    if text.count("\n") > MOST_LINES:
        raise BadFile(f"more than {MOST_LINES:,} lines; split it")
    return _text_entries(text, path.suffix.lower())


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the read is limited too.
            if os.fstat(file.fileno()).st_size <= MOST_BYTES:
                raw = file.read(MOST_BYTES + 1)
                if len(raw) <= MOST_BYTES:
                    return raw
    except IsADirectoryError as error:
        raise BadFile("a folder; name the files in it") from error
    except OSError as error:
        raise BadFile(f"cannot be read ({error.strerror})") from error
    raise BadFile(f"larger than {MOST_BYTES:,} bytes; split it")


def _text_entries(text: str, suffix: str) -> Iterator[Entry]:
    """The content decides. The extension only settles doubts."""
    head = text[:_HEAD]
    named_yaml = suffix in (".yaml", ".yml")
    if _JSON.match(head) and (not named_yaml or '"question"' in head):
        return read_json(text)
    if re.search(r"^ *#Q", head, re.MULTILINE) and re.search(r"^ *\^", head, re.MULTILINE):
        return read_trivia_qa(text)
    if separator := find_separator(head):
        return read_delimited(text, separator)
    if not named_yaml and re.search(r'^ *\{\s*"', head, re.MULTILINE):
        return read_json(text)
    if named_yaml or _YAML.search(head):
        from hogwarts_mud.questions.formats.red_yaml import read_yaml

        return read_yaml(text)
    if re.match(r"\s*#Q", head):
        return read_trivia_qa(text)
    if suffix in (".json", ".jsonl"):
        return read_json(text)
    raise BadFile(f"not JSON, Red's YAML or OpenTriviaQA's text, and as a table it has {NO_HEADER}")
