"""Every visit, by id, name and room, and the one way to send it a message."""

from collections import Counter, defaultdict
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice
from random import Random
from string import digits

from hogwarts_mud.protocol.messages import Farewell, Message, Text
from hogwarts_mud.runtime.serials import Serials
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.text.clean import fold, skeleton, whole_number
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.names import PETS, check_name
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Line, marked
from hogwarts_mud.visits.letters import handle_letters
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.post import Post
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.visits.visit import Role, Visit

Receiver = Callable[[Message], None]  # it may not call back into the sender
Claim = Callable[[Visit, str], Awaitable[bool]]
_LEAST_NUMBER = 10  # in a guest's name


@dataclass
class Shown:
    text: Text | None = None
    farewell: Farewell | None = None


class Visits:
    """Those in the castle. One who must log in is found only in `strangers` and `connected`.

    Another node's visit is here as a mirror. It can be read, and sent a `Text` or a `Farewell`.
    To change it, send a letter by the `post`.
    """

    def __init__(self, random: Random, safe_talk: bool) -> None:
        self._random, self._safe_talk = random, safe_talk
        self.ids = Serials()
        self._by_id: dict[int, Visit] = {}
        self.strangers: dict[int, Visit] = {}  # by id
        self._by_name: dict[str, Visit] = {}
        self._reserved: set[str] = set()
        self._by_room: dict[str, dict[int, Visit]] = defaultdict(dict)
        self._receivers: dict[int, Receiver] = {}
        self.mirrors: dict[int, Visit] = {}  # by id
        self.mirrors_from = Counter[str]()  # by address, without the operators
        self.changed: Signal[Visit] = Signal()  # one of this node's may have
        self.departed: Signal[Visit] = Signal()
        self.came_back: Signal[Visit] = Signal()  # from another process
        self.let_go: Signal[Visit] = Signal()  # one that is on its way to another node
        # One of this node's that must give up its name, and the account's name, if it is one.
        self.outranked: Signal[tuple[Visit, str | None]] = Signal()
        self.post = Post(self.mirrors)
        self.post.handle(Shown, self._show)
        handle_letters(self.post)
        self._claim: Claim | None = None

    def __iter__(self) -> Iterator[Visit]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def connected(self) -> list[Visit]:
        return [*self._by_id.values(), *self.strangers.values()]

    def here(self, among: Iterable[Visit] | None = None) -> list[Visit]:
        """Those whom this node has, of all who are `connected` or only of some."""
        return [v for v in (self.connected() if among is None else among) if self.has(v.id)]

    @property
    def last_id(self) -> int:
        return self.ids.last

    def has(self, visit_id: int) -> bool:
        """Whether this node has it."""
        return visit_id in self._receivers

    def own(self, visit_id: int) -> Visit | None:
        """One of this node's, even a stranger."""
        return self.get(visit_id) or self.strangers.get(visit_id) if self.has(visit_id) else None

    def add(
        self,
        room: str,
        origin: Origin,
        preferences: Preferences,
        only_watches: bool,
        receiver: Receiver,
    ) -> Visit:
        """Adds it as a stranger, until it is `let_in`."""
        visit = Visit(self.ids.next(), "", room, origin, preferences, only_watches, self._safe_talk)
        self._receivers[visit.id] = receiver
        self.keep_out(visit)
        return visit

    def put_back(self, visit: Visit, room: str, receiver: Receiver, is_first: bool) -> None:
        """Adds one from another process, at no table. If it `is_first`, it keeps its name."""
        self.ids.note(visit.id)
        mirror = self.drop_mirror(visit.id)
        visit.moves = max(visit.moves, mirror.moves if mirror else 0) + 1
        self._receivers[visit.id] = receiver
        visit.room, visit.on_a_safe_server = room, self._safe_talk
        visit.table = visit.role = visit.erasure_asked = None
        self.came_back.emit(visit)
        self.changed.emit(visit)
        if visit.must_log_in:
            self.strangers[visit.id] = visit
            return
        holder = self.with_name(visit.name)
        if holder and is_first and self.has(holder.id):
            self.rename(holder)
        elif holder and visit.right_to_name <= holder.right_to_name:
            visit.take_name(self.guest_name())
        elif holder and self.has(holder.id):
            self.outranked.emit((holder, visit.name))
        self._by_id[visit.id] = self._by_name[skeleton(visit.name)] = visit
        self._index_by_room(visit)

    def hand_over(self, visit: Visit) -> None:
        """Keeps only a mirror of one that is moving to another node, and so has not departed."""
        self.let_go.emit(visit)
        del self._receivers[visit.id]
        self._forget(visit)
        self.mirror(visit.mirrored())

    def mirror(self, visit: Visit) -> None:
        """Adds another node's visit, or brings it up to date."""
        self.ids.note(visit.id)
        self.drop_mirror(visit.id, keeps_its_place=not visit.must_log_in)
        self.mirrors[visit.id] = visit
        if not visit.origin.operator:
            self.mirrors_from[visit.origin.address] += 1
        if visit.must_log_in:
            self.strangers[visit.id] = visit
            return
        self._by_id[visit.id] = visit
        self._index_by_room(visit)
        # Two nodes may give out a name at once. Every node then picks the same one to keep it.
        holder = self.with_name(visit.name)
        if holder and (holder.right_to_name, -holder.id) > (visit.right_to_name, -visit.id):
            return
        self._by_name[skeleton(visit.name)] = visit
        if holder and self.has(holder.id):
            self.outranked.emit((holder, visit.name if visit.has_its_accounts_name else None))

    def drop_mirror(self, visit_id: int, keeps_its_place: bool = False) -> Visit | None:
        if old := self.mirrors.pop(visit_id, None):
            self._forget(old, keeps_its_place)
            if not old.origin.operator:
                self.mirrors_from[old.origin.address] -= 1
                if not self.mirrors_from[old.origin.address]:
                    del self.mirrors_from[old.origin.address]
        return old

    def let_in(self, visit: Visit) -> None:
        """Brings a stranger into the castle, under a guest's name if it has no other."""
        if self.strangers.pop(visit.id, None):
            visit.must_log_in, self._by_id[visit.id] = False, visit
            self.rename(visit, visit.name)
            self._index_by_room(visit)

    def keep_out(self, visit: Visit) -> None:
        self._forget(visit)
        visit.must_log_in, visit.name, self.strangers[visit.id] = True, "", visit
        self.changed.emit(visit)

    def remove(self, visit: Visit) -> None:
        self._forget(visit)
        del self._receivers[visit.id]
        self.departed.emit(visit)

    def _forget(self, visit: Visit, keeps_its_place: bool = False) -> None:
        self._free_name(visit)
        self.strangers.pop(visit.id, None)
        self._by_room[visit.room].pop(visit.id, None)
        if not keeps_its_place:  # in `who`
            self._by_id.pop(visit.id, None)

    def _free_name(self, visit: Visit) -> None:
        if self.with_name(visit.name) is visit:
            del self._by_name[skeleton(visit.name)]

    def send(self, visit: Visit, message: Message) -> None:
        """A message for a visit that has ended is dropped."""
        if receiver := self._receivers.get(visit.id):
            receiver(message)
        elif visit.id in self.mirrors and isinstance(message, Text | Farewell):
            self.send_all([visit], message)

    def send_all(self, visits: Iterable[Visit], message: Text | Farewell) -> None:
        """It costs other nodes one letter, however many they have."""
        letter = Shown(text=message) if isinstance(message, Text) else Shown(farewell=message)
        self.post.send(letter, visits)

    def post_to(self, visit_id: int, letter: object) -> None:
        """For a visit that this node may not have heard of yet."""
        if own := self.own(visit_id):
            self.post.send(letter, [own])
        else:
            self.post.outgoing.emit((letter, [visit_id]))

    def _show(self, letter: Shown, readers: list[Visit]) -> None:
        if message := letter.text or letter.farewell:
            for each in readers:
                self.send(each, message)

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

    def share_names(self, claim: Claim) -> None:
        """`claim` says whether a visit is the first, on any node, to ask for a skeleton."""
        self._claim = claim

    @asynccontextmanager
    async def reserving(self, visit: Visit, name: str) -> AsyncIterator[None]:
        """Keeps others from choosing a name while it is being stored."""
        refusal = Illegal(f"Someone else is just taking the name {name}.")
        if (key := skeleton(name)) in self._reserved:
            raise refusal
        self._reserved.add(key)
        try:
            if self._claim and not await self._claim(visit, key):
                raise refusal
            yield
        finally:
            self._reserved.remove(key)

    def rename(self, visit: Visit, name: str | None = None) -> None:
        """With no name, the visit gets a new guest's name."""
        name = name or self.guest_name()
        self.check_free(visit, name)
        self._name(visit, name, visit.name_rank if name == visit.name else 0)

    def take_name(self, visit: Visit, name: str) -> None:
        """Gives a visit its account's name. Whoever has that is `outranked`, on their own node."""
        holder = self.with_name(name)
        rank = holder.name_rank + 1 if holder else 0
        if holder and holder is not visit and self.has(holder.id):
            self.outranked.emit((holder, name))
        self._name(visit, name, rank)

    def _name(self, visit: Visit, name: str, rank: int) -> None:
        self._free_name(visit)
        visit.take_name(name, rank)
        self._by_name[skeleton(name)] = visit
        self.changed.emit(visit)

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
        if self.has(visit.id):
            self.changed.emit(visit)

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
