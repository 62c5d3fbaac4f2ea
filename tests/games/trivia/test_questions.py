"""Questions and charms, Hermione, appeals and the house rules."""

from collections import Counter
from random import Random

import pytest

from hogwarts_mud.engine.events import PUBLIC
from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.questions.question import Question
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from tests.games.trivia.rig import BOX, CHARMS, SIX, Rig


def asked(*others, **how):
    """Seat 1 has just been read a question. It plays with two bots, unless `levels` says not."""
    places = ["r9", *(others or ["r21", "r33"])]
    how = {"levels": [None, *["easy"] * (len(places) - 1)], "dice": [3], **how}
    return Rig(*places, **how).type(1, "roll")


def outcome(game, seat=1):
    """Charms held, and curses drawn."""
    return len(game.charms(seat)), sum(curse.seat == seat for curse in game.happened(e.CurseDrawn))


@pytest.mark.parametrize(
    ("lines", "result"),
    [
        (["answer charley"], (2, 0)),
        (["choices", "answer Charlie Weasley"], (1, 0)),
        (["choices", "answer charlie"], (1, 0)),
        (["answer bill"], (0, 1)),
        (["choices", "answer percy"], (0, 1)),
        (["answer no idea"], (0, 1)),
    ],
)
def test_one_shot_earns_two_charms_or_one_with_the_choices_or_a_curse(lines, result):
    game = asked().type(1, *lines)
    assert (outcome(game), game.asked) == (result, {2: "roll"})
    assert game.happened(e.AnswerRevealed)[0].answer == "Charlie Weasley"


def test_asking_for_the_choices_is_final_and_a_line_that_fits_none_costs_nothing():
    game = asked().type(1, "choices")
    (read,) = game.happened(e.ChoicesRead)
    assert sorted(read.choices) == ["Bill Weasley", "Charlie Weasley", "Percy Weasley"]
    for typed in ("answer weasley", "answer 2", "answer d"):
        with pytest.raises(NotUnderstood):
            game.type(1, typed)
    with pytest.raises(Illegal):
        game.submit(1, asks.Action("answer", ("Charlie",)))
    assert outcome(game.type(1, f"answer {'abc'[read.choices.index('Charlie Weasley')]}")) == (1, 0)


def test_the_right_choice_is_in_no_fixed_place():
    games = (asked(seed=seed).type(1, "choices") for seed in range(20))
    places = {game.happened(e.ChoicesRead)[0].choices.index("Charlie Weasley") for game in games}
    assert places == {0, 1, 2}


def test_a_choices_letter_is_never_another_choice():
    game = asked(box=[Question("Boron?", "B", (), ("C", "Bo"))]).type(1, "choices")
    assert [option.key for option in game.offer(1).options] == ["a", "d", "e"]
    assert outcome(game.type(1, "answer b")) == (1, 0)


def test_running_out_of_time_is_wrong_with_or_without_the_choices():
    assert outcome(asked().wait()) == outcome(asked().type(1, "choices").wait()) == (0, 1)


def test_a_stand_in_guesses_among_the_choices_or_is_wrong_where_there_are_none():
    def stand_in(game, random):
        while 1 in game.asked:
            ask = game.arbiter.pending[1].ask
            game.submit(1, game.game.bot("hard", game.view(1), ask, random))
        return outcome(game)

    random = Random(1)
    results = Counter(stand_in(asked(seed=seed), random) for seed in range(60))
    assert results.keys() == {(1, 0), (0, 1)}
    assert 10 < results[1, 0] < 30
    assert stand_in(asked(box=[Question("Q?", "A")]), random) == (0, 1)
    with pytest.raises(Illegal):
        asked().submit(1, asks.RECALL)


def test_bots_know_more_by_level_and_less_by_difficulty():
    def known(level, difficulty):
        box = [BOX[0]._replace(difficulty=difficulty)]
        games = (asked(levels=[level] * 3, box=box, seed=seed) for seed in range(60))
        return sum(game.arbiter.pending[1].ask.knows for game in games)

    assert known("easy", "medium") < known("normal", "medium") < known("hard", "medium")
    assert known("normal", "hard") < known("normal", "medium") < known("normal", "easy")


def test_no_question_repeats_until_its_category_is_used_up():
    box = [Question(f"{n}?", "A") for n in range(5)]
    game = Rig("r9", "r21", box=box, levels=["easy"] * 2, curses=["lost"] * 9).idle(*[1, 2] * 7)
    read = [event.question for event in game.happened(e.QuestionRead)]
    assert len(set(read[:5])) == len(set(read[5:10])) == 5


def test_a_pack_with_no_choices_or_categories_plays():
    game = asked(box=[Question("Snow is white.", "True", (), ("False",), "Weather")])
    (read,) = game.happened(e.QuestionRead)
    assert (read.category, read.question) == ("Weather", "True or false? Snow is white.")
    game = asked(box=[Question("Q?", "A")])
    with pytest.raises(Illegal, match="no choices"):
        game.type(1, "choices")
    assert outcome(game.type(1, "answer a")) == (2, 0)


def test_charms_are_held_openly_and_doubles_are_kept():
    game = asked(charms={1: ["owl"]}, deck=["owl", "wand"]).type(1, "answer charlie")
    assert game.view(PUBLIC).charms[1] == ["owl", "owl", "wand"]
    assert game.view().charms_wanted(1) == 4


def test_with_the_deck_empty_each_charm_owed_comes_from_whoever_else_holds_most():
    charms = {1: CHARMS * 2 + SIX[:1], 2: CHARMS + SIX[1:], 3: CHARMS + CHARMS[6:]}
    game = asked(charms=charms, hands={2: ["counter"]}).type(2, "pass").type(1, "answer charlie")
    taken = [event.holder for event in game.happened(e.CharmTaken)]
    assert (taken[0], len(taken), len(game.charms(1)), game.asked) == (2, 2, 23, {2: "roll"})
    charms = {2: CHARMS * 2 + SIX[:5], 3: CHARMS * 2 + CHARMS[5:]}
    games = (asked(charms=charms, seed=seed).type(1, "answer charlie") for seed in range(12))
    assert {tuple(x.holder for x in g.happened(e.CharmTaken)) for g in games} == {(2, 3), (3, 2)}


def test_the_last_charm_of_the_deck_is_drawn_before_any_is_taken():
    game = asked(charms={2: (CHARMS * 5)[1:]}).type(1, "answer charlie")
    assert (game.happened(e.CharmsDrawn)[0].charms, outcome(game)) == ((CHARMS[0],), (2, 0))


def test_a_window_opens_for_each_opponent_with_any_spell_and_shuts_when_all_pass():
    assert asked(hands={1: ["hermione"]}).asked == {1: "answer"}
    game = asked(hands={2: ["nimbus"], 3: ["hermione"]})
    assert game.asked == {1: "answer", 2: "hermione", 3: "hermione"}
    with pytest.raises(Illegal):
        game.type(2, "hermione")
    game.type(1, "answer charlie").type(2, "pass")
    assert not game.happened(e.Answered)
    assert outcome(game.type(3, "pass")) == (2, 0)


def test_the_call_for_choices_waits_until_the_window_shuts():
    game = asked(hands={2: ["hermione"]}).type(1, "choices")
    assert not game.happened(e.ChoicesRead)
    assert game.wait().asked == {1: "pick"}


def test_the_first_call_wins_and_the_others_keep_their_cards():
    game = asked(hands={2: ["hermione"], 3: ["hermione"]}).type(3, "hermione")
    game.type(1, "answer bill").type(3, "answer charlie")
    assert (game.hand(2), game.hand(3), game.asked) == (["hermione"], [], {2: "roll"})


def test_a_challenged_player_who_is_right_takes_two_charms_and_the_caller_keeps_the_card():
    game = asked(hands={2: ["hermione"]}).type(1, "choices").type(2, "hermione")
    assert (game.asked, game.happened(e.ChoicesRead)) == ({1: "answer"}, [])
    with pytest.raises(Illegal, match="Hermione"):
        game.type(1, "choices")
    game.type(1, "answer charlie")
    assert (outcome(game), outcome(game, 2), game.hand(2)) == ((2, 0), (0, 0), ["hermione"])


@pytest.mark.parametrize(("typed", "result"), [("charlie", (2, 0)), ("percy", (0, 1))])
def test_otherwise_the_curse_is_played_the_caller_answers_and_the_card_goes_back(typed, result):
    game = asked(
        "r21", "dungeon", hands={3: ["hermione"]}, curses=["dungeon", "lost"], levels=[None] * 3
    )
    game.type(1, "answer bill").type(3, "hermione")
    assert (game.place(1), game.asked) == ("dungeon", {3: "answer"})
    assert not game.happened(e.AnswerRevealed)
    with pytest.raises(Illegal):
        game.type(3, "choices")
    game.type(3, f"answer {typed}")
    assert (outcome(game, 3), game.hand(3), game.asked) == (result, [], {2: "roll"})
    assert game.state.spell_deck[-1] == "hermione-1"


def test_a_caller_in_their_own_house_wins_by_answering_and_any_other_takes_charms():
    game = asked("ravenclaw", "r33", hands={2: ["hermione"]}).type(2, "hermione")
    assert game.type(1, "answer bill").type(2, "answer charlie").ending.seat == 2
    game = asked("gryffindor", "r33", hands={2: ["hermione"]}).type(2, "hermione")
    assert outcome(game.type(1, "answer bill").type(2, "answer charlie"), 2) == (2, 0)


@pytest.mark.parametrize(("typed", "winner"), [("charlie", 1), ("bill", None)])
def test_a_final_question_can_be_challenged(typed, winner):
    game = Rig("gryffindor", "r21", hands={2: ["hermione"]}).type(2, "choose magic", "hermione")
    game.type(1, f"answer {typed}")
    if winner is None:
        assert outcome(game.type(2, "answer charlie"), 2) == (2, 0)
    assert (game.ending and game.ending.seat) == winner


@pytest.mark.parametrize(("second", "result"), [("charlie", (2, 0)), ("a weasley", (0, 1))])
def test_a_vague_answer_is_asked_for_again_once_with_no_choices(second, result):
    game = asked().type(1, "answer weasley")
    with pytest.raises(Illegal):
        game.type(1, "choices")
    assert not game.happened(e.AnswerRevealed)
    assert outcome(game.type(1, f"answer {second}")) == result


@pytest.mark.parametrize(
    ("votes", "result"),
    [
        (["yes"], (2, 0)),
        (["no"], (0, 1)),
        (["yes", "no"], (0, 1)),
        (["yes", "yes", "no"], (2, 0)),
        (["yes", None], (0, 1)),
    ],
)
def test_a_majority_of_the_other_people_overturns_and_a_tie_upholds(votes, result):
    levels = [None] * (len(votes) + 1) + ["easy"]
    game = asked(*["hall"] * (len(votes) + 1), levels=levels).type(1, "answer the dragon one")
    assert (game.asked, outcome(game)) == ({1: "appeal"}, (0, 0))
    assert game.happened(e.AnswerRevealed)
    assert game.type(1, "appeal").asked == dict.fromkeys(range(2, len(votes) + 2), "vote")
    for seat, vote in enumerate(votes, 2):
        game.type(seat, f"vote {vote}") if vote else game.wait()
    assert outcome(game) == result


def test_an_appeal_is_optional_and_needs_an_answer_and_other_people():
    people = {"levels": [None] * 3}
    assert outcome(asked(**people).type(1, "answer bill").wait()) == (0, 1)
    assert asked(**people).wait().asked == asked().type(1, "answer bill").asked == {2: "roll"}
    game = asked(**people).type(1, "choices", "answer bill", "appeal")
    assert outcome(game.submit(2, asks.ABSTAIN).type(3, "vote yes")) == (1, 0)
