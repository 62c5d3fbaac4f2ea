"""Whatever a crowd types and whatever goes wrong, games, seats and points are all accounted for.

Threads make two runs of a seed differ. RANDOM_PLAY_SEEDS=100-200 tries more of them.
"""

import json
import logging
import os
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime
from hashlib import sha256

import pytest

from tests.support.crowd import Crowd, Visitor

FIRST, LAST = map(int, os.environ.get("RANDOM_PLAY_SEEDS", "1-3").split("-"))
STEPS, MOST_STEPS = 200, 3000
COVERED = {
    "rated games finished",
    "wins with points",
    "restarts with games running",
    "refused writes",
}
# The second is a password that was still waiting for its turn when the castle closed.
NO_FAULTS = ("disk I/O error", "cannot schedule new futures after shutdown")


async def check_seats(hogwarts):
    """The disk and the running server agree on the tables, and on who sits at them."""
    stored = {key: json.loads(state) for key, state in hogwarts.query("SELECT * FROM tables")}
    assert (await hogwarts.tables()).keys() == stored.keys()
    running = {game for (game,) in hogwarts.query("SELECT id FROM games WHERE status = 'running'")}
    assert running == {key for key, state in stored.items() if state["phase"] != "gathering"}
    seated = Counter(map(int, re.findall(r"seated at table (\d+)", await hogwarts.admin("who"))))
    accounts = {account for (account,) in hogwarts.query("SELECT id FROM accounts")}
    for key, state in stored.items():
        seats = [seat for seat in state["seats"]["taken"] if not seat["bot"]]
        occupants = [occupant for seat in seats for occupant in seat["occupants"]]
        held = [occupant for occupant in occupants if not occupant["absence"]]
        assert len(held) == seated[key], state
        assert not any(occupant["left"] for occupant in held), state
        assert all(c["stand_in"] for c in seats if all(m["left"] for m in c["occupants"])), state
        own = [occupant["account_id"] for occupant in occupants if occupant["account_id"]]
        assert len(own) == len(set(own)) and accounts >= set(own), state


def earnings(hogwarts, game):
    """By `help ratings`: whether each account won, and its points before the daily limit."""
    ((winner, rated),) = hogwarts.query("SELECT winner, rated FROM games WHERE id = ?", game)
    sql = "SELECT account_id, seat, got_up FROM players WHERE game_id = ? AND counts"
    players, own, others = hogwarts.query(sql, game), Counter(), Counter()
    for answer in (answer for record in hogwarts.records(game) for answer in record["answers"]):
        if answer["by"] != "routine" and answer["action"][0] != "pass":
            (own if answer["by"] == "person" else others)[answer["seat"]] += 1
    found = {}
    for account, seat, left in players:
        rivals = [other for _, other, _ in players if other != seat]
        real = sum(own[other] >= 5 for other in rivals)
        won = seat == winner and not left
        earns = not left and own[seat] >= others[seat] and bool(real or not rivals)
        found[account] = won, earns * (2 + won * (10 + 5 * real * rated))
    return found


class Ledger:
    """Works out each game's points as it ends, since a deleted account leaves the journal."""

    def __init__(self, hogwarts, covered):
        self.hogwarts, self.covered = hogwarts, covered
        self.earned, self.accounts = {}, set()

    def keep_up(self):
        query = self.hogwarts.query
        before, self.accounts = self.accounts, set(query("SELECT id FROM accounts"))
        for game, rated in query("SELECT id, rated FROM games WHERE status = 'finished'"):
            if game in self.earned:
                continue
            earned = self.earned[game] = earnings(self.hogwarts, game)
            if before - self.accounts:  # there is no telling whether a rival went first
                sql = "SELECT account_id, points FROM results WHERE game_id = ?"
                earned |= {key: (earned[key][0], points) for key, points in query(sql, game)}
            self.covered["rated games finished"] += rated
            self.covered["wins with points"] += sum(all(each) for each in earned.values())

    async def check(self):
        hogwarts, query = self.hogwarts, self.hogwarts.query
        names = dict(query("SELECT id, name FROM accounts"))
        results = query(
            "SELECT game_id, game, account_id, house, won, points, at FROM results "
            "JOIN games ON id = game_id ORDER BY results.rowid"
        )
        owed = [(game, key) for game, each in self.earned.items() for key in each if key in names]
        assert sorted((row[0], row[2]) for row in results) == sorted(owed)
        totals, cup, days = defaultdict(Counter), Counter(), defaultdict(list)
        for game, kind, account, house, won, points, at in results:
            room = 100 - sum(had for when, had in days[account] if when > at - 86400)
            wins, earned = self.earned[game][account]
            assert (won, points) == (wins, min(earned, room)), (game, names[account])
            days[account].append((at, points))
            totals[account, kind].update(played=1, won=won, points=points)
            cup[month(at), house] += points
        standings = query("SELECT account_id, game, played, won, points FROM standings")
        assert {row[:2]: row[2:] for row in standings} == {
            key: (each["played"], each["won"], each["points"]) for key, each in totals.items()
        }
        shown = re.findall(r"^(\w+): (\d+) point", await hogwarts.admin("cup"), re.M)
        now = month(hogwarts.clock.timestamp())
        assert len(shown) == 4 and all(cup[now, house] == int(points) for house, points in shown)
        assert Counter({row[:2]: row[2] for row in query("SELECT * FROM cup")}) == cup


def month(timestamp):
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m}"


async def finish_every_game(hogwarts, crowd):
    """A new connection takes up each seat whose code anyone was given, unless it is forfeit."""
    states = " ".join(state for (state,) in hogwarts.query("SELECT state FROM tables"))
    running = {row["id"] for row in hogwarts.games() if row["status"] == "running"}
    crowd.people, clients = [], []
    for code, table in crowd.codes.items():
        if table in running and sha256(code.encode()).hexdigest() in states:
            clients.append(client := await hogwarts.connect())
            crowd.people.append(Visitor("", "", client))
            assert f"You are back at table {table}." in await client.ask(f"resume {code}")
            await client.send("unpause")
    resumed = {client.table for client in clients}
    for game in (running - resumed) & set(crowd.codes.values()):  # kicked or deleted, all of them
        sql = "SELECT name FROM players WHERE game_id = ? AND bot IS NULL AND NOT got_up"
        assert not hogwarts.query(sql, game)
    for client in clients:
        await hogwarts.finish(client, *(each for each in clients if each.table == client.table))
    assert all(row["status"] == "finished" for row in hogwarts.games() if row["id"] in resumed)
    for each in crowd.people:
        crowd.read(each)


def check_journal(hogwarts, told):
    """A run is too short for any abandoned game to be erased, which takes more than 100."""
    replays = {}
    for (game, seat, seq), event in told.items():
        if (game, seat) not in replays:
            sql = "SELECT name FROM players WHERE game_id = ? AND seat = ?"
            viewer = hogwarts.query(sql, game, seat)[0][0] if seat else "public"
            replays[game, seat] = hogwarts.replay(viewer, game)
        assert replays[game, seat][seq - 1] | {"text": ""} == event
    for game in hogwarts.games("id"):
        done = hogwarts.run("verify", game)
        assert done.exit_code == 0, done.output
    sql = "SELECT 1 FROM players WHERE account_id GROUP BY game_id, account_id HAVING count(*) > 1"
    assert not hogwarts.query(sql)


def check_log(caplog):
    for record in caplog.records:
        error = record.exc_info and record.exc_info[1]
        if record.levelno >= logging.WARNING and str(error) not in NO_FAULTS:
            pytest.fail(logging.Formatter().format(record))
    caplog.clear()


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
async def test_random_play_loses_nothing(castles, caplog, seed):
    hogwarts = await castles(seed=seed, rounds=10, guesses_per_account=MOST_STEPS)
    crowd = Crowd(hogwarts, seed)
    ledger = Ledger(hogwarts, crowd.covered)
    for person in crowd.people:
        await crowd.arrive(person)
    for step in range(MOST_STEPS):
        await crowd.step()
        check_log(caplog)
        ledger.keep_up()
        if crowd.steady:
            await check_seats(hogwarts)
        if step >= STEPS and set(+crowd.covered) == COVERED:
            break
    assert set(+crowd.covered) == COVERED

    await crowd.mend()
    await hogwarts.restart()
    await finish_every_game(hogwarts, crowd)
    ledger.keep_up()
    await ledger.check()
    await check_seats(hogwarts)
    check_journal(hogwarts, crowd.told)
    check_log(caplog)
