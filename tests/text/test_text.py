import pytest
from hypothesis import given
from hypothesis import strategies as st

from hogwarts_mud.text.clean import clean, quoted, whole_number
from hogwarts_mud.text.layout import fit, width, wrap
from hogwarts_mud.text.match import Names
from hogwarts_mud.text.refusals import Ambiguous, NotUnderstood
from hogwarts_mud.text.style import BOLD, Span, line, marked, plain


def test_cleaning_keeps_words_and_drops_what_a_terminal_would_obey():
    assert clean("é猫🦉 ok") == "é猫🦉 ok"
    assert clean("a\x1b[2J\x07\x9b\r\u202e\u200b\ud800b\tc\u2028d") == "a[2Jb c d"
    assert len(clean("x" + "\u0489" * 100)) == 4


def test_a_quoted_word_cannot_become_markup():
    assert marked(quoted("`quit`")) == (Span("\"'quit'\""),)
    assert len(quoted("x" * 500)) < 40


def test_only_plain_digits_are_numbers():
    typed = ["12", "-1", "²", "٣", "1_0", "9" * 10, ""]
    assert [whole_number(each) for each in typed] == [12, *[None] * 6]


@given(st.lists(st.text("ab 猫é,", max_size=40), max_size=4), st.integers(4, 30))
def test_wrapping_loses_nothing_and_overflows_nowhere(texts, columns):
    styled = line(*(Span(text, BOLD) for text in texts))
    rows = wrap(styled, columns)
    assert all(width(row) <= columns for row in rows)
    assert "".join(map(plain, rows)).replace(" ", "") == plain(styled).replace(" ", "")
    assert width(fit(styled, columns)) == columns


def test_a_comma_stays_with_its_word():
    assert [plain(r).strip() for r in wrap(line("aa ", Span("bb", BOLD), ", c"), 5)] == [
        "aa",
        "bb, c",
    ]


def test_names_match_by_word_or_prefix_and_a_whole_word_wins():
    names = Names("person", {1: "Ron Weasley", 2: "Ronan", 3: "Zoë Weasley"})
    assert [names.one(typed) for typed in ("RON", "rona", "zoe", "weasley z")] == [1, 2, 3, 3]
    with pytest.raises(Ambiguous, match="Ron Weasley or Zoë Weasley"):
        names.one("weas")
    for typed in ("hagrid", "", "?!"):
        with pytest.raises(NotUnderstood, match="Choose from"):
            names.one(typed)
