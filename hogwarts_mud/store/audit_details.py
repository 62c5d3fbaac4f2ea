"""The parts of an audit entry's detail: whom it names, and what the operator typed."""

import re
from typing import NamedTuple

_WHO, _WORDS = r"(?P<who>account \d+|\S+)", r"(?P<words>.*)"
_SANCTION = rf"(?:account|guest|key|address|everyone) {_WHO}(?: until .*?: {_WORDS})?"
_ON_PEOPLE = {
    **dict.fromkeys(("kick", "tell", "warn"), _WHO + _WORDS),
    **dict.fromkeys(("reset", "unlink", "safetalk", "accounts export", "accounts program"), _WHO),
    **dict.fromkeys(("ban", "unban", "mute", "unmute"), _SANCTION),
    **dict.fromkeys(("accounts add", "accounts rename"), r"(?P<who>[^,]+)"),
}
_SHAPES = _ON_PEOPLE | {
    **dict.fromkeys(("secrets", "secrets refused"), rf"game \d+, as {_WHO}"),
    **dict.fromkeys(("end", "close"), rf"\w+ \d+{_WORDS}"),
    "announce": _WORDS,
    "say": rf".*?: {_WORDS}",
    "shutdown": rf"\S+{_WORDS}",
}
ACTS_ON_PEOPLE = frozenset(_ON_PEOPLE)


class Detail(NamedTuple):
    """Joined in order, these give the detail again."""

    before: str
    who: str  # names, an address or a key
    between: str
    words: str

    @property
    def names(self) -> list[str]:
        """With the label of an erased account as one, so that nobody is taken for it."""
        return re.findall(r"account \d+|\S+", self.who)


def parsed(act: str, detail: str) -> Detail:
    found = re.match(_SHAPES.get(act, ""), detail, re.DOTALL)
    parts = found.groupdict() if found else {}
    who, words = parts.get("who") or "", parts.get("words") or ""
    start = found.start("who") if found and who else 0
    return Detail(detail[:start], who, detail[start + len(who) : len(detail) - len(words)], words)
