"""Every visit, by id, name and room, and the one way to send it a message."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from random import Random
from string import digits

from hogwarts_mud.protocol.messages import Message, Text
from hogwarts_mud.text.clean import fold, skeleton, whole_number
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.names import PETS, check_name
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Line, marked
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.visits.visit import Role, Visit

Receiver = Callable[[Message], None]  # it may not call back into the sender
_LEAST_NUMBER = 10  # in a guest's name


class Visits:
    """Those in the castle. One who must log in is found only in `strangers` and `connected`."""

    def __init__(self, random: Random, safe_talk: bool) -> None:
        self._random, self._safe_talk = random, safe_talk
        self._latest_id = self._own_ids = 0
        self._ids_apart = 1
        self._by_id: dict[int, Visit] = {}
        self.strangers: dict[int, Visit] = {}  # by id
        self._by_name: dict[str, Visit] = {}
        self._reserved: set[str] = set()
        self._by_room: dict[str, dict[int, Visit]] = defaultdict(dict)
        self._receivers: dict[int, Receiver] = {}

    def __iter__(self) -> Iterator[Visit]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def connected(self) -> list[Visit]:
        return [*self._by_id.values(), *self.strangers.values()]

    @property
    def last_id(self) -> int:
        return self._latest_id

    def number_from(self, visit_id: int) -> None:
        self._latest_id = max(self._latest_id, visit_id)

    def number_apart(self, remainder: int, divisor: int) -> None:
        """Gives only ids with that remainder, since other nodes give the rest."""
        self._own_ids, self._ids_apart = remainder, divisor

    def has(self, visit_id: int) -> bool:
        return visit_id in self._receivers

    def add(
        self,
        room: str,
        origin: Origin,
        preferences: Preferences,
        only_watches: bool,
        receiver: Receiver,
    ) -> Visit:
        """Adds it as a stranger, until it is `let_in`."""
        self._latest_id += (self._own_ids - self._latest_id - 1) % self._ids_apart + 1
        visit = Visit(self._latest_id, "", room, origin, preferences, only_watches, self._safe_talk)
        self._receivers[visit.id] = receiver
        self.keep_out(visit)
        return visit

    def put_back(self, visit: Visit, room: str, receiver: Receiver, is_first: bool) -> None:
        """Adds one from another process, at no table. If it `is_first`, it keeps its name."""
        self.number_from(visit.id)
        self._receivers[visit.id] = receiver
        visit.room, visit.on_a_safe_server = room, self._safe_talk
        visit.table = visit.role = visit.erasure_asked = None
        if visit.must_log_in:
            self.strangers[visit.id] = visit
            return
        if (holder := self.with_name(visit.name)) and is_first:
            self.rename(holder)
        elif holder:
            visit.take_name(self.guest_name())
        self._by_id[visit.id] = self._by_name[skeleton(visit.name)] = visit
        self._index_by_room(visit)

    def let_in(self, visit: Visit) -> None:
        """Brings a stranger into the castle, under a guest's name if it has no other."""
        if self.strangers.pop(visit.id, None):
            visit.must_log_in, self._by_id[visit.id] = False, visit
            self.rename(visit, visit.name)
            self._index_by_room(visit)

    def keep_out(self, visit: Visit) -> None:
        self._forget(visit)
        visit.must_log_in, visit.name, self.strangers[visit.id] = True, "", visit

    def remove(self, visit: Visit) -> None:
        self._forget(visit)
        del self._receivers[visit.id]

    def _forget(self, visit: Visit) -> None:
        self._by_name.pop(skeleton(visit.name), None)
        for index in (self._by_id, self.strangers, self._by_room[visit.room]):
            index.pop(visit.id, None)

    def send(self, visit: Visit, message: Message) -> None:
        """A message for a visit that has ended is dropped."""
        if receiver := self._receivers.get(visit.id):
            receiver(message)

    def notify(self, visit: Visit, text: str) -> None:
        """Sends one line, in which `commands` are in backticks."""
        self.send(visit, Text([marked(text)]))

    def reply(self, visit: Visit, lines: Sequence[Line]) -> None:
        """Sends lines that were asked for, and so may cover the board."""
        self.send(visit, Text(lines, asked_for=True))

    def get(self, visit_id: int | None) -> Visit | None:
        return self._by_id.get(visit_id) if visit_id else None

    def with_name(self, name: str) -> Visit | None:
        """The visit with that name, or with one that looks like it."""
        return self._by_name.get(skeleton(name))

    def of_account(self, account_id: int | None) -> list[Visit]:
        """The one that has its name, and any that only watch or run one command."""
        return [v for v in self._by_id.values() if v.account and v.account.id == account_id]

    def operators(self) -> list[Visit]:
        return [each for each in self._by_id.values() if each.origin.operator]

    def named(self, typed: str) -> Visit:
        """The visit whose name is, or begins with, what was typed. Refuses none, or several."""
        if visit := self.with_name(typed):
            return visit
        start = fold(typed)
        near = (each for each in self._by_id.values() if fold(each.name).startswith(start))
        return self._by_id[Names("person", {v.id: v.name for v in islice(near, 20)}).one(typed)]

    def in_room(self, room: str) -> Collection[Visit]:
        """Those who can be seen and heard there. Players are not, until their game is over."""
        return self._by_room[room].values()

    def check_free(self, visit: Visit, name: str) -> None:
        check_name(name)
        if (holder := self.with_name(name)) and holder is not visit:
            raise Illegal(f"Someone here is already called {holder.name}.")

    @contextmanager
    def reserving(self, name: str) -> Iterator[None]:
        """Keeps others from choosing a name while it is being stored."""
        if (key := skeleton(name)) in self._reserved:
            raise Illegal(f"Someone else is just taking the name {name}.")
        self._reserved.add(key)
        try:
            yield
        finally:
            self._reserved.remove(key)

    def rename(self, visit: Visit, name: str | None = None) -> None:
        """With no name, the visit gets a new guest's name."""
        name = name or self.guest_name()
        self.check_free(visit, name)
        self._by_name.pop(skeleton(visit.name), None)
        visit.take_name(name)
        self._by_name[skeleton(name)] = visit

    def move(self, visit: Visit, room: str) -> None:
        self._by_room[visit.room].pop(visit.id, None)
        visit.room = room
        self._index_by_room(visit)

    def put_at_table(self, visit: Visit, table_id: int, role: Role, is_late: bool = False) -> None:
        """Coming late is not playing with the others, who had no say in it."""
        visit.table, visit.role = table_id, role
        if role != "watching":
            visit.sat_at.add(table_id)
        if role == "playing" and not is_late:
            visit.played_at.add(table_id)
        self._index_by_room(visit)

    def take_from_table(self, visit: Visit) -> None:
        visit.table = visit.role = visit.confirmation = None
        self._index_by_room(visit)

    def _index_by_room(self, visit: Visit) -> None:
        if visit.role == "playing" or visit.only_watches or visit.must_log_in:
            self._by_room[visit.room].pop(visit.id, None)
        else:
            self._by_room[visit.room][visit.id] = visit

    def guest_name(self) -> str:
        """One that nobody here has."""
        while True:
            number = self._random.randrange(_LEAST_NUMBER, self._numbers_end())
            name = f"{self._random.choice(PETS)}{number}"
            if not self.with_name(name):
                return name

    def as_guest_name(self, typed: str) -> str | None:
        """The name as `guest_name` would spell it, if it could give that one."""
        pet = typed.rstrip(digits).capitalize()
        number = whole_number(typed[len(pet) :]) or 0
        is_one = pet in PETS and _LEAST_NUMBER <= number < self._numbers_end()
        return f"{pet}{number}" if is_one else None

    def _numbers_end(self) -> int:
        return max(100, len(self))
