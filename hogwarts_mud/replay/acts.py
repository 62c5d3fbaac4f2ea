"""Who really made each move of a stored game: which person, `auto`, a stand-in or the clock."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from hogwarts_mud.engine.events import ALL, Seat, Viewer
from hogwarts_mud.engine.record import Record
from hogwarts_mud.protocol.messages import Act
from hogwarts_mud.store.games import StoredGame
from hogwarts_mud.text.style import BOLD, Line, Span, line

_NOT_PEOPLE = {
    "bot": "the bot",
    "stand_in": "a stand-in",
    "clock": "the clock",
    "default": "default, unasked",
}
_RENAMED = {"side": "person", "timer": "clock", "routine": "default"}


def _acts(stored: StoredGame, record: Record, viewer: Viewer) -> Iterator[tuple[Act, bool]]:
    """Each act that the viewer may know of, and whether the seat's one person or bot made it.

    Until the end a seat knows only its own: that another was asked, or had no choice, is a secret.
    """
    for seat, action, actor in record.answers:
        if stored.running and viewer not in (ALL, seat):
            continue
        sitting = [each for each in stored.players if each.seat == seat]
        is_stand_in = actor == "bot" and not any(each.bot for each in sitting)
        by = "stand_in" if is_stand_in else _RENAMED.get(actor, actor)
        name = None
        if by in ("person", "auto"):
            if record.typist and 0 <= record.typist.player < len(stored.players):
                name = stored.players[record.typist.player].name
            elif len(sitting) == 1:  # older records have no typist
                name = sitting[0].name
        verb = "side_answer" if actor == "side" else action.verb
        is_usual = by == "bot" or (
            by == "person" and (name is None or [name] == [each.name for each in sitting])
        )
        who = _who(by, name, len(sitting) > 1)
        words = f"[{stored.names.get(seat)}: {verb.replace('_', ' ')} by {who}]"
        yield Act(record.seq, seat, verb, by, name, words), is_usual


def _who(by: str, name: str | None, in_a_team: bool) -> str:
    if by == "auto":
        return f"auto for {name}" if name and in_a_team else "auto"
    return _NOT_PEOPLE.get(by) or name or "a teammate who was not recorded"


def unusual_acts(stored: StoredGame, record: Record, viewer: Viewer) -> list[Act]:
    return [act for act, is_usual in _acts(stored, record, viewer) if not is_usual]


def unchosen_events(stored: StoredGame, viewer: Viewer) -> set[int]:
    """The indexes, among all events, of those that the clock or a stand-in caused for a seat."""
    found, start = set[int](), 0
    for record in stored.records:
        acts = unusual_acts(stored, record, viewer)
        if any(act.seat == viewer and act.by in ("clock", "stand_in") for act in acts):
            found.update(range(start, start + len(record.events)))
        start += len(record.events)
    return found


def acts_leading_to(stored: StoredGame, index: int, viewer: Viewer) -> Sequence[Act]:
    """The unusual acts of `records[index]`, and of those just before it that showed nothing."""
    records, first = stored.records, index
    while first and not records[first - 1].shows(viewer):
        first -= 1
    return [
        act for each in records[first : index + 1] for act in unusual_acts(stored, each, viewer)
    ]


def tally(stored: StoredGame, viewer: Viewer) -> Iterator[Line]:
    """For each seat, how many of its decisions were made by whom."""
    counts: dict[Seat, Counter[str]] = defaultdict(Counter)
    sizes = Counter(each.seat for each in stored.players)
    for record in stored.records:
        for act, _ in _acts(stored, record, viewer):
            counts[act.seat][_who(act.by, act.name, sizes[act.seat] > 1)] += 1
    if counts:
        yield line(Span("Who made each seat's decisions:", BOLD))
    for seat, made in sorted(counts.items()):
        shares = "; ".join(f"{times} by {who}" for who, times in made.most_common())
        yield line(f"  {stored.names.get(seat)}: {shares}.")
