"""The one way from a visit to a stored game. It gives out only what that visit may see."""

from dataclasses import replace
from functools import partial

from hogwarts_mud.engine.chance import seed_hash
from hogwarts_mud.engine.events import NOBODY, PUBLIC, Viewer
from hogwarts_mud.engine.features import Reviews
from hogwarts_mud.engine.record import DAILY
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.protocol.retelling import HiddenTypists
from hogwarts_mud.replay.acts import unchosen_events
from hogwarts_mud.replay.player import Bookmark, ReplayPlayer
from hogwarts_mud.replay.results import results_csv
from hogwarts_mud.replay.story import annotated_story, happenings, story
from hogwarts_mud.replay.viewers import audit_entry, refuse_if_seated, viewer_named
from hogwarts_mud.runtime.clock import Clock
from hogwarts_mud.runtime.slices import collected
from hogwarts_mud.runtime.workers import FOR_PEOPLE
from hogwarts_mud.store.games import GameTimeline, StoredGame
from hogwarts_mud.store.store import Store
from hogwarts_mud.text.names import TEAMS
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import Line
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit


class Archive:
    def __init__(self, visits: Visits, store: Store, clock: Clock) -> None:
        self._visits, self._store, self._clock = visits, store, clock
        self._players: dict[int, ReplayPlayer] = {}  # by visit id
        self._added: dict[int, tuple[StoredGame, GameTimeline]] = {}

    def add(self, stored: StoredGame, timeline: GameTimeline) -> None:
        """Takes a game that is not in the store, such as one from a file."""
        self._added[stored.id] = stored, timeline

    async def story(self, visit: Visit, game_id: int, name: str | None) -> list[Line]:
        """The game in words, as the viewer with that name saw it."""
        stored = await self._open(visit, game_id, "replay")
        viewer = await self._viewer(visit, stored, name)
        if visit.origin.operator:
            lines = annotated_story(stored, viewer, await self._timeline(game_id))
        else:
            lines = story(happenings(stored, viewer, _hidden(stored, visit)))
        return await FOR_PEOPLE.run(collected(lines))

    async def review(self, visit: Visit, game_id: int, name: str | None) -> Text:
        stored = await self._open(visit, game_id, "review")
        if not isinstance(stored.game, Reviews):
            raise Illegal(f"{stored.game.title} has no review, but there is `replay {game_id}`.")
        if stored.running:
            raise Illegal("A review uses every secret, so it waits until the game has ended.")
        own_name = visit.account.name if visit.account else visit.name
        own = (each.name for each in stored.players if each.name == own_name and not each.bot)
        voice = stored.voice(viewer_named(stored, name or next(own, None)))
        events = [event for record in stored.records for event in record.events]
        pictures, columns = visit.preferences.output == "screen", visit.preferences.columns
        unchosen = unchosen_events(stored, voice.viewer)
        found = await FOR_PEOPLE.run(stored.game.review(events, voice, pictures, columns, unchosen))
        seat = voice.viewer if isinstance(voice.viewer, int) else None
        data = {"table": game_id, "game": stored.game.key, "seat": seat, **found.data}
        return Text(found.lines, asked_for=True, topic="review", data=data)

    async def results(self, visit: Visit, game_id: int) -> str:
        return results_csv(await self._open(visit, game_id, "see the results of"))

    async def seed(self, visit: Visit, game_id: int) -> tuple[str, str | None]:
        """The hash of the game's seed, and the seed itself if the game has ended."""
        stored = await self._open(visit, game_id, "check")
        seed = stored.opening.seed
        return seed_hash(seed), None if stored.running else seed.hex()

    def replay_of(self, visit: Visit) -> ReplayPlayer | None:
        return self._players.get(visit.id)

    async def open_player(self, visit: Visit, game_id: int, name: str | None) -> None:
        stored = await self._open(visit, game_id, "replay")
        await self._play(visit, stored, await self._viewer(visit, stored, name))

    async def reopen_player(self, visit: Visit, mark: Bookmark) -> None:
        """Carries on a replay from another process, and shows nothing of it again."""
        stored = await self._open(visit, mark.game, "replay")
        await self._play(visit, stored, mark.viewer, mark.position)
        self._players[visit.id].play(mark.speed)

    async def _play(self, visit: Visit, stored: StoredGame, viewer: Viewer, shown: int = 0) -> None:
        timeline = await self._timeline(stored.id) if visit.origin.operator else None
        hidden = None if timeline else _hidden(stored, visit)
        self.close_player(visit)
        send = partial(self._visits.send, visit)
        self._players[visit.id] = ReplayPlayer(
            stored, viewer, send, self._clock, timeline, hidden, visit.preferences, shown
        )

    async def look_as(self, visit: Visit, player: ReplayPlayer, name: str) -> None:
        player.look_as(await self._viewer(visit, player.stored, name))

    def close_player(self, visit: Visit) -> None:
        if player := self._players.pop(visit.id, None):
            player.play(0)

    async def _timeline(self, game_id: int) -> GameTimeline:
        added = self._added.get(game_id)
        return added[1] if added else await self._store.timeline(game_id)

    async def _open(self, visit: Visit, game_id: int, purpose: str) -> StoredGame:
        if game_id < 0:
            raise Illegal(f"The bots' game is not kept, so nobody can {purpose} it.", "no_table")
        added = self._added.get(game_id)
        stored = added[0] if added else await self._store.game(game_id)
        if stored is None:
            raise Illegal(f"No game has been played at table {game_id}.", "no_table")
        sat = game_id in visit.sat_at or _own_place(stored, visit) is not None
        if not (stored.watchable or sat or visit.origin.operator):
            why = f"was closed to spectators, so only its players can {purpose} it"
            raise Illegal(f"Game {stored.id} {why}.", "no_spectators")
        if DAILY in stored.opening.terms and not visit.origin.operator:
            stored = _without_unseen_events(stored)
        return _without_typed_teams(stored) if visit.safe_talk and not sat else stored

    async def _viewer(self, visit: Visit, stored: StoredGame, name: str | None) -> Viewer:
        """The viewer with that name. A running game's secrets are for an operator with no seat."""
        viewer, operator = viewer_named(stored, name), visit.origin.operator
        if stored.running and viewer != PUBLIC:
            if operator is None:
                raise Illegal("Until the game has ended there is only the public view.")
            seated = await self._store.operator_has_seat(operator, stored.id)
            now = self._clock.timestamp()
            await self._store.audit(audit_entry(stored, viewer, operator, seated, now))
            refuse_if_seated(stored, seated)
        return viewer


def _own_place(stored: StoredGame, visit: Visit) -> int | None:
    """The visit's place among the game's players, if it is one of them."""
    for place, each in enumerate(stored.players):
        is_own_account = each.account_id is not None and each.account_id == visit.account_id
        if is_own_account or (stored.id in visit.sat_at and each.name == visit.name):
            return place
    return None


def _hidden(stored: StoredGame, reader: Visit) -> HiddenTypists:
    players = enumerate(stored.players)
    ignored = [place for place, each in players if reader.ignores_name(each.name, each.account_id)]
    unknown = reader.safe_talk and not any(record.typist for record in stored.records)
    return HiddenTypists(ignored, _own_place(stored, reader), reader.safe_talk, unknown)


def _without_unseen_events(stored: StoredGame) -> StoredGame:
    """Or giving up a daily puzzle, and replaying it, would show its answer."""
    records = [
        replace(record, events=tuple(each for each in record.events if each.audience != NOBODY))
        for record in stored.records
    ]
    return replace(stored, records=records)


def _without_typed_teams(stored: StoredGame) -> StoredGame:
    """The game with each such team called after one of its members."""
    players = [p if p.team in TEAMS else p._replace(team=None) for p in stored.players]
    return replace(stored, players=players)
