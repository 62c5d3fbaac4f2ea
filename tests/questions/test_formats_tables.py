"""CSV, TSV and xlsx."""

import io
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest

from hogwarts_mud.questions.question import Question
from tests.questions.packs import read, refusal

SKY = Question("Sky?", "Blue", wrong=("Red", "Green"))
WHO = Question("Who?", "Me")


@pytest.mark.parametrize(
    "text",
    [
        "question,answer,wrong\nSky?,Blue,Red|Green",
        "question,answer,wrong\nSky?,Blue,Red; Green",
        "question,answer,wrong\nSky?,Blue,\"['Red', 'Green']\"",
        "QUESTION;Correct Answer;Incorrect Answer 1;incorrect_answer_2\nSky?;Blue;Red;Green",
        "Distractor\tDistractor\t Answer (required)\tQuestion\nRed\tGreen\tBlue\tSky?",
        "|question|answer|wrong 1|wrong 2|\n|---|---|---|---|\n| Sky? | Blue | Red | Green |",
        "Wrong 2,Wrong 1,Answer,Question\nGreen,Red,Blue,Sky?\nWrong 2,Wrong 1,Answer,Question",
        "Question,Option B,Option A,Option C,Answer\nSky?,Red,Blue,Green,A",
        "sep=~\nquestion~answer~wrong\nSky?~Blue~Red|Green",
        "Quiz, week 2\n,,,\n,question,answer,wrong,\n\n,Sky?,Blue,Red|Green,\n,,,,",
        "Question #,Question,Option A,Option B,Option C,Answer\n1,Sky?,Red,Blue,Green,b",
        "Question,Answer 1,Answer 2,Answer 3,Correct answer(s)\nSky?,Red,Blue,Green,2",
        ",Questions,Correct,A,B,C,D\n0,Sky?,Blue,Red,Blue,Green,",
        'question, answer, wrong\n"Sky?" , "Blue", "Red|Green"',
        "Sky?,Blue,Red,Green",
    ],
)
def test_layouts_of_one_question(tmp_path, text):
    assert read(tmp_path, text) == [SKY]


def test_every_part(tmp_path):
    text = "Topic,Level,Question,Answer,Alternatives,Notes\nArt,EASY,Who?,Me; I,a;b|c,seen"
    assert read(tmp_path, text) == [Question("Who?", "Me; I", ("a;b", "c"), (), "Art", "easy")]


def test_lines_count_through_cells_and_repeated_headers(tmp_path):
    text = 'question,answer\n"One, two,\nthree?",Four\nQ?,\nAnswer,Question\nMe,Who?\n'
    assert read(tmp_path, text) == [
        Question("One, two, three?", "Four"),
        "line 4: there is no answer",
        WHO,
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('"Open?,x', "a quote is opened and not closed"),
        ('Open?,"x', "a quote is opened and not closed"),
        ("One, two?,x", "more cells than the header's 2"),
        ("One, two?,", "more cells than the header's 2"),
    ],
)
@pytest.mark.parametrize("later", ['12"', '"x"', "x"])
def test_a_bad_row_costs_only_itself(tmp_path, row, cause, later):
    fault, *rest = read(tmp_path, f"question,answer\n{row}\nWho?,Me\nSize?,{later}\n")
    assert fault.startswith("line 2: ") and cause in fault
    assert rest == [WHO, Question("Size?", later.replace('"x"', "x"))]


def test_quotes_as_typed(tmp_path):
    text = 'question\tanswer\n"Dune" is by whom?\tHim\n'
    assert read(tmp_path, text) == [Question('"Dune" is by whom?', "Him")]


def test_other_rows_tell_a_label_from_a_text(tmp_path):
    table = "question,answer,a,b\nHow many?,2,2,5\n"
    assert read(tmp_path, table + "Who?,Me,Me,You")[0] == Question("How many?", "2", wrong=("5",))
    assert read(tmp_path, table + "Who?,2,Me,You")[0] == Question("How many?", "5", wrong=("2",))
    assert '"2" with --keys text, but "5" with --keys from-1' in refusal(tmp_path, table)


def test_nothing_is_dropped_unnamed(tmp_path):
    assert read(tmp_path, "Sky?,Blue\nquestion,answer,catagory\nWho?,Me,Art") == [
        "line 1: the row is above the header",
        'line 2: in the header, "catagory" is unknown (did you mean category?)',
        WHO,
    ]


def test_two_columns_need_no_header(tmp_path):
    assert read(tmp_path, "My quiz\nWho?;Me\nSay, when?;Now") == [
        WHO,
        Question("Say, when?", "Now"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Frage,Antwort\nWer?,Ich\nWo?,Da",
        "Who?,Me,Art",
        "Who?,Me,Art,easy",
        "Who?,Me,You,Me",
        "Who?,Me,You,Her,B",
    ],
)
def test_doubtful_columns_are_not_guessed(tmp_path, text):
    assert "no header row" in refusal(tmp_path, text)


def saved(sheets, number_format=None):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if number_format:
            sheet["B2"].number_format = number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def repacked(raw, change, added=()):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()))
        for name, text in added:
            new.writestr(name, text)
    return file.getvalue()


def test_every_sheet_with_questions_is_read(tmp_path):
    sheets = {
        "Notes": [["Written in May"]],
        "One": [["Title"], [], [None, "Question", "Answer"], [None, "Who?", "Me"], [None, "Q?"]],
        "Two": [["Answer", "Question", "Wrong"], ["Blue", "Sky?", "Red|Green"], ["#N/A", "Q?"]],
        "Three": [["Frage", "Antwort"], ["Wer?", "Ich"]],
    }
    assert read(tmp_path, saved(sheets)) == [
        WHO,
        'sheet "One", row 5: there is no answer',
        SKY,
        'sheet "Two", row 3: a cell shows the error #N/A',
        'sheet "Three": it has no header row that names a "question" and an "answer" column',
    ]


@pytest.mark.parametrize(
    ("value", "number_format", "seen"),
    [
        (17.0, None, "17"),
        (0, None, "0"),
        (0.1 + 0.2, None, "0.3"),
        (0.125, "0.0%", "12.5%"),
        (1.1, "0.00", "1.10"),
        (2.5, "0", "3"),
        (7, "000", "007"),
        (-1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-$1,234.50"),
        (9.75, "# ?/?", "9 3/4"),
        (date(1969, 7, 20), "mm-dd-yy", "1969-07-20"),
        (date(1969, 7, 20), "mmm-yy", "July 1969"),
        (date(2020, 7, 31), "d-mmm", "31 July"),
        (datetime(1969, 7, 20, 20, 17), None, "1969-07-20 20:17"),
        (time(13, 30), "h:mm AM/PM", "1:30 PM"),
        (time(0, 3, 59), "mm:ss", "3:59"),
        (1.5, "[h]:mm", "36:00"),
    ],
)
def test_cells_are_read_as_seen(tmp_path, value, number_format, seen):
    raw = saved({"S": [["question", "answer"], ["Q?", value]]}, number_format)
    assert read(tmp_path, raw) == [Question("Q?", seen)]


def test_a_formula_gives_its_saved_value(tmp_path):
    raw = saved({"S": [["question", "answer"], ["Q?", "=6*7"]]})
    assert read(tmp_path, raw)[0].startswith('sheet "S", row 2: a formula has no value yet')
    calculated = repacked(raw, lambda xml: xml.replace("</f>", "</f><v>42</v>"))
    assert read(tmp_path, calculated) == [Question("Q?", "42")]


def test_shared_strings_in_several_fonts(tmp_path):
    space = "http://schemas.openxmlformats.org"
    strings = (
        f'<sst xmlns="{space}/spreadsheetml/2006/main"><si><r><t>Who</t></r>'
        "<r><t>_x000D_ else?</t></r><rPh sb='0' eb='1'><t>sound</t></rPh></si></sst>"
    )
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    part = f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/></Types>'
    raw = repacked(
        saved({"S": [["question", "answer"], [0, "Me"]]}),
        lambda xml: xml.replace('t="n"', 't="s"').replace("</Types>", part),
        [("xl/strings.xml", strings)],
    )
    assert read(tmp_path, raw) == [Question("Who else?", "Me")]


def test_bombs_and_other_archives_are_refused(tmp_path):
    raw = saved({"S": [["question", "answer"], ["Who?", "Me"]]})
    assert "it unpacks to" in refusal(tmp_path, repacked(raw, str, [("big", " " * 11_000_000)]))
    entity = '<!DOCTYPE x [<!ENTITY a "b">]><worksheet '
    declared = repacked(raw, lambda xml: xml.replace("<worksheet ", entity))
    assert "EntitiesForbidden" in refusal(tmp_path, declared)
    assert "not an .xlsx" in refusal(tmp_path, raw.replace(b"xl/workbook", b"xl/document"))


def test_a_templates_row_of_instructions_is_passed_over(tmp_path):
    text = (
        "Question Text,Option 1,Option 2,Correct Answer（a number）,Time in seconds\n"
        "What to ask (required),A choice,Another,From 1 to 5,Optional\n"
        "Who?,You,Me,2,20\n"
    )
    assert read(tmp_path, text) == [Question("Who?", "Me", wrong=("You",))]
