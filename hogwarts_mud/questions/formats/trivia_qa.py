"""OpenTriviaQA's text: `#Q question`, `^ answer`, then `A choice`, `B choice` and so on."""

import re
from collections.abc import Iterator

from hogwarts_mud.questions.formats.entry import Draft, Entry, attempt
from hogwarts_mud.questions.formats.keys import position
from hogwarts_mud.questions.question import BadEntry
from hogwarts_mud.text.clean import quoted

_START = re.compile(r"^[ \t]*#[Qq](?![a-z]):?", re.MULTILINE)
_ANSWER = re.compile(r"^[ \t]*\^", re.MULTILINE)
_CHOICE = re.compile(r"([A-Za-z])[.)]?(?:\s+|$)")


def read_trivia_qa(text: str) -> Iterator[Entry]:
    line = 1
    for number, block in enumerate(_START.split(text)):
        # A title may come before the first question, and an entry may have lost its #Q.
        body, *answers = _ANSWER.split(block)
        if number:
            yield line, attempt(_question, body, answers)
        line += body.count("\n")
        for index, answer in enumerate(answers):
            if index or not number:
                yield line, BadEntry("this ^ answer has no #Q question of its own")
            line += answer.count("\n")


def _question(question: str, answers: list[str]) -> Draft:
    if not answers:
        raise BadEntry("there is no ^ line with the answer")
    first, *rest = (line.strip() for line in answers[0].split("\n"))
    texts = [[first]]  # the lines of the answer, then of each choice
    for before, line in zip(["^", *rest], rest, strict=False):
        choice = _CHOICE.match(line)
        is_next = choice and ord(choice[1].upper()) - ord("A") == len(texts) - 1
        is_gap, after_gap = (not text or text.startswith("#") for text in (line, before))
        if is_gap:
            continue
        if after_gap and len(answers) > 1 and not is_next:
            break  # the next entry's question, which is reported by its ^ line
        if choice and (is_next or choice[1].isupper()):  # capitals may be out of order
            texts.append([line[choice.end() :]])
        elif after_gap:
            raise BadEntry(f"{quoted(line)} is not a lettered choice")
        else:
            texts[-1].append(line)
    answer, *choices = (" ".join(lines).strip() for lines in texts)
    right = position(answer, choices)
    if right is None and answer and any(choices):
        raise BadEntry(f"the answer {quoted(answer)} is not one of the choices")
    return Draft(question, [answer], wrong=[text for n, text in enumerate(choices) if n != right])
