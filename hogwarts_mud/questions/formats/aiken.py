"""Moodle's Aiken: a question, choices such as `A. text` or `B) text`, then `ANSWER: B`."""

import re
from collections.abc import Iterator

from hogwarts_mud.questions.formats.entry import Draft, Entry, attempt
from hogwarts_mud.questions.formats.keys import LETTER, resolved
from hogwarts_mud.questions.question import BadEntry

_ANSWER = re.compile(r"^[ \t]*+(?:correct )?answer *+: *+(.*)", re.IGNORECASE | re.MULTILINE)
_CHOICE = re.compile(r"^[ \t]*+([A-Za-z])[.)][ \t]*+(.*)", re.MULTILINE)
_REMARK = re.compile(r"\s*(explanation|feedback) *:", re.IGNORECASE)  # on the answer above
SIGN = re.compile(rf"(?im)^[ \t]*+b[.)](?:.*+\n){{1,60}}?{_ANSWER.pattern}")


def read_aiken(text: str) -> Iterator[Entry]:
    start, after_gap = 0, False
    question: list[str] = []
    choices: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        choice = _CHOICE.match(line)
        if answer := _ANSWER.match(line):
            yield start or number, attempt(_draft, question, choices, answer[1].strip())
            start, question, choices = 0, [], []
        elif question and choice and ord(choice[1].upper()) - ord("A") == len(choices):
            choices.append(choice[2].strip())
        elif line.strip() and (question or not _REMARK.match(line)):
            if choices or (after_gap and question[-1:] and question[-1].endswith("?")):
                yield start, BadEntry("the choices A, B and so on should end in an ANSWER: line")
            if choices or after_gap or not question:  # text above a gap is a title
                start, question, choices = number, [], []
            question.append(line.strip())
        after_gap = not line.strip()
    if choices or "?" in "".join(question):
        yield start, BadEntry("there is no ANSWER: line")


def _draft(question: list[str], choices: list[str], key: str) -> Draft:
    if len(choices) < 2:
        raise BadEntry("an ANSWER: line should follow at least two choices, lettered from A")
    text = re.sub(r"^\d{1,4}[.)] +", "", " ".join(question))
    return resolved(Draft(text, [key] if key else [], options=choices), LETTER)
