"""One JSON object as a draft. An object is a tuple of its names and values."""

import base64
import re
from urllib.parse import unquote_plus

from hogwarts_mud.questions.formats.entry import Draft
from hogwarts_mud.questions.formats.names import LISTS, drafted, find_parts, lacking, naming_fault
from hogwarts_mud.questions.question import BadEntry, Question

_BASE64_KINDS = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")  # "multiple" and "boolean"
_URL_TEXT = re.compile(r"(?:[\w.~+-]++|%[0-9A-Fa-f]{2})*", re.ASCII)
_FAILURES = {"1": "too few questions", "2": "invalid parameter", "5": "too many requests"}
_TEXT_NAME = re.compile(r"(?i)(answer|option|choice)?_?text|answer|option|choice|value|name|title")


def json_draft(value: object) -> Draft:
    if not isinstance(value, tuple):
        raise BadEntry('an entry should be an object, as in {"question": "...", "answer": "..."}')
    names, fields = tuple(name for name, _ in value), dict(value)
    if (code := str(fields.get("response_code", "0"))) != "0":
        cause = _FAILURES.get(code, "a bad or spent session token")
        raise BadEntry(f"Open Trivia DB sent response_code {code:.9} ({cause})")
    parts = find_parts(names)
    has_both = "question" in parts and ("answer" in parts or "options" in parts)
    if fault := naming_fault(names) or (not has_both and lacking(names)):
        raise BadEntry(fault)
    values = {part: [x for at in parts[part] for x in _items(part, value[at][1])] for part in parts}
    is_bare = "options" not in parts and "correct" not in names[parts["answer"][0]].lower()
    if is_bare and len(values["answer"]) > 1:
        values["options"] = values.pop("answer")  # a bare list of answers is no key
    if right := _marked(values.get("options", []), values.get("answer", []), fields):
        values["answer"] = right
    texts = {part: [_text(part, item) for item in values[part]] for part in values}
    if "correct_answer" in fields and "incorrect_answers" in fields:
        return _open_trivia(names, texts, fields.get("type") in _BASE64_KINDS)
    # What `check --json` and `export` print is already plain text.
    return drafted(names, texts, is_html=False if names == Question._fields else None)


def _items(part: str, value: object) -> list[object]:
    is_plural = part in (*LISTS, "answer")
    if is_plural and isinstance(value, tuple):  # {"a": "Owl", "b": "Gull"}
        return [item for _, item in sorted(value, key=lambda pair: (len(pair[0]), pair[0]))]
    return value if is_plural and isinstance(value, list) else [value]


def _marked(options: list[object], keys: list[object], fields: dict[str, object]) -> list[object]:
    """The options picked by a list of flags, a flag of their own, or their id or label as key."""
    for name in (name for name in fields if name.lower().startswith(("correct", "answer"))):
        items = _items("answer", fields[name])
        flags = [str(item).lower() for item in items]
        if len(flags) == len(options) > 1 and {*flags} <= {"true", "false"} and items != options:
            return [option for option, flag in zip(options, flags, strict=True) if flag == "true"]
    for labelled in (dict(each) for each in fields.values() if isinstance(each, tuple)):
        right = [text for name, text in labelled.items() if name in keys and text in options]
        if right and not "abcdefghij".startswith("".join(sorted(labelled)).lower()):
            return right  # plain letters are settled with the rest of the file
    marks = {f"{name}={mark}" for name in ("correct", "iscorrect", "right") for mark in ("true", 1)}
    if "index" not in "".join(fields).lower():
        marks |= {f"{name}={key}".lower() for name in ("id", "key", "label") for key in keys}
    objects = (option for option in options if isinstance(option, tuple))
    return [o for o in objects if marks & {f"{n.replace('_', '')}={v}".lower() for n, v in o}]


def _text(part: str, item: object) -> str:
    if isinstance(item, tuple):  # {"text": "Owl", "correct": true}
        item = next((text for name, text in item if _TEXT_NAME.fullmatch(name)), item)
    if isinstance(item, list | tuple) and part != "picture":
        raise BadEntry(f'"{part}" should be {"a list of texts" if part in LISTS else "text"}')
    return "" if item is None or isinstance(item, float) else str(item).strip()  # a float is NaN


def _open_trivia(names: tuple[str, ...], texts: dict[str, list[str]], is_base64: bool) -> Draft:
    """A response does not say which `encode` was asked for, so the entry has to show it."""
    every = [text for part in texts.values() for text in part]
    try:
        if is_base64:
            plain = {text: base64.b64decode(text, validate=True).decode() for text in every}
        elif all(map(_URL_TEXT.fullmatch, every)):  # url3986 escapes every plus; urlLegacy does not
            plain = {text: unquote_plus(text, errors="strict") for text in every}
        else:
            return drafted(names, texts, is_html=None if "<" in "".join(every) else True)
    except ValueError as error:
        raise BadEntry("the base64 or URL encoding is damaged") from error
    return drafted(names, {part: [plain[t] for t in texts[part]] for part in texts}, is_html=False)
