"""One connection's state, as plain data. It changes by its own methods and the directory's."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.programs import labelled
from hogwarts_mud.visits.ignored import Ignored
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.preferences import Preferences

Role: TypeAlias = Literal["watching", "seated", "playing"]  # at a table
_MOST_INVITATIONS, _MOST_FORMER_NAMES, _MOST_CONTACTS, _MOST_TELLERS = 10, 5, 200, 5
_MOST_NODES = 32  # whose letters are counted


class OwlSender(NamedTuple):
    account_id: int | None  # None for a guest


class SignedIn(NamedTuple):
    """What a visit knows of its account."""

    id: int
    name: str
    house: str
    safe_talk: bool
    password_mark: str  # differs once the password has changed


@dataclass(frozen=True)
class PasswordPrompt:
    """The next line is a password, or a membership code."""

    purpose: Literal["login", "register", "change", "delete", "program"]
    name: str  # of the account
    step: Literal["membership_code", "current", "new", "repeat"]
    digest: str = ""  # of the new password, while its repeat is awaited


@dataclass(frozen=True)
class PendingConfirmation:
    """An action that waits for a yes."""

    decision: int
    action: Action
    warning: str


@dataclass(slots=True)
class AwayNote:
    """What someone who is away from the keyboard has left."""

    words: str = ""
    safe_words: str | None = None  # the set phrase that they amount to, if any
    readers: set[int] = field(default_factory=set)  # by visit

    def is_new_to(self, visit_id: int) -> bool:
        is_new = visit_id not in self.readers
        self.readers.add(visit_id)
        return is_new


@dataclass(slots=True)
class Visit:
    id: int
    name: str
    room: str
    origin: Origin
    preferences: Preferences
    only_watches: bool  # came in as watch@ or admin@, and so is not in the castle's rooms
    on_a_safe_server: bool = False
    account: SignedIn | None = None
    former_names: tuple[str, ...] = ()
    must_log_in: bool = False  # a stranger, who has no name and may do nothing else
    membership_digest: str = ""  # of the code that it has given, to register with
    replaced: bool = False  # by another connection of theirs, so nobody is told that they went
    dismissed: bool = False  # it ends by `quit` or by the server's choice, and was not cut off

    table: int | None = None
    role: Role | None = None
    sat_at: set[int] = field(default_factory=set)
    played_at: set[int] = field(default_factory=set)  # those where they began the game
    knows_secrets_of: set[int] = field(default_factory=set)  # tables
    questions_met: Counter[int] = field(default_factory=Counter)  # as a guest, by id

    password_prompt: PasswordPrompt | None = None
    confirmation: PendingConfirmation | None = None
    erasure_asked: tuple[int, float] | None = None  # by an operator: which account, and when
    may_type_password: bool = False  # unasked, as people do after a refusal

    afk: AwayNote | None = None
    owls_put_off: bool = False  # any that wait are announced after their rated game
    ignoring: dict[str, Ignored] = field(default_factory=dict)  # by the name's skeleton
    # Whom they have told, invited or answered, each with whether a reply is awaited.
    contacts: dict[str, bool] = field(default_factory=dict)
    last_teller: int | str | OwlSender | None = None  # a visit's id, or an operator's name
    # For an operator: the names, by visit, of those who have written since they last did.
    new_tellers: dict[int, str] = field(default_factory=dict)
    # The operators who have written to them, each with the replies sent since while muted.
    staff_heard: dict[str, int] = field(default_factory=dict)
    invitations: dict[str, int] = field(
        default_factory=dict
    )  # each sender's table, the latest last

    cookie_digest: str = ""  # of a token that its browser has been given since it came
    name_rank: int = 0  # above that of any visit from which it took its account's name
    moves: int = 0  # from one process to another
    letters_read: dict[str, int] = field(default_factory=dict)  # each node's last, the latest last
    program: bool = False  # its account is marked as one

    @property
    def shown_name(self) -> str:
        return labelled(self.name, self.program)

    @property
    def account_id(self) -> int | None:
        return self.account.id if self.account else None

    @property
    def safe_talk(self) -> bool:
        """Whether they send and hear only set phrases."""
        is_set = self.on_a_safe_server or (self.account is not None and self.account.safe_talk)
        return is_set and not self.origin.operator

    @property
    def has_its_accounts_name(self) -> bool:
        return self.account is not None and self.account.name == self.name

    @property
    def right_to_name(self) -> tuple[bool, int]:
        """Of two with one name, the greater keeps it: an account, and its latest sign-in."""
        return self.has_its_accounts_name, self.name_rank

    def card(self) -> "Visit":
        """Just who it is, for a letter."""
        who = self.id, self.name, self.room, self.origin._replace(token=None), Preferences()
        return Visit(
            *who,
            self.only_watches,
            account=self.account,
            former_names=self.former_names,
            program=self.program,
        )

    def mirrored(self) -> "Visit":
        """What other nodes need. It has no secret, and nothing that changes with a move."""
        own, afk = self.preferences, self.afk
        return replace(
            self,
            origin=self.origin._replace(token=None),
            preferences=Preferences(own.output, chat=own.chat, tells=own.tells),
            afk=afk and AwayNote(afk.words, afk.safe_words),
            membership_digest="",
            cookie_digest="",
            questions_met=Counter(),
            password_prompt=None,
            confirmation=None,
            erasure_asked=None,
            may_type_password=False,
            owls_put_off=False,
            last_teller=None,
            new_tellers={},
            invitations={},
            letters_read={},
        )

    def note_letter(self, node: str, number: int) -> None:
        self.letters_read.pop(node, None)
        self.letters_read[node] = number
        if len(self.letters_read) > _MOST_NODES:
            del self.letters_read[next(iter(self.letters_read))]

    def sign_in(self, account: SignedIn, settings: Mapping[str, Any]) -> None:
        """Takes the account's stored settings, except those already chosen on this visit."""
        self.account = account
        self.preferences.take_stored(settings.get("set", {}))
        accounts = settings.get("ignored_accounts", {})
        stored = (Ignored(name, accounts.get(name)) for name in settings.get("ignoring", ()))
        self.ignoring = {skeleton(each.name): each for each in stored} | self.ignoring

    def take_settings(self, chosen: Mapping[str, Any], ignoring: Mapping[str, Ignored]) -> None:
        """Takes what another visit of its account has stored."""
        self.preferences.chosen = dict(chosen)
        self.preferences.tells = chosen.get("tells", self.preferences.tells)
        self.set_ignoring(ignoring)

    def take_account(self, account: SignedIn) -> None:
        """Takes what is now so of the account that it has."""
        self.account = account

    def take_name(self, name: str, rank: int = 0) -> None:
        if self.name:
            self.former_names = (*self.former_names, self.name)[-_MOST_FORMER_NAMES:]
        self.name, self.name_rank = name, rank

    def set_safe_talk(self, on: bool) -> None:
        self.account = self.account and self.account._replace(safe_talk=on)

    def mark_as_program(self, on: bool) -> None:
        self.program = on

    def hold_membership_code(self, digest: str) -> None:
        self.membership_digest = digest

    def note_cookie(self, digest: str) -> None:
        self.cookie_digest = digest

    def note_dismissal(self) -> None:
        self.dismissed = True

    def join_house(self, house: str) -> None:
        self.account = self.account and self.account._replace(house=house)

    def rename_account(self, name: str) -> None:
        self.account = self.account and self.account._replace(name=name)

    def rename_inviter(self, old: str, new: str | None) -> None:
        """With no new name, the invitation is dropped."""
        if (table_id := self.invitations.pop(old, None)) and new:
            self.note_invitation(new, table_id)

    def sign_out(self) -> None:
        self.account, self.replaced = None, True

    def lose_seat_to_another_connection(self) -> None:
        self.replaced = True

    def forget_seat(self, table_id: int) -> None:
        self.sat_at.discard(table_id)
        self.played_at.discard(table_id)

    def learn_secret_of(self, table_id: int) -> None:
        self.knows_secrets_of.add(table_id)

    def meet_questions(self, question_ids: Iterable[int]) -> None:
        self.questions_met.update(question_ids)

    def await_password(self, prompt: PasswordPrompt | None) -> None:
        self.password_prompt = prompt

    def await_confirmation(self, confirmation: PendingConfirmation | None) -> None:
        self.confirmation = confirmation

    def note_erasure_asked(self, account_id: int, at: float) -> None:
        self.erasure_asked = account_id, at

    def guard_next_line(self, guarded: bool = True) -> None:
        """A guarded line may be a password, so it is neither said aloud nor quoted back."""
        self.may_type_password = guarded

    def set_afk(self, note: AwayNote | None) -> None:
        self.afk = note

    def put_off_owls(self, put_off: bool) -> None:
        self.owls_put_off = put_off

    def set_ignoring(self, ignoring: Mapping[str, Ignored]) -> None:
        self.ignoring = dict(ignoring)

    def ignores_name(self, name: str, account_id: int | None = None) -> bool:
        if account_id and any(each.has_account(account_id) for each in self.ignoring.values()):
            return True
        return skeleton(name) in self.ignoring

    def ignores(self, other: "Visit") -> bool:
        if not self.ignoring:
            return False
        if self.ignores_name(other.name, other.account_id):
            return True
        ignored = self.ignoring.values()
        return not other.account and any(each.is_guest(other.id, other.origin) for each in ignored)

    def note_talk_with(self, other: "Visit", may_reply: bool = False) -> None:
        key = other._known_as()[-1]
        self.contacts[key] = self.contacts.pop(key, False) or may_reply
        if len(self.contacts) > _MOST_CONTACTS:
            del self.contacts[next(iter(self.contacts))]

    def has_talked_with(self, other: "Visit") -> bool:
        return any(key in self.contacts for key in other._known_as())

    def awaits_reply_from(self, other: "Visit") -> bool:
        return any(map(self.contacts.get, other._known_as()))

    def await_no_replies(self) -> None:
        self.contacts = dict.fromkeys(self.contacts, False)

    def _known_as(self) -> list[str]:
        return [f"visit {self.id}", *([f"account {self.account.id}"] if self.account else [])]

    def note_invitation(self, sender: str, table_id: int) -> None:
        others = [each for each in self.invitations.items() if each[0] != sender]
        self.invitations = dict([*others, (sender, table_id)][-_MOST_INVITATIONS:])

    def note_tell_from(self, other: "Visit") -> None:
        self.last_teller = other.id
        if self.origin.operator and len(self.new_tellers) < _MOST_TELLERS:
            self.new_tellers[other.id] = other.name

    def note_owl_from(self, account_id: int | None) -> None:
        self.last_teller = OwlSender(account_id)

    def note_tell_as_staff(self, hearers: Iterable["Visit"]) -> None:
        """After writing to someone else, it is not plain whom a reply would be meant for."""
        self.new_tellers = {}
        if all(each.id != self.last_teller for each in hearers):
            self.last_teller = None

    def note_tell_from_staff(self, name: str) -> None:
        self.last_teller, self.staff_heard[name] = name, 0

    def note_muted_reply(self, operator: str) -> None:
        self.staff_heard[operator] += 1
