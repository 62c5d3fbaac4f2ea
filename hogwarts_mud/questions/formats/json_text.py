"""Finding the entries in JSON: one to a line, in an array, or in Open Trivia DB's responses.

Entries are decoded one at a time, so that each has a line and a broken one costs only itself.
"""

import json
import re
from collections.abc import Iterator

from hogwarts_mud.questions.formats.entry import LONGEST_ENTRY, Entry, attempt
from hogwarts_mud.questions.formats.json_entry import json_question
from hogwarts_mud.questions.question import BadEntry

_DEEPEST = 3  # lists around an entry
_STRING = r'"(?:[^"\\]++|\\.){0,1000}"'  # bounded, since each repeat takes memory
_MEMBER = rf'\s*+"[^"]*+"\s*+:\s*+(?:{_STRING}|[\w.-]++|\{{[^{{}}]*+\}}|\[[^\[\]]*+\])\s*+'
_OPENING = re.compile(rf'\[|\{{(?:{_MEMBER},){{0,20}}?\s*+"(?:results?|questions)"\s*+:\s*+\[')
_CLOSING = re.compile(rf"\]\s*+(?:(?:,{_MEMBER}){{0,20}},?\s*+\}})?")
_BETWEEN = re.compile(r"(?:[\s,]++|(?://|#).*+){1,1000}")
_NEXT_OBJECT = re.compile(r"(?:\n[ \t]*+|\}[ ,]*+)(?=\{)")
_REST_OF_LINE = re.compile(r".*")
_FAILURE = re.compile(r'"response_code"\s*:\s*"?([1-9]\d{0,8})')
_FAILURES = {
    "1": "too few questions for the query",
    "2": "invalid parameter",
    "3": "session token not found",
    "4": "session token used up",
    "5": "too many requests",
}
# Numbers stay as written, and an object is a tuple of pairs so that a repeated key shows.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple,
    parse_int=str,
    parse_float=str,
    parse_constant=lambda _: None,
    strict=False,
)


def read_json(text: str) -> Iterator[Entry]:
    at = counted = depth = 0
    line, damaged = 1, False
    while (at := _past_gaps(text, at)) < len(text):
        line += text.count("\n", counted, at)
        counted = at
        opening = _OPENING.match(text, at) if depth < _DEEPEST else None
        if bracket := opening or (depth and _CLOSING.match(text, at)):
            depth += 1 if opening else -1
            at = bracket.end()
            if failure := _FAILURE.search(bracket[0]):
                cause = _FAILURES.get(failure[1], "unknown")
                yield line, BadEntry(f"Open Trivia DB sent response_code {failure[1]} ({cause})")
            continue
        try:
            value, length = _value(text, at, line)
        except BadEntry as fault:
            yield line, fault
            at, damaged = _after_fault(text, at, depth), True
        else:
            yield line, attempt(json_question, value)
            at += length
    if depth and not damaged:
        yield line, BadEntry("the list is never closed; the file may have been cut short")


def _past_gaps(text: str, at: int) -> int:
    while gap := _BETWEEN.match(text, at):
        at = gap.end()
    return at


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.search(text, at)
    return found.end() if found else len(text)


def _value(text: str, at: int, line: int) -> tuple[object, int]:
    """Decodes a slice, because each JSON error counts the lines of all the text it was given."""
    try:
        try:
            return _DECODER.raw_decode(text[at : at + 2000])
        except json.JSONDecodeError:
            return _DECODER.raw_decode(text[at : at + LONGEST_ENTRY])
    except RecursionError as error:
        raise BadEntry("the JSON is nested too deeply") from error
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        ran_out = cause == "Unterminated string" or error.pos > LONGEST_ENTRY - 10
        if ran_out and len(text) - at > LONGEST_ENTRY:
            raise BadEntry(f"the entry is longer than {LONGEST_ENTRY:,} characters") from error
        place = error.pos
        if cause.startswith("Illegal trailing comma"):  # before 3.13, the place is the bracket's
            place = _past_gaps(error.doc, place)
        if re.search(r",\s*[}\]]\Z", error.doc[: place + 1][-200:]):
            cause = "a comma with nothing after it"
        below = error.doc.count("\n", 0, place)
        where = f" by line {line + below}" if below else ""
        raise BadEntry(f"not valid JSON ({cause}{where})") from error


def _after_fault(text: str, at: int, depth: int) -> int:
    """The next line in JSON Lines, and otherwise the next object."""
    if not depth and text[at : at + 2] != "{\n":
        return _skip(_REST_OF_LINE, text, at)
    return at + 1 if text[at] == "}" else _skip(_NEXT_OBJECT, text, at)
