"""Why a line was refused. A refusal changes nothing, and its text may have `commands` in it."""

from typing import ClassVar


class Refusal(Exception):
    reason: ClassVar[str]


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
