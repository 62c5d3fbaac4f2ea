"""Questions that need their choices, choices that refer to others, and the final question."""

import pytest

from hogwarts_mud.games.trivia import asks
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.questions.question import Question
from tests.games.trivia.rig import SIX, Rig

FRUIT = Question("Which of these is a fruit?", "Plum", (), ("Leek", "Kale"), None, "hard")


def asked(*box, **how):
    return Rig("r9", "r21", dice=[3], box=box, **how).type(1, "roll")


def at_home(*box, **how):
    """Seat 1 has been read a final question."""
    return Rig("gryffindor", "r21", charms={1: SIX}, box=box, **how)


def orders(answer, *wrong):
    """Each order in which the choices are read, over several games."""
    question = Question("Which of these?", answer, (), wrong)
    return {asked(question, seed=seed).happened(e.ChoicesRead)[0].choices for seed in range(8)}


@pytest.mark.parametrize(
    ("text", "answer", "kind"),
    [
        ("Which of the following is a fruit?", "Plum", "pick"),
        ("Who among these was a painter?", "Plum", "pick"),
        ("Which is NOT a vegetable?", "Plum", "pick"),
        ("Which plant isn't a vegetable?", "Plum", "pick"),
        ("All are vegetables except:", "Plum", "pick"),
        ("Find the odd one out.", "Plum", "pick"),
        ("Which is a fruit?", "Plum", "pick"),
        ("Which is the sweetest?", "Plum", "pick"),
        ("Which statement is true?", "Plums have stones", "pick"),
        ("What is green?", "All of the above", "pick"),
        ("What is blue?", "None of these plants.", "pick"),
        ("What is green?", "Both A and B", "pick"),
        ("What is a prune made from?", "Plum", "answer"),
        ("Which is the largest planet?", "Jupiter", "answer"),
        ("Who won the following year?", "Plum", "answer"),
        ("How many legs has a snake?", "None", "answer"),
        ("Who wrote that book?", "All the King's Men", "answer"),
        ("Which of these is a fruit: kale, plum or leek?", "Plum", "answer"),
    ],
)
def test_a_question_that_needs_its_choices_comes_with_them(text, answer, kind):
    assert asked(Question(text, answer, (), ("Leek", "Kale"))).asked == {1: kind}


def test_it_earns_one_charm_and_cannot_be_challenged():
    game = asked(FRUIT, hands={2: ["hermione"]})
    assert game.asked == {1: "pick"}
    assert len(game.type(1, "answer plum").charms(1)) == 1


def test_a_bot_that_knows_it_is_right_and_a_person_cannot_claim_to():
    games = [asked(FRUIT, levels=["hard", None], seed=seed) for seed in range(6)]
    game = next(each for each in games if each.happened(e.Recalled)[0].knows)
    ask = game.arbiter.pending[1].ask
    assert len(game.submit(1, game.game.bot("hard", game.view(1), ask, None)).charms(1)) == 1
    assert asks.RECALL not in asked(FRUIT).arbiter.pending[1].ask.actions()


def test_one_whose_pack_left_out_its_choices_is_not_drawn():
    box = [FRUIT._replace(wrong=()), Question("What is a prune?", "Plum")]
    read = {asked(*box, seed=seed).happened(e.QuestionRead)[0].question for seed in range(8)}
    assert read == {"What is a prune?"}


@pytest.mark.parametrize(
    ("choices", "last"),
    [
        (["All of the above", "Leek", "Kale", "Pea"], ("All of the above",)),
        (["Leek", "none of these", "Kale", "Pea"], ("none of these",)),
        (["Leek", "Neither", "Both of the above", "Kale"], ("Both of the above", "Neither")),
        (["Leek", "Kale", "Both A and B", "Neither A nor B"], ("Both A and B", "Neither A nor B")),
        (["A and D", "B and C", "A and C"], ()),
    ],
)
def test_choices_that_refer_to_the_others_stay_last_while_those_are_shuffled(choices, last):
    read = orders(*choices)
    assert len(read) > 1
    assert {each[len(choices) - len(last) :] for each in read} == {last}
    assert {frozenset(each) for each in read} == {frozenset(choices)}


@pytest.mark.parametrize(
    ("answer", "written"),
    [
        ("Both A and B", ("Leek", "Kale", "Both A and B", "None of the above")),
        ("A & C", ("Leek", "Plum", "Kale", "A & C")),
        ("b and d only", ("Fig", "Leek", "Plum", "Kale", "b and d only")),
    ],
)
def test_a_key_that_names_others_by_letter_keeps_them_at_their_letters(answer, written):
    assert orders(answer, *(each for each in written if each != answer)) == {written}


def test_a_wrong_choice_that_shuffling_could_make_true_is_left_out():
    assert {len(each) for each in orders("Plum", "Leek", "Kale", "Neither A nor B")} == {3}


@pytest.mark.parametrize("levels", [["easy", "hard", "medium"], ["easy", "medium", "easy"]])
def test_a_final_question_is_of_the_hardest_that_need_no_choices(levels):
    box = [Question(f"Question {n}?", "Plum", difficulty=level) for n, level in enumerate(levels)]
    games = [at_home(FRUIT, *box, seed=seed) for seed in range(8)]
    assert {game.happened(e.QuestionRead)[0].question for game in games} == {"Question 1?"}


def test_an_easier_final_question_comes_before_a_hard_one_comes_again():
    box = [Question(f"{level}?", "Plum", difficulty=level) for level in ("easy", "hard")]
    game = Rig("gryffindor", "r21", charms={1: SIX}, box=box, curses=["retreat"], dice=[3])
    game.state.turns_to_miss[2] = 1
    game.type(1, "answer no idea")
    assert [each.question for each in game.happened(e.QuestionRead)] == ["hard?", "easy?"]


def test_a_final_question_has_its_choices_if_every_question_needs_them():
    game = at_home(FRUIT)
    assert game.asked == {1: "pick"}
    assert game.type(1, "answer plum").ending.seat == 1
