"""Moodle's GIFT: `::title:: question {=right ~wrong}`, with blank lines between questions."""

import re
from collections.abc import Iterator

from hogwarts_mud.questions.formats.entry import Draft, Entry, attempt
from hogwarts_mud.questions.question import BadEntry

SIGN = re.compile(r"(?<!\\)\{\s*+(?:[=~]|#\s*+[-=\d]|(?:T|F|TRUE|FALSE)\s*+[#}])")
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_HIDDEN = 0xF0000  # an escaped sign waits among the private characters until the parts are found
_SHOWN = {_HIDDEN + ord(sign): sign for sign in "\\~=#{}:"} | {_HIDDEN + ord("n"): " "}
_MARKUP = r"(?:\[(html|moodle|plain|markdown)\])?"
_PARTS = re.compile(rf"(?s)(?>::.*?::)?\s*+{_MARKUP}([^{{}}]*+)\{{([^{{}}]*+)\}}([^{{}}]*+)")
_ANSWER = re.compile(rf"([=~])\s*+(?:%(-?\d+(?:\.\d+)?)%)?{_MARKUP}([^=~#]*+)")
# Moodle would end an answer at the second = of "=1+1=2" or "=E = mc2 ~x", or at the # of "=C#".
_BARE_SIGN = re.compile(r"=[^=]*+(?:(?<=\S)=|= [^=~]*+~)|~[^=~]*+(?<=\S)=[^=]*+=|=[A-G]#(?!\S)")
_TRUTH = {"T": "True", "TRUE": "True", "F": "False", "FALSE": "False"}


def read_gift(text: str) -> Iterator[Entry]:
    start, category = 0, ""
    lines: list[str] = []
    for number, line in enumerate(map(str.strip, f"{text}\n".split("\n")), 1):
        if line.startswith("$CATEGORY:"):
            category = line.partition(":")[2].rpartition("/")[2].strip()
        elif line and not line.startswith("//"):
            start = start if lines else number
            lines.append(_ESCAPE.sub(lambda sign: chr(_HIDDEN + ord(sign[1])), line))
        elif not line and lines:
            block, lines = "\n".join(lines), []
            if re.search(r"[{}]|\?$", block):  # anything else is a description
                yield start, attempt(_draft, block, category)


def _draft(block: str, category: str) -> Draft:
    if not (parts := _PARTS.fullmatch(block)):
        raise BadEntry("a question has one {...} of answers, and a blank line only after it")
    markup, before, answers, after = parts.groups()
    question = f"{before}_____{after}" if after.strip() else before
    right, wrong = _answers(answers.partition("####")[0].strip())
    keys, wrong = ([text.translate(_SHOWN) for text in texts] for texts in (right, wrong))
    is_html = {"html": True, "plain": False}.get(markup)
    return Draft(question.translate(_SHOWN), keys, wrong=wrong, category=category, is_html=is_html)


def _answers(written: str) -> tuple[list[str], list[str]]:
    """The right ones and the wrong ones. Part marks count only where nothing earns full marks."""
    is_number, written = written.startswith("#"), written.removeprefix("#").strip()
    if truth := _TRUTH.get(written.partition("#")[0].strip().upper()):
        return [truth], []
    if "->" in written and "~" not in written:
        raise BadEntry("a matching question cannot be asked")
    found = _ANSWER.findall(written if written.startswith(("=", "~")) else f"={written}")
    marks = [(float(part or (100 if sign == "=" else 0)), t.strip()) for sign, part, _, t in found]
    enough = 100 if any(mark >= 100 for mark, _ in marks) else 1
    right = [text for mark, text in marks if mark >= enough]
    if _BARE_SIGN.search(written) or ("\n~" in written and re.search(r"(?m)^[=~].*=", written)):
        raise BadEntry("an = or # inside an answer or its feedback needs a backslash before it")
    if is_number:
        right = [re.sub(r":0*\.?0*$", "", text) for text in right]
        if any(":" in text or ".." in text for text in right):
            raise BadEntry("a range of numbers cannot be judged; give one number")
    return right, [text for mark, text in marks if mark <= 0 and "~" in written and not is_number]
