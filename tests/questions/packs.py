"""Writing a pack and reading it back."""

from pathlib import Path

import pytest

from hogwarts_mud.questions.question import Question
from hogwarts_mud.questions.reading import read_questions
from hogwarts_mud.settings.files import SetupError


def read(folder: Path, content: str | bytes, name: str = "pack", **options) -> list[Question | str]:
    """The entries, with each fault as its message after the file's name."""
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    entries = list(read_questions(path, **options))
    assert all(str(e).startswith(f"{path}: ") for e in entries if isinstance(e, SetupError))
    return [e if isinstance(e, Question) else str(e).removeprefix(f"{path}: ") for e in entries]


def refusal(folder: Path, content: str | bytes, name: str = "pack") -> str:
    with pytest.raises(SetupError) as caught:
        read(folder, content, name)
    return str(caught.value).removeprefix(f"{folder / name}: ")
