"""Who may see, join and watch a table."""

from dataclasses import dataclass, field
from random import Random

from hogwarts_mud.castle.people import Person
from hogwarts_mud.text.codes import new_code

_DOOR_CODE_LENGTH = 6
_MOST_MARKS = 200  # the latest, of those invited and of those barred


def _marks(person: Person) -> list[str]:
    """An account is known again on its next visit; a guest is not."""
    return [f"visit {person.id}", *([f"account {person.account.id}"] if person.account else [])]


def _without(marks: list[str], person: Person) -> list[str]:
    return [mark for mark in marks if mark not in _marks(person)]


def _with(marks: list[str], person: Person) -> list[str]:
    return [*_without(marks, person), *_marks(person)][-_MOST_MARKS:]


@dataclass(slots=True)
class Door:
    private: bool = False
    watchable: bool = True
    code: str = ""
    invited: list[str] = field(default_factory=list)
    barred: list[str] = field(default_factory=list)

    def new_code(self, random: Random) -> None:
        self.code = new_code(random, _DOOR_CODE_LENGTH)

    def invite(self, person: Person) -> None:
        self.invited, self.barred = _with(self.invited, person), _without(self.barred, person)

    def bar(self, person: Person) -> None:
        self.invited, self.barred = _without(self.invited, person), _with(self.barred, person)

    def has_invited(self, person: Person) -> bool:
        return any(mark in self.invited for mark in _marks(person))

    def bars(self, person: Person) -> bool:
        return any(mark in self.barred for mark in _marks(person))

    def forget_visits(self) -> None:
        """After a restart, their numbers belong to other people."""
        for marks in (self.invited, self.barred):
            marks[:] = [mark for mark in marks if not mark.startswith("visit")]
