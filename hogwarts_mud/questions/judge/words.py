"""Turns text into the words that the judge compares."""

import re
import unicodedata
from collections.abc import Sequence

from hogwarts_mud.questions.judge import lexicon as lex
from hogwarts_mud.questions.judge.numbers import roman, with_digits
from hogwarts_mud.questions.judge.spelling import singular

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ё": "е", "⁄": "/", "♯": "#"}
    | dict.fromkeys("−–‐‑‒", "-")
    | dict.fromkeys("'’‘`´ʼ", "")
    | dict.fromkeys("º˚", "°")
)
# People leave out the accents of Latin and Greek, the stress of Cyrillic, and the vowel points of
# Hebrew and Arabic. Any other mark makes another letter.
_OPTIONAL_MARKS = re.compile(
    "(?<=[a-z\u0370-\u03ff])[\u0300-\u036f]+|[\u0301\u0591-\u05c7\u064b-\u0652\ufe0f]"
)
_BEFORE_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")
_BEFORE_EXPONENT = re.compile("(?<=[0-9])(?=[⁻⁰¹²³⁴-⁹])")
_REWRITES = [
    (re.compile(written), read)
    for written, read in (
        ("&", " and "),
        (
            r"\b(motor|grand|bath|rest|wash|broom|air|aero) (?=bike|[mf]\w+ther|room|stick|plane)",
            r"\1",
        ),
        (r"%|\bper cent\b", " percent "),
        (r"£ ?0?\.(\d\d)\b", r"\1 pence "),
        (r"([£$€¥₹] ?\d[\d.]{0,9})m\b", r"\1 million"),
        (r"(?<=\d)bn\b", " billion"),
        (r"([£$€¥₹]) ?(\d[\d.,]*(?: (?:thousand|[mb]illion))?)", r"\2 \1"),
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (r"(?<=\d)(?:st|nd|rd|th)s?\b", ""),
        (r"(?<=\d)[:.]00\b", ""),
        (r"(?<![\w.])\.(?=\d)", "0."),
        (r"\b(twent|thirt|fort|fift|sixt|sevent|eight|ninet)ies\b", r"\1y s"),
        (r"\bo ?clock\b", "oclock"),
        (r"(?<=\b[a-z])\.(?=[a-z]\b)", ""),  # a.m., U.S.A.
        (r"\bunited states(?: of america)?\b|(?<=\bthe )us$|^us$", "usa"),
        (r"\bunited kingdom\b", "uk"),
        (r"\bsoviet union\b", "ussr"),
        (r"\b(?:12|twelve) ?(?:am|at night|midnight)\b", "midnight"),
        (r"\b(?:12|twelve) ?(?:pm|noon|midday)\b", "noon"),
        (r"(?<!\bi )(?<![a-z])am\b", " morning"),
        (r"(?<![a-z])pm\b", " evening"),
        (r"\bkm/h(?:r|our)?\b|\bkilomet\w+ (?:per|an) hour\b", "kph"),
        (r"\bmiles (?:per|an) hour\b", "mph"),
        (r"(?:°|(?<![a-z])deg(?:rees?)?\b) ?(?=[cfk]\b|celsius|centigrade|fahrenheit|kelvin)", " "),
        (r"^-\s+(?=\d)|(?<![\w.])-(?=\d)", " minus "),
        (r"\b(\w+)(°| degrees?)?( [a-z]+)? below(?: zero| freezing|$)", r"minus \1\2\3"),
        (r"\bc ?(?:\+\+|plus plus)", "c plusplus"),
        (r"(?<=[a-z]) ?#(?! ?\d)", " sharp "),
        (r"\b([a-z]{1,2}\d?) ?(?:\+(?:ve)?|plus|pos)(?=$|[.!?,)]| (?:blood|or)\b)", r"\1 positive"),
        (r"\b([a-z]{1,2}\d?) ?(?:-(?:ve)?|minus|neg)(?=$|[.!?,)]| (?:blood|or)\b)", r"\1 negative"),
        ("♭", " flat "),
        # The letter, as in "vitamin A", is told from the article by its capital.
        (r"\ba(?=\W*$|[ -]+(?:positive|negative|sharp|flat|major|minor)(?:\W*$| m[ai]))", "A"),
    )
]
_TOKEN = re.compile(r"\d+(?:[.:/]\d+)*|[^\W\d_]+|\S")
_NUMERAL = re.compile(r"(?<=\w )(?:[IVXL]{2,}|[IVX])(?![\w'.])|^[IVXL]{2,}$")
_CODE = re.compile("[a-z]{1,4}[0-9][a-z0-9]*")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d\d?)(?![\d,])")


def normalize(text: str) -> str:
    """Lower-cases, and drops apostrophes and the marks that people leave out."""
    text = _BEFORE_EXPONENT.sub("^", _BEFORE_FRACTION.sub(" ", text.casefold()))
    text = unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS)).lower()
    text = unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", text.translate(_PLAIN_LETTERS)))
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def has_other_accent(typed: str, answer: str) -> bool:
    """Whether a short word differs only in having another accent: "mà" for "má"."""
    a, b = (unicodedata.normalize("NFC", text.casefold()) for text in (typed, answer))
    if len(a) != len(b) or len(a) > 4 or normalize(a) != normalize(b):
        return False
    return any(
        x != y and normalize(x) != x and normalize(y) != y for x, y in zip(a, b, strict=True)
    )


def is_other_code(typed: str, answers: Sequence[str]) -> bool:
    """Whether a formula or code is none of the normalized answers: "H2O2" for "H2O" or "CO"."""
    code, *known = (text.replace("-", "") for text in (normalize(typed), *answers))
    is_comparable = _CODE.fullmatch(known[0]) or (known[0].isalpha() and len(known[0]) <= 2)
    return bool(is_comparable and _CODE.fullmatch(code)) and code not in known


def split(normalized: str) -> list[str]:
    """Splits into words, numbers, symbols that have a meaning, and the marks of a list."""
    text = normalized.strip()
    for written, read in _REWRITES:
        text = written.sub(read, text)
    # `re` takes a combining mark for punctuation, which would cut a Hindi or Thai word in pieces.
    masked = "".join("x" if unicodedata.category(each)[0] == "M" else each for each in text)
    tokens = (text[found.start() : found.end()] for found in _TOKEN.finditer(masked))
    return [token for token in tokens if token[0].isalnum() or token in lex.SYMBOLS]


def standardize(words: Sequence[str]) -> list[str]:
    """Gives synonyms one spelling, numbers their digits, and units their full names."""
    words = with_digits(
        [lex.SAME_AS.get(word) or lex.SAME_AS.get(singular(word), word) for word in words]
    )
    return [
        lex.UNIT_LETTERS.get(word, word) if before[-1:].isdigit() else word
        for before, word in zip(["", *words], words, strict=False)
    ]


def printed_words(text: str) -> list[str]:
    """The words of a question's own text, where capitals show which are Roman numerals."""
    text = _NUMERAL.sub(lambda found: roman(found[0].lower()) or found[0], text)
    return standardize(split(normalize(_DECIMAL_COMMA.sub(r"\1.\2", text))))
