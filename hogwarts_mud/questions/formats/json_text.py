"""Finding the entries in JSON: one to a line, in lists, or in groups such as categories.

Entries are decoded one at a time, so that each has a line and a broken one costs only itself.
"""

import json
import re
from collections.abc import Iterator

from hogwarts_mud.questions.formats.entry import LONGEST_ENTRY, Draft, Entry, attempt
from hogwarts_mud.questions.formats.json_entry import json_draft
from hogwarts_mud.questions.formats.names import find_parts
from hogwarts_mud.questions.question import DIFFICULTIES, BadEntry

_DEEPEST = 8  # lists and groups around an entry
_TOO_DEEP = "the JSON is nested too deeply"
_NAME = re.compile(r'("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){0,300}")\s*+:\s*+')
# A list of objects, or an object that holds others and has no question of its own before them.
_GROUP = re.compile(r'[\[\s]{1,200}\{|\{(?:(?!"question"\s*:)[^{]){1,5000}?"\s*+:[\[\s]*+\{')
_WRAPPER = re.compile(r"results?|.*questions|data|items|categories|quiz|trivia|rounds|cards|\d*")
_BETWEEN = re.compile(r"(?:[\s,]++|(?://|#).*+){1,1000}")
_NEXT_OBJECT = re.compile(r"(?:\n[ \t]*+|\}[ ,]*+)(?=\{)|\Z")
_REST_OF_LINE = re.compile(r".*")
# Numbers stay as written, and an object is a tuple of pairs so that a repeated key shows.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str, strict=False)


def read_json(text: str) -> Iterator[Entry]:
    groups: list[dict[str, str]] = [{}]  # for each that is open, what it says of its entries
    at, counted, line, damaged = 0, 0, 1, False
    while at < len(text):
        if gap := _BETWEEN.match(text, at):
            at = gap.end()
            continue
        line += text.count("\n", counted, at)
        counted, name, is_inside = at, "", len(groups) > 1
        if is_inside and text[at] in "]}":
            groups.pop()
            at += 1
            continue
        if is_inside and (member := _NAME.match(text, at)):
            name, at = _DECODER.decode(member[1]), member.end()
        is_list = text.startswith("[", at) and bool(not name or _GROUP.match(text, at))
        found = (None, 0) if is_list else attempt(_value, text, at)
        value, length = (None, LONGEST_ENTRY) if isinstance(found, BadEntry) else found
        is_group = is_list or (not _is_entry(value) and _GROUP.match(text, at, at + length))
        if is_group and len(groups) <= _DEEPEST:
            part = "difficulty" if name.lower() in DIFFICULTIES else "category"
            groups.append(groups[-1] | ({} if _WRAPPER.fullmatch(name.lower()) else {part: name}))
            at += 1
        elif is_group or isinstance(found, BadEntry):
            yield line, found if isinstance(found, BadEntry) else BadEntry(_TOO_DEEP)
            rest = _NEXT_OBJECT if is_inside or text.startswith("{\n", at) else _REST_OF_LINE
            at, damaged = next(rest.finditer(text, at)).end(), True
        else:
            at += length
            if not name or _is_entry(value):
                yield line, attempt(_in_group, value, groups[-1])
            elif isinstance(value, str) and _names_group(name, is_outermost=len(groups) == 2):
                groups[-1]["category"] = value
    if len(groups) > 1 and not damaged:
        yield line, BadEntry("the list is never closed; the file may have been cut short")


def _is_entry(value: object) -> bool:
    pairs = value if isinstance(value, tuple) else ()
    parts = find_parts(tuple(name for name, _ in pairs))
    return "answer" in parts or any(isinstance(pairs[n][1], str) for n in parts.get("question", ()))


def _names_group(name: str, is_outermost: bool) -> bool:
    """The title of a whole file is no category."""
    return "category" in find_parts((name,)) or (name in ("name", "title") and not is_outermost)


def _in_group(value: object, group: dict[str, str]) -> Draft:
    draft = json_draft(value)
    level = draft.difficulty or group.get("difficulty", "")
    return draft._replace(category=draft.category or group.get("category", ""), difficulty=level)


def _value(text: str, at: int) -> tuple[object, int]:
    """Decodes a slice, because each JSON error counts the lines of all the text it was given."""
    try:
        try:
            return _DECODER.raw_decode(text[at : at + 2000])
        except json.JSONDecodeError:
            return _DECODER.raw_decode(text[at : at + LONGEST_ENTRY])
    except RecursionError as error:
        raise BadEntry(_TOO_DEEP) from error
    except json.JSONDecodeError as error:
        ran_out = error.msg.startswith("Unterminated") or error.pos > LONGEST_ENTRY - 10
        if ran_out and len(text) - at > LONGEST_ENTRY:
            raise BadEntry(f"the entry is longer than {LONGEST_ENTRY:,} characters") from error
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        if "trailing comma" in cause or error.doc[: error.pos].rstrip().endswith(","):
            cause = "a comma with nothing valid after it"
        raise BadEntry(f"not valid JSON ({cause})") from error
