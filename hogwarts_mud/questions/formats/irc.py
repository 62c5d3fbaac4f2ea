"""The lists of chat bots: `question*answer*other answer`, or the same with backticks."""

import re
from collections.abc import Iterator

from hogwarts_mud.questions.formats.entry import BadFile, Draft, Entry, attempt
from hogwarts_mud.questions.question import BadEntry

_APOSTROPHE = re.compile(r"(?<=[a-zA-Z])`(?=(?:s|t|re|ll|ve|d|m) )")
_CORE = re.compile(r"(?<!\w)#(\w[^#]*+)(?<! )#")  # the part that is enough: Jane #Austen#


def _lines(text: str) -> Iterator[tuple[int, str]]:
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    return ((number, line) for number, line in numbered if line and line[:2] not in ("# ", "//"))


def irc_separator(head: str) -> str | None:
    """The sign that most lines have between two texts."""
    lines = [line for _, line in _lines(head)]
    counts = {sign: sum(sign in line.strip(sign) for line in lines) for sign in "`*"}
    return next((sign for sign, count in counts.items() if count * 2 > len(lines)), None)


def read_irc(text: str, separator: str) -> Iterator[Entry]:
    heads = [line.split(separator) for _, line in _lines(text[:10_000])]
    if sum(parts[1].endswith("?") for parts in heads if parts[1:]) * 2 > len(heads):
        raise BadFile(f"its questions come after the first {separator}; each should start its line")
    for index, (number, line) in enumerate(_lines(text)):
        if index or separator in line or "?" in line:  # a title may come first
            yield number, attempt(_draft, line, separator)


def _draft(line: str, separator: str) -> Draft:
    parts = _APOSTROPHE.sub("'", line).rstrip(separator).split(separator)
    if len(parts) < 2:
        raise BadEntry(f"there is no {separator} before an answer")
    # A question mark shows where the question ends, whatever signs come before it.
    end = next((at for at, part in enumerate(parts[:-1], 1) if part.rstrip().endswith("?")), 0)
    question, keys = separator.join(parts[: end or 1]), parts[end or 1 :]
    is_product = not end and question.rstrip()[-1:].isdigit() and keys[0].lstrip()[:1].isdigit()
    if len(keys) > 1 and (is_product or any(re.fullmatch(r"[^\W\d]?", key) for key in keys[:-1])):
        raise BadEntry(f"a {separator} may be part of the text, so the answer is unclear")
    cores = [core for key in keys for core in _CORE.findall(key)]
    return Draft(question, [_CORE.sub(r"\1", key) for key in keys], cores)
