"""Making what people type safe to show to anyone."""

import unicodedata

# Controls, format characters (bidi overrides, zero widths), surrogates, private and unassigned.
_UNSAFE = {"Cc", "Cf", "Cs", "Co", "Cn"}
_LOOK_ALIKES = str.maketrans("01i", "oll", "_-")
_MOST_MARKS = 3  # more on one letter spill into other rows


def clean(text: str) -> str:
    """Keeps only characters that draw themselves, and makes all white space a space."""
    if text.isascii() and text.isprintable():
        return text
    kept = []
    marks = 0
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if character == "\t" or category[0] == "Z":
            kept.append(" ")
        elif category not in _UNSAFE:
            marks = marks + 1 if category[0] == "M" else 0
            if marks <= _MOST_MARKS:
                kept.append(character)
    return "".join(kept)


def fold(text: str) -> str:
    """The text without case or accents, for comparing."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(part for part in parts if not unicodedata.combining(part))


def skeleton(name: str) -> str:
    """A key that look-alike names share, such as Harry, harry_ and Hårry."""
    return fold(name).translate(_LOOK_ALIKES).replace("rn", "m").replace("vv", "w")


def quoted(typed: str, longest: int = 24) -> str:
    """Someone's word, cleaned, shortened and in quotes, to be repeated in a refusal."""
    shown = clean(typed).replace("`", "'")
    return f'"{shown[:longest]}{"..." if len(shown) > longest else ""}"'


def whole_number(typed: str) -> int | None:
    """Reads up to nine ASCII digits. `int` would also take signs, underscores and any size."""
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) <= 9 else None
