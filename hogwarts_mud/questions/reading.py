"""Reading a question file: telling its format, then making checked questions of its entries."""

import logging
import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from hogwarts_mud.questions.formats import aiken, flashcards, gift, irc, keys, markup, table
from hogwarts_mud.questions.formats.delimited import samples, split_rows
from hogwarts_mud.questions.formats.entry import BadFile, Draft, Entry
from hogwarts_mud.questions.formats.json_text import read_json
from hogwarts_mud.questions.formats.trivia_qa import read_trivia_qa
from hogwarts_mud.questions.question import BadEntry, Question, checked_question
from hogwarts_mud.settings.decoding import decode
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.text.clean import quoted

log = logging.getLogger(__name__)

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
_LABELLED = re.compile(r"(?im)^[ \t-]*+(?:\d++[.)] *+)?(q|question|a|ans|answer) ?\d*+ ?:.*")
# What comes along from a chat or a terminal: Markdown's fences, colours, and DOS's end of file.
_PASTED = re.compile(r"^```\w*$|\x1b\[[\d;]*m|\x1a", re.MULTILINE)
_OPPOSITES = {"true": "false", "True": "False", "TRUE": "FALSE"}
_OPPOSITES |= {false: true for true, false in _OPPOSITES.items()}


class LeftOut(SetupError):
    """A sound question that cannot be asked in a terminal."""


def read_questions(
    path: Path, encoding: str | None = None, key_style: str | None = None
) -> Iterator[Question | SetupError]:
    """Each entry in order: a question, or what is wrong with it, by file and line.

    `encoding` and `key_style` overrule what the file suggests. Raises SetupError if the file as
    a whole cannot be read.
    """
    try:
        entries = [
            (f"line {place}" if isinstance(place, int) else place, found)
            for place, found in islice(_entries(path, encoding), MOST_ENTRIES + 1)
        ]
        if len(entries) > MOST_ENTRIES:
            raise BadFile(f"more than {MOST_ENTRIES:,} entries; split it")
        if not entries:
            raise BadFile("there are no questions in it")
        style = keys.settle([found for _, found in entries if isinstance(found, Draft)], key_style)
    except BadFile as error:
        raise SetupError(path, error) from error
    for place, found in entries:
        if isinstance(found, BadEntry):
            yield SetupError(path, place, found)
        elif markup.needs_media(found):
            yield LeftOut(path, place, "left out: it needs a picture, a sound or a link")
        else:
            try:
                yield _question(markup.as_text(keys.resolved(found, style)))
            except BadEntry as fault:
                yield SetupError(path, place, fault)


def _question(draft: Draft) -> Question:
    answer, *accept = [*(draft.keys or [""]), *draft.accept]
    wrong = draft.wrong
    if not any(wrong) and answer in _OPPOSITES and _OPPOSITES[answer] not in accept:
        wrong = [_OPPOSITES[answer]]
    return checked_question(draft.question, answer, accept, wrong, draft.category, draft.difficulty)


def _entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    raw = _contents(path)
    start = raw[:100].lstrip().lower()
    for signature, cause in _NOT_PACKS.items():
        if start.startswith(signature.lower()):
            raise BadFile(cause)
    if raw.startswith(b"PK\x03\x04"):
        # Imported late, as YAML is: the server reads the built-in box at every start.
        from hogwarts_mud.questions.formats.workbook import read_workbook

        return read_workbook(raw)
    try:
        text = _PASTED.sub("", decode(raw, path, encoding))
    except UnicodeError as error:
        raise BadFile(f"a binary file, or text that needs another --encoding ({error})") from error
    if not text or text.isspace():
        raise BadFile("the file is empty")
    if text.count("\n") > MOST_LINES:
        raise BadFile(f"more than {MOST_LINES:,} lines; split it")
    return _text_entries(text, path)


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


def _text_entries(text: str, path: Path) -> Iterator[Entry]:
    """The content decides, by the surest signs first. The extension only settles doubts."""
    head, suffix = text[:_HEAD], path.suffix.lower()
    named_yaml = suffix in (".yaml", ".yml")
    if _JSON.match(head) and (not named_yaml or '"question"' in head):
        return read_json(text)
    if re.search(r"^ *#Q", head, re.MULTILINE) and re.search(r"^ *\^", head, re.MULTILINE):
        return read_trivia_qa(text)
    if flashcards.SETTING.search(head, 0, 2000) and head.lstrip().startswith("#"):
        return flashcards.read_anki(text)
    is_gift = not named_yaml and (suffix == ".gift" or gift.SIGN.search(head))
    if not is_gift and _is_one_line_of_cards(text.strip()):
        return _text_entries(text.replace(";", "\n"), path)
    tables = samples(head)
    for sign, sample in tables.items():
        if table.find_header(sample) is not None:
            return table.read_table(split_rows(text, sign))
    if not named_yaml and aiken.SIGN.search(head):
        return aiken.read_aiken(text)
    if is_gift:
        return gift.read_gift(text)
    _refuse_labelled_lines(head)
    for sign, sample in tables.items():
        if implied := table.implied_header(sample):
            return table.read_table(split_rows(text, sign), implied)
    if not named_yaml and re.search(r'^ *\{\s*"', head, re.MULTILINE):
        return read_json(text)
    if not named_yaml and (separator := irc.irc_separator(head)):
        return irc.read_irc(text, separator)
    if named_yaml or _YAML.search(head):
        from hogwarts_mud.questions.formats.red_yaml import read_yaml

        return iter(read_yaml(text))
    if re.match(r"\s*#Q", head):
        return read_trivia_qa(text)
    if suffix in (".json", ".jsonl"):
        return read_json(text)
    return _bare_cards(text, tables, path)


def _refuse_labelled_lines(head: str) -> None:
    """Lines such as "Q: ..." and "A: ..." would pass for a Red list, or for cards with commas."""
    lines = list(_LABELLED.finditer(head))
    answers = [line for line in lines if line[1].lower().startswith("a")]
    if answers and len(lines) > 1:
        raise BadFile(
            f"it has labelled lines such as {quoted(answers[0][0].strip(), 60)}, but not the "
            'lettered choices of Aiken; put it in a table under "question" and "answer"'
        )


def _is_one_line_of_cards(text: str) -> bool:
    """Quizlet can put semicolons between its cards, in place of line ends."""
    cards = [] if "\n" in text else text.rstrip(";").split(";")
    return len(cards) > 1 and any(all(card.count(sign) == 1 for card in cards) for sign in "\t,")


def _bare_cards(text: str, tables: dict[str, list[table.Row]], path: Path) -> Iterator[Entry]:
    """Two columns with no header are the weakest sign of a pack, so what was assumed is said."""
    for sign, sample in tables.items():
        if fault := table.header_fault(sample):
            raise BadFile(fault)
        names = flashcards.card_header(sample)
        if names and (sign == "\t" or path.suffix.lower() != ".csv"):
            log.warning("%s: no header, so every row is read as %s then %s", path, *names)
            return table.read_table(split_rows(text, sign), names)
    first = quoted(text.lstrip().partition("\n")[0][:100], 60)
    asking = (row for rows in tables.values() for _, row in rows if table.looks_like_question(row))
    if (width := max((len(row) for row in asking if isinstance(row, list)), default=0)) > 2:
        raise BadFile(
            f"a table of {width} columns that starts {first}, with {table.NO_HEADER}; "
            'add one, with "option 1", "option 2" and so on above any choices'
        )
    raise BadFile(f"in no known format: it starts {first}, and as a table it has {table.NO_HEADER}")
