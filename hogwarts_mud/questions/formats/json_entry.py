"""One JSON object as a question, in our own fields or Open Trivia DB's."""

import base64
import html
import re
from collections.abc import Callable
from urllib.parse import unquote_plus

from hogwarts_mud.questions.formats.names import find_parts, naming_fault, other_options
from hogwarts_mud.questions.question import BadEntry, Question, checked_question

_BASE64_WORDS = {
    base64.b64encode(word).decode()
    for word in (b"multiple", b"boolean", b"easy", b"medium", b"hard")
}
_URL_TEXT = re.compile(r"(?:[\w.~+-]++|%[0-9A-Fa-f]{2})*", re.ASCII)
# html.unescape alone would also change "salt&notes", which has no semicolon.
_ENTITY = re.compile(r"&#?\w{1,32};")


def json_question(value: object) -> Question:
    if not isinstance(value, tuple):
        raise BadEntry('an entry should be an object, as in {"question": "...", "answer": "..."}')
    names = tuple(name for name, _ in value)
    if fault := naming_fault(names):
        raise BadEntry(fault)
    texts = {
        part: [text for index in indexes for text in _texts(part, value[index][1])]
        for part, indexes in find_parts(names).items()
    }
    if "correct_answer" in names:
        decode = _open_trivia_decoder(dict(value).get("type"), texts)
        try:
            texts = {part: [decode(text) for text in texts[part]] for part in texts}
        except ValueError as error:
            raise BadEntry("the base64 or URL encoding is damaged") from error
    question, answer, category, difficulty = (
        "".join(texts.get(part, ())) for part in ("question", "answer", "category", "difficulty")
    )
    wrong = texts.get("wrong", []) + other_options(answer, texts.get("options", ()))
    return checked_question(question, answer, texts.get("accept", ()), wrong, category, difficulty)


def _texts(part: str, value: object) -> list[str]:
    many = part in ("accept", "wrong", "options")
    items = value if many and isinstance(value, list) else [value]
    if any(isinstance(item, list | tuple) for item in items):
        raise BadEntry(f'"{part}" should be {"a list of texts" if many else "text"}')
    return [str(item) for item in items if item is not None]


def _open_trivia_decoder(kind: object, texts: dict[str, list[str]]) -> Callable[[str], str]:
    """A response does not say which `encode` was asked for, so the entry has to show it."""
    if not _BASE64_WORDS.isdisjoint([str(kind), *texts.get("difficulty", ())]):
        return lambda text: base64.b64decode(text, validate=True).decode()
    if all(_URL_TEXT.fullmatch(text) for part in texts.values() for text in part):
        # url3986 escapes every plus, so this reads both it and urlLegacy.
        return lambda text: unquote_plus(text, errors="strict")
    return lambda text: _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
