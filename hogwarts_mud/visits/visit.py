"""One connection's state, as plain data. It changes by its own methods and the directory's."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from hogwarts_mud.engine.decision import Action
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.visits.origin import Origin
from hogwarts_mud.visits.preferences import Preferences

Role: TypeAlias = Literal["watching", "seated", "playing"]  # at a table
_MOST_INVITATIONS = 10


class SignedIn(NamedTuple):
    """What a visit knows of its account."""

    id: int
    name: str
    house: str


@dataclass(frozen=True)
class PasswordPrompt:
    """The next line is a password, or an invitation code."""

    purpose: Literal["login", "register", "change", "delete"]
    name: str  # of the account
    step: Literal["invitation", "current", "new", "repeat"]
    digest: str = ""  # of the new password, while its repeat is awaited


@dataclass(frozen=True)
class PendingConfirmation:
    """An action that waits for a yes."""

    decision: int
    action: Action
    warning: str


@dataclass(slots=True)
class Visit:
    id: int
    name: str
    room: str
    origin: Origin
    preferences: Preferences
    only_watches: bool  # came in as watch@ or admin@, and so is not in the castle's rooms
    account: SignedIn | None = None
    must_log_in: bool = False  # a stranger, who has no name and may do nothing else
    invitation_digest: str = ""  # of the code that it has given, to register with
    replaced: bool = False  # by another connection of theirs, so nobody is told that they went
    dismissed: bool = False  # it ends by `quit` or by the server's choice, and was not cut off

    table: int | None = None
    role: Role | None = None
    sat_at: set[int] = field(default_factory=set)
    knows_secrets_of: set[int] = field(default_factory=set)  # tables
    questions_met: Counter[int] = field(default_factory=Counter)  # as a guest, by id

    password_prompt: PasswordPrompt | None = None
    confirmation: PendingConfirmation | None = None
    may_type_password: bool = False  # unasked, as people do after a refusal

    ignoring: dict[str, str] = field(default_factory=dict)  # names, by skeleton
    ignored_visits: dict[str, int] = field(default_factory=dict)  # who had each, when ignored
    last_teller: int | None = None
    invitations: dict[str, int] = field(
        default_factory=dict
    )  # each sender's table, the latest last

    @property
    def account_id(self) -> int | None:
        return self.account.id if self.account else None

    def sign_in(self, account: SignedIn, settings: Mapping[str, Any]) -> None:
        """Takes the account's stored settings, except those already chosen on this visit."""
        self.account = account
        self.preferences.take_stored(settings.get("set", {}))
        self.ignoring |= {skeleton(name): name for name in settings.get("ignoring", ())}

    def take_settings(self, chosen: Mapping[str, Any], ignoring: Iterable[str]) -> None:
        """Takes what another visit of its account has stored."""
        self.preferences.chosen = dict(chosen)
        self.ignoring = {skeleton(name): name for name in ignoring}

    def hold_invitation(self, digest: str) -> None:
        self.invitation_digest = digest

    def note_cookie(self, token: str) -> None:
        self.origin = self.origin._replace(token=token)

    def note_dismissal(self) -> None:
        self.dismissed = True

    def join_house(self, house: str) -> None:
        self.account = self.account and self.account._replace(house=house)

    def sign_out(self) -> None:
        self.account, self.replaced = None, True

    def lose_seat_to_another_connection(self) -> None:
        self.replaced = True

    def forget_seat(self, table_id: int) -> None:
        self.sat_at.discard(table_id)

    def learn_secret_of(self, table_id: int) -> None:
        self.knows_secrets_of.add(table_id)

    def meet_questions(self, question_ids: Iterable[int]) -> None:
        self.questions_met.update(question_ids)

    def await_password(self, prompt: PasswordPrompt | None) -> None:
        self.password_prompt = prompt

    def await_confirmation(self, confirmation: PendingConfirmation | None) -> None:
        self.confirmation = confirmation

    def guard_next_line(self, guarded: bool = True) -> None:
        """A guarded line may be a password, so it is neither said aloud nor quoted back."""
        self.may_type_password = guarded

    def ignore(self, name: str, visit_id: int | None) -> None:
        """Ignores the name, and the visit that has it now, whatever that is called later."""
        self.ignoring[skeleton(name)] = name
        if visit_id:
            self.ignored_visits[skeleton(name)] = visit_id

    def unignore(self, name: str) -> None:
        del self.ignoring[skeleton(name)]
        self.ignored_visits.pop(skeleton(name), None)

    def ignores_name(self, name: str) -> bool:
        return skeleton(name) in self.ignoring

    def ignores(self, other: "Visit") -> bool:
        if not self.ignoring:
            return False
        return self.ignores_name(other.name) or other.id in self.ignored_visits.values()

    def note_invitation(self, sender: str, table_id: int) -> None:
        others = [each for each in self.invitations.items() if each[0] != sender]
        self.invitations = dict([*others, (sender, table_id)][-_MOST_INVITATIONS:])

    def note_tell_from(self, visit_id: int) -> None:
        self.last_teller = visit_id
