"""The text exports of Anki and Quizlet: a card to a row, front then back, with no header row."""

import re
from collections.abc import Iterator, Sequence

from hogwarts_mud.questions.formats.delimited import split_rows
from hogwarts_mud.questions.formats.entry import BadFile, Draft, Entry
from hogwarts_mud.questions.formats.names import find_parts
from hogwarts_mud.questions.formats.table import Row, is_header
from hogwarts_mud.questions.question import BadEntry

# A spreadsheet pads each setting with separators.
SETTING = re.compile(r"(?m)^#(separator|html|tags|notetype|deck|[\w ]*columns?): *(.+?)[\t,;]*$")
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE = re.compile(r"\{\{c\d+::([^{}]{0,300}?)(?:::[^{}]*+)?\}\}")


def read_anki(text: str) -> Iterator[Entry]:
    settings = dict(SETTING.findall(text, 0, 2000))
    named = settings.get("separator") or next((sign for sign in "\t;|" if sign in text), ",")
    if len(separator := _SEPARATORS.get(named.lower(), named)) != 1 or separator == '"':
        raise BadFile(f"#separator: should be one sign, or one of {', '.join(_SEPARATORS)}")
    special = {number for name, number in settings.items() if name.endswith(" column")}
    regular = [at for at in range(len(special) + 2) if str(at + 1) not in special]
    parts = find_parts(tuple(settings.get("columns", "").split(separator)))
    front_at, back_at = parts.get("question", regular)[0], parts.get("answer", regular[1:])[0]
    is_html = {"true": True, "false": False}.get(settings.get("html", "").lower())
    for number, cells in split_rows(re.sub(r"(?m)^#.*", "", text), separator):
        if isinstance(cells, BadEntry):
            yield number, cells
        elif any(cells) and not is_header(cells):
            front, back = ("".join(cells[at : at + 1]) for at in (front_at, back_at))
            decks = (c for n, c in enumerate(cells, 1) if str(n) == settings.get("deck column"))
            deck, gaps = next(decks, "").rpartition("::")[2], _CLOZE.findall(front)
            card = Draft(_CLOZE.sub("_____", front), gaps or [back], category=deck, is_html=is_html)
            yield number, BadEntry("a cloze note may have only one gap") if gaps[1:] else card


def card_header(sample: Sequence[Row]) -> list[str] | None:
    """Names for two bare columns, as Quizlet writes them. The side that asks is the question."""
    pairs = [r for _, r in sample if isinstance(r, list) and any(r[1:2]) and not any(r[2:])]
    fronts, backs = (sum(pair[side].endswith("?") for pair in pairs) for side in (0, 1))
    # Above questions, a word or two is a header in a language that we do not know.
    has_header = fronts * 2 >= len(pairs) > 0 and len(pairs[0][0].split()) < 3
    if len(pairs) < 2 or len(pairs) * 3 < len(sample) * 2 or has_header:
        return None
    return ["answer", "question"] if backs * 2 > len(pairs) else ["question", "answer"]
