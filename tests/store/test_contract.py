"""Every method of `Store` does the same on both kinds of database."""

import asyncio
import json
import re
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from hogwarts_mud.engine.features import Attempt
from hogwarts_mud.replay.verify import AGREES, verify
from hogwarts_mud.store.account_changes import Marking, Renaming
from hogwarts_mud.store.accounts import LinkedKey, NewAccount, Request
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.daily import NewTry, TryResult
from hogwarts_mud.store.errors import InUse, StoreError
from hogwarts_mud.store.games import GameSearch, PlainAppend
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.membership_codes import MembershipCode
from hogwarts_mud.store.moderation import AuditEntry, Complaint, QuotedLine, Sanction, TalkLine
from hogwarts_mud.store.owls import Owl
from hogwarts_mud.store.packs import PackContents
from hogwarts_mud.store.standings import Award, Scoring, Skill
from hogwarts_mud.store.store import RecordWrite, Store
from hogwarts_mud.store.tables import Player, SavedTable
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.text.refusals import Illegal
from tests.store.test_journal import NEW, PLAYERS, RECORDS, in_one_batch
from tests.support.server import PATIENCE

NOW = 1_801_439_999.25  # the last second of January 2027, in UTC
DAY = int(NOW // 86400)
ACT = AuditEntry(NOW, "Minerva", "note", "")
HUGE = 10**30
SHORT = [*RECORDS[:2], replace(RECORDS[-1], seq=3)]  # a game without its middle
STATE = json.dumps({"seats": {"taken": []}})


async def register(store, *names):
    return [await store.register(name, "Ravenclaw", "hash", NOW, None) for name in names]


async def begin(store, number=1, players=PLAYERS, daily=None, **changes):
    game = replace(NEW, id=number, players=players, **changes)
    await store.begin_game(SavedTable(number, STATE, players, 5.0), game, NOW, daily)


async def finish(store, number=1, **ending):
    await store.append(RecordWrite(number, SHORT[1], NOW))
    await store.append(RecordWrite(number, SHORT[2], NOW, **ending))


def seated(*accounts):
    return [Player(n, x.name, account_id=x.id, counts=True) for n, x in enumerate(accounts, 1)]


async def test_no_method_is_left_out(tmp_path):
    with closing(Store(database_at(tmp_path))) as store:
        methods = {x for x in dir(store) if not x.startswith("_") and callable(getattr(store, x))}
    called = set(re.findall(r"\bstore\.(\w+)\(", Path(__file__).read_text()))
    for_nodes = {"put_ticket", "take_ticket", "drop_ticket"}
    assert methods - called - for_nodes == {"close"}  # which the fixture calls


async def test_tables_and_games(store):
    await store.probe()
    await store.save_table(SavedTable(9, "first", [], 1.0))
    await store.save_table(SavedTable(9, "second", [], 2.0))
    await begin(store)
    await store.save_uptime(7.1)
    assert await store.saved_server() == ({1: STATE, 9: "second"}, 9, 7.1)
    assert await store.table_skews() == {}  # none has been on a node
    await store.close_table(9)
    await finish(store)
    await begin(store, 2, private=True)
    await store.stop_game(2)
    game = await store.game(1)
    assert (game.records, game.players, game.status) == (SHORT, PLAYERS, "finished")
    assert (await store.saved_server()).states == {}
    assert [(g.id, g.status) for g in await store.find_games(GameSearch("ÁNN", most=1))] == [
        (2, "abandoned")
    ]
    assert (await store.timeline(1)).times == [NOW] * len(SHORT)
    await store.save_visits({"2027-01-31": {"visits": 3, "most_connected": 2}})
    assert (await store.visits_on("2027-01-31"))["visits"] == 3
    assert json.dumps(await store.stats_since("2027")) == json.dumps(
        ([("2027-01-31", 3, 0, 0, 2, 2, 1, 0)], (3, 2, 2, 1, 0, 0))
    )


async def test_an_append_that_is_out_of_turn_fails_alone(store):
    for number in (1, 2, 3):
        await begin(store, number)
    turns = [(1, 1), (2, 2), (3, 1), (3, 1), (4, 1)]
    results = await in_one_batch(store.writer, [PlainAppend(n, RECORDS[r], NOW) for n, r in turns])
    assert [isinstance(each, StoreError) for each in results] == [False, True, False, True, True]
    both = [PlainAppend(1, RECORDS[2], NOW), PlainAppend(3, RECORDS[2], NOW)]
    assert await in_one_batch(store.writer, both) == [None, None]
    assert [len((await store.game(n)).records) for n in (1, 2, 3)] == [3, 1, 3]
    assert verify(await store.writer.run(lambda j: j.games.raw(3))).status == AGREES


async def test_a_write_that_breaks_a_constraint_fails_alone(store):
    jobs = [lambda j: j.packs.note_met(99, 1), lambda j: j.moderation.audit(ACT)]
    failed, done = await in_one_batch(store.writer, jobs)
    assert (type(failed), done, await store.audit_log()) == (StoreError, None, [ACT])


async def test_points_and_ratings(store):
    ann, bob = await register(store, "Ann", "Bob")
    for number in (1, 2):
        await begin(store, number, seated(ann, bob), rated=True, private=number == 2)
        awards = [Award(ann.id, False, 1, None), Award(bob.id, True, 10, Skill(27.1, 25 / 7))]
        await finish(store, number, scoring=Scoring([ann.id, bob.id], lambda _, a=awards: a))
    (standing,) = await store.standings_of(bob.id)
    assert standing[3:] == (2, 2, 20, 2, 27.1, 25 / 7, False)
    assert [each.name for each in await store.leaders("mystery", 10, NOW)] == ["Bob", "Ann"]
    assert await store.most_meetings({ann.id: 1, bob.id: 2}, "mystery", NOW) == 2
    assert await store.history(ann.id, None, None, False, 5) == [
        (1, "mystery", NOW, "finished", False, 1, ["Bob"])
    ]
    assert len(await store.history(ann.id, "mystery", bob.id, False, 5)) == 2
    assert [await store.add_class_point(ann.id, NOW, 2) for _ in range(3)] == [1, 2, None]
    assert await store.class_points(ann.id) == 2
    assert await store.house_points("2027-01") == {"Ravenclaw": 24}
    await store.erase_account(None, await store.erasure(ann, False), lambda *_: None)
    assert await store.house_points("2027-01") == {"Ravenclaw": 20}


async def test_a_program_has_standings_of_its_own(store):
    ann, bob = await register(store, "Ann", "Bob")

    async def win(number, points, mu, program):
        players = [seated(ann)[0]._replace(program=program), seated(ann, bob)[1]]
        await begin(store, number, players)
        award = Award(ann.id, True, points, Skill(mu, 1))
        await finish(store, number, scoring=Scoring([ann.id], lambda _: [award]))

    async def shown():
        boards = [await store.leaders("mystery", 10, NOW, each) for each in (False, True)]
        others = [each.others[0] for each in await store.history(bob.id, None, None, False, 5)]
        cup = await store.house_points("2027-01")
        return [[each.mu for each in board] for board in boards], others, cup["Ravenclaw"]

    await win(1, 10, 30, False)
    await store.add_class_point(ann.id, NOW, 2)
    await store.mark_account(None, Marking(ann.id, True), lambda *_: None)
    assert await store.standings_of(ann.id) == []
    await win(2, 0, 40, True)
    assert await shown() == ([[], [40]], ["Ann [program]"] * 2, 0)
    await store.mark_account(ACT, Marking(ann.id, False), lambda *_: None)
    assert await shown() == ([[30], []], ["Ann [program]", "Ann"], 11)
    assert await store.audit_log() == [ACT]


async def test_accounts(store):
    (zed,) = await register(store, "Zed")
    await store.add_accounts(ACT, [NewAccount(x, "Gryffindor", "h", True) for x in ("Éva", "bob")])
    assert [each.name for each in await store.listed_accounts(NOW)] == ["bob", "Zed", "Éva"]
    with pytest.raises(Illegal, match="taken"):
        await register(store, "ZED")
    await store.change_account(zed.id, settings='{"a": 1}')
    await store.set_safe_talk(ACT, zed.id, True)
    await store.reset_password(ACT, zed.id, "second")
    await store.change_password(zed.id, "third", replacing="second")
    await store.change_password(zed.id, "stale", replacing="second")
    zed = zed._replace(settings={"a": 1}, safe_talk=True, password_hash="third")
    assert await store.account(zed.id) == await store.account_named("zed") == zed

    for name in "cab":
        await store.link_key(zed.id, LinkedKey(name, "text", NOW))
    await store.unlink_key("a")
    assert [key.fingerprint for key in await store.keys(zed.id)] == ["c", "b"]
    assert await store.account_with_key("b") == zed
    await store.unlink_keys(ACT, zed.id)
    assert not await store.any_keys()

    for number in range(11):
        await store.add_browser(zed, f"{number}", NOW + 1)
    await store.remove_browser("1")
    assert [await store.account_with_browser(x, NOW) for x in "012"] == [None, None, zed]

    await store.change_finds(zed.id, ["wand", "map"], [], NOW)
    await store.change_finds(zed.id, ["wand"], ["map"], NOW)
    assert await store.finds_of(zed.id) == {"wand"}

    request = Request("rename", zed.id, "Zoe")
    number = await store.writer.run(lambda j: j.requests.add(request, NOW, NOW + 1))
    assert await store.waiting_requests(NOW) == {number: request}
    await store.begin_request(number)
    assert await store.waiting_requests(NOW) == {}
    await store.answer_request(number, True, "Done.")
    assert await store.writer.run(lambda j: j.requests.answer_to(number)) == (True, "Done.")


async def test_renaming_and_erasing(store):
    ann, bob = await register(store, "Ann", "Bob")
    await begin(store, 1, seated(ann, bob))
    await store.note_talk(1, TalkLine(NOW, "Ann", "hello"), False)
    await store.note_talk(1, TalkLine(NOW, "Bob", "hello, ZOË"), False)
    await store.report_question(1, "Ann", "Why?", "dull", NOW)
    said = [QuotedLine(NOW, "Ann", "say", "boo")]
    await store.complain(Complaint(NOW, "Bob", "Ann", 1, "rude", bob.id, ann.id, said))
    await store.rename_account(ACT, Renaming(await store.footprint(ann), "Zoë"), lambda *_: None)
    export = await store.export_account(ann.id)
    assert (export["former_names"], export["talk"], len(export["reports"])) == (
        ["Ann"],
        [{"game_id": 1, "at": NOW, "words": "hello"}],
        1,
    )
    assert (await store.own_export(ann.id))["reports_about_you"] == 1
    assert (await store.complaint(1)).lines[0].name == "Zoë"

    erasure = await store.erasure(await store.account(ann.id), True)
    await store.erase_account(ACT, erasure, lambda *_: None)
    store.database.folder.mkdir(exist_ok=True)
    await store.erase_from_log(erasure)
    await store.clear_unused_space()
    assert await store.truncate_wal()
    assert (await store.timeline(1)).talk == [(NOW, "Bob", "hello, account 1")]
    assert (await store.account(ann.id), await store.complaint(1)) == (None, None)
    assert (await store.game(1)).players[0].name == "Departed101"


async def test_daily_puzzles(store):
    ann, bob = await register(store, "Ann", "Bob")
    assert [await store.daily_secret(each) for each in "ab"] == ["a", "a"]
    for entries in ([["q"], ["r"]], [["s"]]):
        assert await store.set_daily_questions(DAY, entries) == [["q"], ["r"]]
    assert await store.daily_questions(DAY) == [["q"], ["r"]]
    assert len(await store.daily_questions_asked()) == 2
    for number, account_id in ((1, ann.id), (2, None)):
        await begin(store, number, daily=NewTry(DAY, account_id))
        result = TryResult(Attempt(True, number, "solved", (True, False), True), True, 3)
        await finish(store, number, daily=result)
    with pytest.raises(Illegal, match="another connection"):
        await begin(store, 3, daily=NewTry(DAY, ann.id))
    assert await store.game(3) is None
    await store.claim_daily_tries(bob.id, [1, 2], NOW)
    await begin(store, 4, daily=NewTry(DAY, None))
    await store.prune_daily_tries(DAY + 1)
    assert await store.daily_tries(None, [4]) == []
    assert await store.daily_tries(bob.id) == [(2, "mystery", DAY, "solved", "YN", 1, 1, 0, 3)]
    board = await store.daily_board("mystery", DAY, 1, None, NOW)
    assert (board.players, [each.name for each in board.placings]) == (2, ["Bob"])
    assert await store.house_points("2027-01") == {"Ravenclaw": 6}


async def test_owls(store):
    ann, bob = await register(store, "Ann", "Bob")
    for sender in (("Bob", bob.id), ("Guest", None)):
        for words in "abc":
            await store.send_owl(Owl(NOW, *sender, words), ann.id, NOW + 1, words == "b", 0)
        with pytest.raises(Illegal, match="waiting for them already"):
            await store.send_owl(Owl(NOW, *sender, "d"), ann.id, NOW + 1, False, 0)
    await store.mark_owls_read(ann.id, [1])
    assert [(x.sender, x.words, x.is_read) for x in await store.owls_for(ann.id, NOW)] == [
        *(("Bob", "a", True), ("Bob", "c", False), ("Guest", "a", False), ("Guest", "c", False))
    ]


async def test_who_gets_in(store):
    for digest, until in (("once", None), ("brief", NOW + 1), ("spare", None)):
        number = await store.add_membership_code(ACT, MembershipCode(0, 1, until, "note"), digest)
    await store.remove_membership_code(ACT, number)
    await store.prune_membership_codes(NOW + 2)
    assert await store.membership_codes(NOW) == [(1, 1, None, "note")]
    await store.set_lockdown(ACT, True)
    assert await store.lockdown_since() == NOW
    await store.register("Ann", "Ravenclaw", "hash", NOW, "once")
    assert not await store.is_open_membership_code("once", NOW)
    await store.save_site("https://example.org")
    assert await store.writer.run(lambda j: j.access.site()) == "https://example.org"


async def test_questions(store):
    (ann,) = await register(store, "Ann")
    pack = PackContents({2**63 - 1: ["last"], 1: ["first"]}, {"a": [1], "B": [2**63 - 1]})
    for name in ("sums", "Zoo", "sums"):
        await store.writer.run(lambda j: j.packs.add_questions(pack.entries.items()))
        await store.writer.run(lambda j, name=name: j.packs.put(name, pack))
    assert await store.packs() == [("Zoo", 2), ("sums", 2)]
    assert [list(pile) for pile in await store.piles("sums")] == [[2**63 - 1], [1]]
    assert await store.questions([2**63 - 1, 1]) == [["last"], ["first"]]
    await begin(store)
    await store.append(RecordWrite(1, RECORDS[1], NOW, met=[(ann.id, 1)]))
    await store.note_question_met(ann.id, 1)
    assert await store.questions_met([ann.id]) == {1: 2}
    for name, note in (("Ann", "dull"), ("Ann", "wrong"), ("Zoe", "hard")):
        await store.report_question(1, name, "Why?", note, NOW)
    await store.save_table(SavedTable(1, STATE, [Player(1, "Zoe"), PLAYERS[1]], 6.0))
    (report,) = await store.question_reports()
    assert (report.id, report.name, report.note) == (2, "Zoe", "wrong")
    await store.mark_report_done(ACT, 2)
    assert (await store.question_reports(), await store.has_question_report(2)) == ([], True)


async def test_moderation(store):
    await begin(store)
    for name, key in (("Zed", "k1"), ("ann", "k2"), ("Minerva", "k1")):
        await store.writer.run(lambda j, name=name, key=key: j.moderation.add_operator(name, key))
    assert await store.operators() == [("Minerva", "k1"), ("ann", "k2")]
    assert (await store.operator_with("k2"), await store.operator_has_seat("ann", 1)) == ("ann", 1)

    bans = [Sanction("ban", "account", skeleton(x), x, None, "") for x in ("Cy", "Al", "Bo")]
    for ban in (*bans, again := bans[0]._replace(until=NOW)):
        await store.impose(ACT, ban)
    await store.lift(ACT, bans[2])
    assert await store.sanctions() == [bans[1], again]
    await store.audit(last := ACT._replace(at=0.0))
    assert await store.audit_log(2) == [ACT, last]

    complaint = Complaint(NOW, "Ann", "Guest", None, "rude", None, None, [], address="192.0.2.1")
    assert [await store.complain(complaint) for _ in range(2)] == [1, 2]
    await store.close_complaint(ACT, 2, "seen")
    assert await store.open_complaints(5) == {1: complaint}
    assert await store.open_complaint_about_guest("guest") == complaint

    for name, words in (("Ann", "one"), ("Ann", "secret"), ("Nobody", "no"), ("Ann", "two")):
        await store.note_talk(1, TalkLine(NOW, name, words), words == "secret")
    assert await store.talk_since(1, 1, 5) == [(NOW, "Ann", "two")]
    await store.prune(NOW, NOW + 1)
    assert (await store.lines_said(1), await store.sanctions()) == (0, [bans[1]])


async def test_a_nul_or_a_huge_number_is_no_fault(store):
    await store.audit(ACT._replace(detail="a\0b ?$1%s\\"))
    assert (await store.audit_log())[0].detail == "a\N{REPLACEMENT CHARACTER}b ?$1%s\\"
    assert await store.account_with_key("\0") is None
    for number in (HUGE, -HUGE, 2**63, 10**400):
        assert (await store.game(number), await store.complaint(number)) == (None, None)
        with pytest.raises(Illegal, match="No invitation"):
            await store.remove_membership_code(ACT, number)


async def test_two_writers_cannot_both_pass_a_check(database, store):
    (ann,) = await register(store, "Ann")
    await begin(store)

    async def winners(write):
        done = await asyncio.gather(*map(write, [store, other] * 4), return_exceptions=True)
        return sum(not isinstance(each, Exception) for each in done)

    with closing(Store(database)) as other:
        owl = Owl(NOW, "Guest", None, "hoot")
        assert await winners(lambda each: register(each, "Bob")) == 1
        assert await winners(lambda each: each.send_owl(owl, ann.id, NOW + 1, False, 0)) == 3
        await winners(lambda each: each.add_class_point(ann.id, NOW, 5))
        assert await store.house_points("2027-01") == {"Ravenclaw": 5}
        for record in RECORDS[1:6]:
            assert await winners(lambda x, r=record: x.append(RecordWrite(1, r, NOW))) == 1


def test_one_server_has_the_claim_and_the_next_can_wait_for_it(database):
    taken = threading.Event()

    def wait_for_it():
        with database.claimed(PATIENCE) as own, closing(Journal(own)) as journal:
            with journal.writing():
                journal.probe()
            taken.set()

    with database.claimed():
        (waiting := threading.Thread(target=wait_for_it)).start()
        with pytest.raises(InUse, match="another server"):
            database.claimed(0.1).__enter__()
        assert not taken.is_set()
    waiting.join(PATIENCE)
    assert taken.is_set()
