"""Why a line was refused. A refusal changes nothing, and its text may have `commands` in it."""

from typing import ClassVar


class Refusal(Exception):
    reason: ClassVar[str]

    def __init__(self, text: str, cause: str | None = None) -> None:
        """A `cause` is a fixed name, for a client that has its own words for this refusal."""
        super().__init__(text)
        self.cause = cause


class NotUnderstood(Refusal):
    reason = "not_understood"


class Ambiguous(Refusal):
    reason = "ambiguous"


class Illegal(Refusal):
    """Understood, but a rule or a limit forbids it."""

    reason = "illegal"


class Stale(Refusal):
    """It answers a decision that has closed."""

    reason = "stale"
