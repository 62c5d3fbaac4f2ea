"""People do not meet a question again until they have had the rest."""

import pytest

from tests.support.playing import questions, quiz_until, win

SHORT = "trivia pack=quiz charms=2 final=off"


def heard(*clients):
    return [each["question"] for client in clients for each in client.events("question_read")]


def assert_each_before_any_again(asked, count):
    assert len(asked) > count
    assert len(set(asked[:count])) == count
    again = asked[count : 2 * count]
    assert len(set(again)) == len(again)


@pytest.mark.parametrize("arrive", ["connect", "register"], ids=["guests", "accounts"])
async def test_rematches_go_through_the_whole_pack_before_any_question_comes_again(
    hogwarts, arrive
):
    hogwarts.add_pack("quiz", questions(20))
    ann, bob = [await getattr(hogwarts, arrive)(name) for name in ("Ann", "Bob")]
    await hogwarts.table(ann, bob, game=SHORT)
    while len(heard(ann)) < 30:
        await win(hogwarts, ann, bob)
        await ann.send("rematch")
        await bob.send("rematch")
    assert ann.table > 3
    assert_each_before_any_again(heard(ann), 20)


async def test_an_account_is_remembered_over_restarts_and_changes_to_the_pack(hogwarts):
    hogwarts.add_pack("quiz", questions(20))
    visits = [await hogwarts.register()]
    while len(heard(*visits)) < 30:
        await visits[-1].send(f"play {SHORT} bots=1 pace=instant")
        await win(hogwarts, visits[-1])
        hogwarts.add_pack("quiz", questions(20)[:: (-1) ** len(visits)])
        await hogwarts.restart()
        visits.append(await hogwarts.login())
    assert len(visits) > 3
    assert_each_before_any_again(heard(*visits), 20)


async def test_a_guest_who_registers_does_not_start_afresh(hogwarts):
    hogwarts.add_pack("quiz", questions(12))
    ann = await hogwarts.connect()
    for count, then in [(8, "register Ann password1"), (13, "look")]:
        await ann.send("play trivia pack=quiz bots=1 pace=instant")
        await quiz_until(hogwarts, lambda count=count: len(heard(ann)) >= count, None, ann)
        await ann.send("resign", then)
    assert_each_before_any_again(heard(ann), 12)


async def test_the_built_in_box_brings_new_questions_to_each_game(hogwarts):
    ann = await hogwarts.register()
    for count in range(25, 76, 25):
        await ann.send("play trivia bots=3 level=easy pace=instant")
        await quiz_until(hogwarts, lambda count=count: len(heard(ann)) >= count, None, ann)
        await ann.send("resign")
    assert len(set(heard(ann))) == len(heard(ann))
