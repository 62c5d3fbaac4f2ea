"""Numbers, however they are written, as one word each: "nine and three quarters" is "9.75"."""

import re
from collections.abc import Sequence
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: value for value, word in enumerate(_SMALL.split())}
_CARDINALS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_CARDINALS["fourty"] = 40
_ODD_ORDINALS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9}
_VALUES = {re.sub("y$", "ie", word) + "th": value for word, value in _CARDINALS.items()}
_VALUES |= {**_ODD_ORDINALS, "twelfth": 12, "once": 1, "twice": 2, "thrice": 3, **_CARDINALS}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4, "fourths": 4, "thirds": 3}
NUMBER_WORDS = frozenset({*_VALUES, *_SCALES, *_PARTS})

_DIGITS = re.compile(r"[0-9]{1,18}(\.[0-9]{1,18})?")
_FRACTION = re.compile(r"([0-9]{1,3})/([1-9][0-9]{0,2})")
_ROMAN = re.compile(r"(?=.)(xl|l?x{0,3})(ix|iv|v?i{0,3})")
_NUMERALS = {"i": 1, "v": 5, "x": 10, "l": 50}


def is_number(word: str) -> bool:
    return word.lstrip("-")[:1].isdigit()


def is_ordinal(word: str) -> bool:
    return word.isdigit() or (word in _VALUES and word not in _CARDINALS)


def roman(word: str) -> str | None:
    """The value of a Roman numeral below 90, in digits."""
    if not _ROMAN.fullmatch(word):
        return None
    values = [_NUMERALS[letter] for letter in word]
    return str(sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True)))


def with_digits(words: Sequence[str]) -> list[str]:
    """Replaces each run of words that spells a number with its digits."""
    out: list[str] = []
    reader = _Reader(words)
    while word := reader.peek():
        number = reader.number()
        if number is None:
            reader.at += 1
        out.append(word if number is None else f"{number.normalize():f}")
    return out


class _Reader:
    """Each method reads what it is named for and moves on, or returns None and stays."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words, self.at = words, 0

    def peek(self, ahead: int = 0) -> str:
        place = self.at + ahead
        return self._words[place] if place < len(self._words) else ""

    def number(self) -> Decimal | None:
        start = self.at
        negative = self.peek() in ("minus", "negative")
        if negative:
            self.at += 1
        value = self._unsigned()
        if value is None:
            self.at = start
        return -value if value and negative else value

    def _unsigned(self) -> Decimal | None:
        if part := self._fraction():
            skipped = 1 if self.peek() == "a" else 0
            scale = _SCALES.get(self.peek(skipped))  # "half a dozen"
            self.at += skipped + 1 if scale else 0
            return part * (scale or 1)
        whole = self._digits() if _DIGITS.fullmatch(self.peek()) else self._spoken()
        if whole is None:
            return None
        start = self.at
        self.at += 1 if self.peek() in ("and", "n") else 0
        if part := self._fraction():
            return whole + part
        self.at = start
        return whole

    def _fraction(self) -> Decimal | None:
        word = self.peek()
        count = 1 if word == "a" else int(word) if word in ("1", "2", "3") else _CARDINALS.get(word)
        if written := _FRACTION.fullmatch(word):
            top, bottom, length = int(written[1]), int(written[2]), 1
        elif count and self.peek(1) in _PARTS and count < _PARTS[self.peek(1)]:
            top, bottom, length = count, _PARTS[self.peek(1)], 2
        elif word == "half":
            top, bottom, length = 1, 2, 1
        else:
            return None
        if not 0 < top < bottom:
            return None
        self.at += length
        return round(Decimal(top) / bottom, 4)

    def _digits(self) -> Decimal:
        value, scale = Decimal(self.peek()), _SCALES.get(self.peek(1))
        self.at += 2 if scale else 1
        return value * (scale or 1)

    def _spoken(self) -> Decimal | None:
        """Groups run together, as in "nineteen sixty nine" and "seven one three"."""
        text = ""
        while not (text and self._starts_a_fraction()):
            if text and self.peek() == "oh" and self.peek(1) in _CARDINALS:
                text, self.at = text + "0", self.at + 1
            elif text and self.peek() == "point" and self.peek(1) in _CARDINALS and "." not in text:
                text, self.at = text + ".", self.at + 1
            elif (text and self.peek() not in _CARDINALS) or (group := self._group()) is None:
                break
            else:
                text += str(group)
        return Decimal(text) if text else None

    def _starts_a_fraction(self) -> bool:
        return self.peek(1) in _PARTS and self.peek() in ("one", "two", "three")

    def _group(self) -> int | None:
        """One well-formed number, such as "two thousand and five"."""
        total, current, room, start = 0, 0, 100, self.at
        while True:
            word = self.peek()
            if word in _VALUES and _VALUES[word] < room:
                if self.at > start and self._starts_a_fraction():
                    break
                current += _VALUES[word]
                room = 10 if _VALUES[word] >= 20 else 0
            elif word in _SCALES and (current or self.at == start) and current < 1000:
                current, room = (current or 1) * _SCALES[word], 100
                if _SCALES[word] >= 1000:
                    total, current = total + current, 0
            elif not (
                word == "and" and room == 100 and self.at > start and self.peek(1) in _VALUES
            ):
                break
            self.at += 1
        return total + current if self.at > start else None
