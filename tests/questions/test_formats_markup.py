"""HTML, pictures and links in a question's text."""

import json

import pytest

from tests.questions.packs import read


def one(folder, question, answer, **others):
    (found,) = read(folder, json.dumps({"question": question, "answer": answer} | others))
    return found if isinstance(found, str) else (found.question, found.answer)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (("<p>Who<br>wrote <I>it</I>?</p>", "Tom &amp; Co"), ("Who wrote it?", "Tom & Co")),
        (("What does <b>HTML</b> mark?", "Text"), ("What does HTML mark?", "Text")),
        (("<p>Which tag is bold?</p>", "&lt;b&gt;"), ("Which tag is bold?", "<b>")),
        (("A thousand?", "10<sup>3</sup>"), ("A thousand?", "10^3")),
        (('Who is <a href="https://a.example/b">he</a>?', "Me"), ("Who is he?", "Me")),
        (("\x0304Whose\x03 cafÃ©?", 'Mine <img src="a.png">'), ("Whose café?", "Mine")),
    ],
)
def test_markup_becomes_text(tmp_path, written, shown):
    assert one(tmp_path, *written) == shown


@pytest.mark.parametrize(
    "written",
    [
        ("What does the <b> tag do?", "Bold"),
        ("What does <br> do?", "Breaks a line"),
        ("How is a line broken on a web page?", "<br>"),
        ("In HTML, how is x made bold?", "<b>x</b>"),
        ('What does <img src="a.png"> show in HTML?', "A picture"),
        ("Which entity is a less-than sign?", "&lt;"),
        ("Is a<b and c>d, for List<int>?", "salt&notes"),
        ("Who owns https://a.example?", "Nobody"),
    ],
)
def test_what_a_question_asks_about_stays(tmp_path, written):
    assert one(tmp_path, *written) == written


@pytest.mark.parametrize(
    ("question", "others"),
    [
        ("Whose flag? https://a.example/flag.html", {}),
        ('Whose flag? <img src="flag.png">', {}),
        ('Whose flag is <a href="https://a.example/b.jpg">this</a>?', {}),
        ("Whose song? [sound:a.mp3]", {}),
        ("Whose flag is this?", {"image": "flag.png"}),
    ],
)
def test_a_question_that_needs_a_picture_is_left_out(tmp_path, question, others):
    assert one(tmp_path, question, "Peru", **others).startswith("line 1: left out: it needs a pic")
