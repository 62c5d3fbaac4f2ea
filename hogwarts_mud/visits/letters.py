"""The letters that change nothing but their readers."""

from dataclasses import dataclass

from hogwarts_mud.visits.post import Post
from hogwarts_mud.visits.visit import Visit


@dataclass
class Invited:
    sender: str
    table: int

    def give_to(self, readers: list[Visit]) -> None:
        for each in readers:
            each.note_invitation(self.sender, self.table)


@dataclass
class FromStaff:
    name: str

    def give_to(self, readers: list[Visit]) -> None:
        for each in readers:
            each.note_tell_from_staff(self.name)


@dataclass
class ToStaff:
    sender: Visit

    def give_to(self, readers: list[Visit]) -> None:
        for each in readers:
            each.note_tell_from(self.sender)


@dataclass
class CookieGiven:
    digest: str

    def give_to(self, readers: list[Visit]) -> None:
        for each in readers:
            each.note_cookie(self.digest)


def handle_letters(post: Post) -> None:
    post.handle(Invited, Invited.give_to)
    post.handle(FromStaff, FromStaff.give_to)
    post.handle(ToStaff, ToStaff.give_to)
    post.handle(CookieGiven, CookieGiven.give_to)
