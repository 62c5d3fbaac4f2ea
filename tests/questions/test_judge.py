"""Model-written cases. Each card lists what is right, vague and wrong, divided by `|`."""

import sys
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hogwarts_mud.questions.judge.verdict import judge
from hogwarts_mud.questions.judge.words import printed_words
from hogwarts_mud.questions.question import LONGEST_ANSWER, MOST_ACCEPTED, MOST_WRONG, Question

MOST_CALLS = 1_000_000
CARDS = {
    Question(
        "Who leads the first years upstairs?", "Percy Weasley", (), ("Oliver Wood", "Lee Jordan")
    ): (
        "PERCY!|percey weasly|I think it's Percy|prefect percy|percy, not fred|not sure but percy"
        "|Ron's brother Percy|percyweasley|he is called percy",
        "weasley|one of the weasleys",
        "ron weasley|Mrs Weasley|wood|not percy|anyone but percy|percy or fred|percy and fred"
        "|percy wood|percy jackson|the first years|",
    ),
    Question(
        "Which witch lands by the gate?", "Madam Griselda Thorne", (), ("Madam Ivy Thorne",)
    ): (
        "griselda|Mrs Grizelda Thorn",
        "thorne",
        "madam|Mr Griselda Thorne|ivy",
    ),
    Question("Which vault is emptied?", "713", (), ("687", "311")): (
        "vault 713|no. 713|seven hundred and thirteen|seven one three|713 I think|713 or so",
        "",
        "731|7130|-713|71.3|713 714|713 or 714|seven hundred and thirty",
    ),
    Question("How long is the wand?", "Thirteen and a half inches", (), ("Eleven inches",)): (
        "13.5|13½ inches|13 1/2|thirteen and a half|13,5|thirten and a half",
        "inches",
        "13|13.5 cm|thirty and a half|14 1/2",
    ),
    Question("On what date does term begin?", "September 1", (), ("August 31",)): (
        "1st sept|the first of September|1/9|9/1/1991|1 September 1991",
        "september",
        "september 2|october 1",
    ),
    Question("Which king built Versailles?", "Louis XIV"): (
        "louis 14|King Louis the fourteenth|luis xiv",
        "louis",
        "louis xvi|henry xiv",
    ),
    Question("What drink is spilled?", "A flask of pumpkin juice", ("Pumpkin juice",), ("Tea",)): (
        "pumkin juce|some cold pumpkin juice|juice of a pumpkin",
        "juice",
        "orange juice|pumpkin pie|tea",
    ),
    Question("What hops away?", "A toad", (), ("A rabbit",)): (
        "toads|taod|a big toad|the toad from his uncle",
        "toad newt",
        "road|toast|frog|toad frog|toad, newt|toad/newt|it isn't a toad",
    ),
    Question("What does she knit?", "A gray sweater", (), ("A scarf", "Some socks")): (
        "grey jumper|a jumper|swetter",
        "gray",
        "a blue sweater|gray socks",
    ),
    Question("Which two colors?", "Scarlet and gold", ("Red and gold",), ("Green and silver",)): (
        "gold & red|red/gold|scarlett, golden",
        "gold|red",
        "red and silver|red and blue|red gold green",
    ),
    Question("Where is the scar?", "His left knee", (), ("His elbow",)): (
        "on the left knee|left nee",
        "knee",
        "right knee|his left ear",
    ),
    Question(
        "Who shouts at Harry?", "Uncle Vernon", ("Harry's uncle", "Mr. Dursley"), ("Dudley",)
    ): (
        "vernon|his uncle|mr dursley|Vernon Dursley",
        "dursley",
        "harry|mrs dursley|his aunt",
    ),
    Question("What is the symbol for cobalt?", "Co", (), ("CO", "Cb")): ("Co|co", "", "CO|cb|c"),
    Question("Which band made Tommy?", "The Who"): ("who|it's the who", "", "the kinks|the"),
    Question("Is snow hot?", "No", (), ("Yes",)): ("no|I think no", "", "yes"),
    Question("Where is Cologne cathedral?", "Köln"): ("koln|KÖLN", "", "bonn"),
    Question("What does 猫 mean in French?", "Chat", ("猫",)): ("猫", "", "犬"),
    Question("What is the capital of Mexico?", "Mexico City", ("Mexico",)): (
        "mexico|I think it's mexico",
        "",
        "the capital of mexico",
    ),
    Question("Who knits?", "Mrs. Weasley", ("Molly",)): (
        "mrs weasly|molly",
        "weasley",
        "mr weasley",
    ),
    Question("What does it make?", "The Elixir of Life", ("Elixir",)): (
        "elixer|an elixir for living forever",
        "",
        "elixir of love",
    ),
    Question("Who wrote it?", "Charlotte Brontë"): ("bronte", "", "emily bronte"),
    Question("Which beast?", "A badger"): ("badgr|bagder", "", "badge"),
    Question("Which ocean?", "Pacific Ocean"): ("the pacific", "atlantic pacific", "ocean"),
    Question("What does CPU stand for?", "Central processing unit"): ("", "", "cpu"),
    Question("Which country?", "Slovenia"): ("slovinia", "", "slovakia|slovenia slovakia"),
}
CASES = [
    (card, typed, verdict)
    for card, lists in CARDS.items()
    for verdict, texts in zip(("right", "vague", "wrong"), lists, strict=True)
    for typed in (texts.split("|") if texts else [])
]


@pytest.mark.parametrize(("card", "typed", "verdict"), CASES, ids=[case[1] for case in CASES])
def test_a_verdict(card, typed, verdict):
    assert judge(card, typed) == verdict


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("nineteen sixty-nine", "1969"),
        ("nineteen oh five", "1905"),
        ("two thousand and five", "2005"),
        ("a hundred and forty two", "142"),
        ("two dozen", "24"),
        ("1,500,000", "1500000"),
        ("1.5 million", "1500000"),
        ("twenty-first", "21"),
        ("three point one four", "3.14"),
        ("nine three quarters", "9.75"),
        ("11:00", "11"),
    ],
)
def test_a_number_is_one_word_however_it_is_written(written, value):
    assert [word for word in printed_words(written) if word != "a"] == [value]


_WORDS = (
    "one two a and half point oh hundred or not / , 0 1/0 9999999999999999999999 iv the s ¾ ² ٣"
)
_TEXT = st.text(max_size=20) | st.lists(st.sampled_from(_WORDS.split()), max_size=9).map(" ".join)


@given(_TEXT, _TEXT, _TEXT)
def test_any_card_and_any_answer_get_a_verdict_and_the_key_is_always_right(answer, wrong, typed):
    card = Question("What?", " ".join(answer.split()), (), (wrong,))
    assert judge(card, typed) in ("right", "vague", "wrong")
    assert judge(card, answer) == "right"


_NOUNS = "owl cloak tower last school year seven Harry Potter old of the and"
_NOUN = st.sampled_from(_NOUNS.split())
_PHRASE = st.lists(_NOUN, min_size=1, max_size=3).map(" ".join)


@settings(derandomize=True, deadline=None)
@given(st.lists(_NOUN, min_size=2, max_size=8), st.lists(_PHRASE, max_size=4), st.data())
def test_no_phrase_of_a_question_is_part_enough_of_its_answer(asked, phrases, data):
    accept = tuple(f"{phrase} marmalade" for phrase in phrases)
    card = Question(f"What is {' '.join(asked)}?", "Marmalade", accept)
    start = data.draw(st.integers(0, len(asked) - 1))
    assert judge(card, " ".join(asked[start:])) != "right"
    assert judge(card, card.question) != "right"


def calls_made(card: Question, typed: str) -> int:
    """Counts function calls, which measure work the same way on any machine."""
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        judge(card, typed)
    finally:
        sys.setprofile(None)
    return count


@settings(derandomize=True, deadline=None, max_examples=4)
@given(
    st.integers(1, 60),
    st.sampled_from([" ", ", ", " or ", "-", " 7 "]),
    st.randoms(use_true_random=True),
)
@example(8, " ", Random(1))
def test_the_largest_card_and_the_longest_line_take_bounded_work(length, between, random):
    def line() -> str:  # of words that are all near misses for each other
        words = ("".join(random.choices("aben", k=length)).title() for _ in range(150))
        return between.join(words)[:LONGEST_ANSWER].strip()

    accept, wrong = (tuple(line() for _ in range(most)) for most in (MOST_ACCEPTED, MOST_WRONG))
    card = Question(f"Who {line()} {line()} {line()}?", line(), accept, wrong)
    assert calls_made(card, card.answer[:40] + line()[40:]) < MOST_CALLS
