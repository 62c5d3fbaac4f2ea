"""The questions in a game's materials: reading its own, and checking a stranger's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hogwarts_mud.questions.question import BadEntry, Question, checked_question
from hogwarts_mud.questions.reading import read_questions
from hogwarts_mud.settings.files import SetupError


def read_box(folder: Path) -> list[Any]:
    """The questions of the folder's files, as they are stored."""
    entries = []
    paths = sorted(folder.glob("*.jsonl"))
    for entry in (entry for path in paths for entry in read_questions(path)):
        if not isinstance(entry, Question):
            raise entry
        entries.append(entry.stored())
    if not entries:
        raise SetupError(folder, "there is no .jsonl file of questions")
    return entries


def check_entries(entries: Sequence[Any]) -> None:
    for number, entry in enumerate(entries, 1):
        question = Question.restored(entry)
        texts = [*question[:2], *question.accept, *question.wrong, question.category or ""]
        try:
            again = checked_question(*question[:4], texts[-1], question.difficulty)
        except BadEntry as error:
            raise SetupError(f"question {number}", error) from error
        if again.difficulty != question.difficulty or {"\n", "\t"} & set("".join(texts)):
            raise SetupError(f"question {number}", "it is not as a server stores it")
