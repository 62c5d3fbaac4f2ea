"""Who is connected, what they are called, and where they stand."""

import ipaddress
import re
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.protocol.messages import Message, Text
from hogwarts_mud.store.accounts import Account
from hogwarts_mud.text.clean import fold, skeleton
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Line, marked

if TYPE_CHECKING:
    from hogwarts_mud.castle.viewing import Viewing

_NAME = re.compile(r"[a-z][a-z0-9_-]{1,15}")
_LIKE_A_SQUARE = re.compile(r"[a-z][0-9]+")
_RESERVED = {"admin", "all", "and", "bot", "everyone", "ghost", "into", "me", "nobody", "peeves"}
_RESERVED |= {"public", "the", "to", "toward", "towards", "you", "your"}
_STAFF = "admin administrator mod moderator official operator server staff sysop system"
_STAFF_WORDS = {skeleton(word + ending) for word in _STAFF.split() for ending in ("", "s")}
_IPV6_LOOPBACK = "::/64"  # as `origin_of` gives ::1
_PETS = ("Owl", "Toad", "Cat", "Rat", "Newt", "Hare", "Otter", "Moth", "Wren", "Stoat")
_GUEST_NAME = re.compile(f"({'|'.join(map(skeleton, _PETS))})[lo2-9]{{2,}}")


@dataclass
class Preferences:
    output: str = "plain"  # or "screen" or "json"
    colour: bool = False
    unicode: bool = True
    autoshow: bool = False
    autopass: bool = False
    birthday: tuple[int, int] | None = None  # month and day; never shown
    bell: bool = False
    chat: bool = True
    chosen: dict[str, Any] = field(default_factory=dict)  # what was set, which an account keeps
    chosen_here: set[str] = field(default_factory=set)  # and what this visit does not take from it
    came_plain: bool = False

    @property
    def in_words(self) -> bool:
        """Plain by choice, as for a screen reader, and not for want of a terminal."""
        return self.output == "plain" and (self.came_plain or self.chosen.get("output") == "plain")


class Key(NamedTuple):
    fingerprint: str
    text: str


class Origin(NamedTuple):
    address: str = ""  # an IPv6 one stands for its /64
    key: Key | None = None  # one that the client has signed with
    encrypted: bool = True
    operator: str | None = None  # whose key it is, for admin@
    telnet: bool = False

    @property
    def is_private(self) -> bool:
        """What is typed cannot be read on its way here."""
        return self.encrypted or self.address.startswith("127.") or self.address == _IPV6_LOOPBACK


def origin_of(address: str) -> str:
    """One machine has a whole IPv6 /64 to choose from. Empty if it is no address."""
    try:
        parsed = ipaddress.ip_address(address.partition("%")[0])
    except ValueError:
        return ""
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return str(parsed)


class Doubt(NamedTuple):
    """An action that waits for a yes."""

    decision: int
    action: Action
    warning: str


@dataclass
class Person:
    id: int
    name: str
    room: str
    send: Callable[[Message], None]
    preferences: Preferences
    only_watches: bool  # came in as watch@ or admin@, and so is not in the castle's rooms
    origin: Origin
    table: int | None = None
    secret: Callable[[str], Awaitable[None]] | None = None  # what their next line is a password for
    doubt: Doubt | None = None
    account: Account | None = None
    ignoring: dict[str, str] = field(default_factory=dict)  # names, by skeleton
    ignored_visits: dict[str, int] = field(default_factory=dict)  # who had each, when ignored
    viewing: "Viewing | None" = None
    may_retype_password: bool = False  # the last was refused, and people try again unasked
    displaced: bool = False  # by another connection of theirs, so they have not gone
    last_teller: int | None = None
    sat_at: set[int] = field(default_factory=set)
    hushed_by: set[int] = field(default_factory=set)  # tables whose secret they have seen
    questions_met: Counter[int] = field(default_factory=Counter)  # as a guest, by id
    has_typed: bool = False
    kept_out: bool = False  # a guest at a banned address, who may only log in

    @property
    def account_id(self) -> int | None:
        return self.account.id if self.account else None

    def notify(self, text: str) -> None:
        self.send(Text([marked(text)]))

    def reply(self, lines: list[Line]) -> None:
        self.send(Text(lines, asked_for=True))

    def stop_viewing(self) -> None:
        viewing, self.viewing = self.viewing, None
        if viewing:
            viewing.play(0)

    def ignores(self, other: "Person") -> bool:
        if not self.ignoring:
            return False
        return skeleton(other.name) in self.ignoring or other.id in self.ignored_visits.values()


def check_name(name: str) -> None:
    # Each letter must fold to one of a-z, which rules out look-alikes from other scripts.
    folded = fold(name)
    latin = all(c.isascii() or (c.isalpha() and ord(c) < 0x250) for c in name)
    if not latin or not _NAME.fullmatch(folded):
        raise Illegal("A name is one word of 2 to 16 Latin letters or digits, a letter first.")
    if folded in _RESERVED or _LIKE_A_SQUARE.fullmatch(folded):
        raise Illegal(f"{name} would be confusing at a table. Choose another name.")


def check_new_name(name: str) -> None:
    """For a name that someone is taking now. It may not pass for the staff's."""
    check_name(name)
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^A-Z0-9_-]+", name)
    if not _STAFF_WORDS.isdisjoint(map(skeleton, [name, name.rstrip("0123456789"), *words])):
        raise Illegal(f"{name} could be taken for the server's staff. Choose another name.")


def is_guest_name(name: str) -> bool:
    return bool(_GUEST_NAME.fullmatch(skeleton(name)))


class People:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._ids = count(1)
        self._by_id: dict[int, Person] = {}
        self._by_name: dict[str, Person] = {}
        self._by_room: dict[str, dict[int, Person]] = defaultdict(dict)

    def __getitem__(self, person_id: int) -> Person:
        return self._by_id[person_id]

    def __iter__(self) -> Iterator[Person]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def add(
        self,
        room: str,
        send: Callable[[Message], None],
        likes: Preferences,
        only_watches: bool,
        origin: Origin,
    ) -> Person:
        person = Person(next(self._ids), self.guest_name(), room, send, likes, only_watches, origin)
        self._by_id[person.id] = self._by_name[skeleton(person.name)] = person
        self.move(person, room)
        return person

    def guest_name(self) -> str:
        while True:
            number = self._random.randrange(10, max(100, len(self)))
            name = f"{self._random.choice(_PETS)}{number}"
            if not self.holding(name):
                return name

    def remove(self, person: Person) -> None:
        del self._by_id[person.id], self._by_name[skeleton(person.name)]
        self._by_room[person.room].pop(person.id, None)

    def move(self, person: Person, room: str) -> None:
        self._by_room[person.room].pop(person.id, None)
        person.room = room
        self.set_playing(person, False)

    def set_playing(self, person: Person, playing: bool) -> None:
        """A player is out of their room's company until the game is over, or they get up."""
        if playing or person.only_watches or person.kept_out:
            self._by_room[person.room].pop(person.id, None)
        else:
            self._by_room[person.room][person.id] = person

    def in_room(self, room: str) -> Collection[Person]:
        return self._by_room[room].values()

    def get(self, person_id: int | None) -> Person | None:
        return self._by_id.get(person_id) if person_id else None

    def holding(self, name: str) -> Person | None:
        """That name, or one that looks like it."""
        return self._by_name.get(skeleton(name))

    def named(self, typed: str) -> Person:
        if person := self.holding(typed):
            return person
        start = fold(typed)
        near = (each for each in self._by_id.values() if fold(each.name).startswith(start))
        return self[Names("person", {p.id: p.name for p in islice(near, 20)}).one(typed)]

    @property
    def last_id(self) -> int:
        return max(self._by_id, default=0)

    def check_free(self, person: Person, name: str) -> None:
        check_name(name)
        if (holder := self.holding(name)) and holder is not person:
            raise Illegal(f"Someone here is already called {holder.name}.")

    def rename(self, person: Person, name: str) -> None:
        self.check_free(person, name)
        del self._by_name[skeleton(person.name)]
        person.name = name
        self._by_name[skeleton(name)] = person
