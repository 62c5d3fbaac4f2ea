"""Adding a file's questions to a pack, where corrected ones replace what they correct."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hogwarts_mud.questions.question import Question


def kept(old: Iterable[Question], new: Sequence[Question]) -> list[Question]:
    """The old questions that no new one replaces.

    One with the same text replaces it, unless both have choices and share at most one: many
    different questions read "Which is the odd one out?".
    """
    open_texts: set[str] = set()
    choices_by_text: dict[str, set[str]] = defaultdict(set)
    for question in new:
        text = question.question.casefold()
        choices_by_text[text] |= _choices(question)
        if not question.wrong:
            open_texts.add(text)

    def is_replaced(question: Question) -> bool:
        text = question.question.casefold()
        if text not in choices_by_text:
            return False
        shared = _choices(question) & choices_by_text[text]
        return (
            not question.wrong or text in open_texts or len(shared) >= min(2, len(question.wrong))
        )

    identities = {question.identity for question in new}
    return [each for each in old if each.identity not in identities and not is_replaced(each)]


def _choices(question: Question) -> set[str]:
    return {text.casefold() for text in (question.answer, *question.wrong)}
