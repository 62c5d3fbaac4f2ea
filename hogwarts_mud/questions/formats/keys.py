"""Which of its options an entry's key means. That is settled once, for the whole file."""

import re
from collections import Counter
from collections.abc import Sequence

from hogwarts_mud.questions.formats.entry import BadFile, Draft
from hogwarts_mud.questions.formats.names import skips_an_option, unknown_names
from hogwarts_mud.questions.question import BadEntry
from hogwarts_mud.text.clean import fold, quoted

KEY_STYLES = TEXT, LETTER, FROM_0, FROM_1, FLAGS = "text", "letter", "from-0", "from-1", "flags"
_APART = "text apart"  # from the options, which are then only the wrong answers
_CLEAR_LEAD = 5  # how many times more entries must speak for one style than for another
_MOST_LABELS = 10  # different keys in a file that names its options in a way we do not know
_TRUTHS = {"1": "True", "0": "False", "T": "True", "F": "False"}
_NOUN = r"(?ai)(?:option|opt|choice|answer)?[ _]?"
LABEL = re.compile(rf"{_NOUN}\(?(?:([a-j])|(\d\d?)(?:\.0+)?(?:e\+00)?)[.)]?")
_POINTER = re.compile(rf"{_NOUN}\(?[a-j\d](\.0|[.)]|([,;|] ?[a-j\d])*)")
_LETTERED = re.compile(r"^\(?([A-Ja-j])(?:[.):]| -)\s+(?=\S)")
_BETWEEN_KEYS = re.compile(r" ?(?:[,;|&]|\band\b) ?|(?<=\b\w) (?=\w\b)")
_LETTER_RUN = re.compile("A?B?C?D?E?F?")
_NOT_SPELLING = re.compile(r"^(the|an?|\w ?[-.):]) | \(.*|[ .,!'’]")
# The templates of Kahoot, Blooket and Quizizz number their answers from 1.
_TEMPLATE = re.compile(r"correct answer\(s\)|time limit|time in seconds", re.IGNORECASE)


def position(answer: str, options: Sequence[str]) -> int | None:
    """Where the answer is among the options. Case matters only if it tells two apart."""
    if answer in options:
        return options.index(answer)
    loose, words = [text.casefold().split() for text in options], answer.casefold().split()
    return loose.index(words) if words in loose else None


def _readings(draft: Draft) -> dict[str, Draft]:
    """For each style that fits, the draft with texts for keys and the other options as wrong."""
    options, keys = draft.options, draft.keys
    letters = "".join(found[1].upper() for text in options if (found := _LETTERED.match(text)))
    if letters.startswith("AB") and len(letters) == sum(map(bool, options)):
        options = [_LETTERED.sub("", text) for text in options]
    lettered = {(chr(ord(a) + at), text) for at, text in enumerate(options) for a in "Aa"}
    keys = [t if (k.strip("(")[:1], t := _LETTERED.sub("", k)) in lettered else k for k in keys]
    if len(keys) == 1 and position(keys[0], options) is None:
        is_run = _LETTER_RUN.fullmatch(keys[0])
        keys = list(keys[0]) if is_run else _BETWEEN_KEYS.split(keys[0].strip("[]"))
    labels = [label for key in keys if (label := LABEL.fullmatch(key))]
    places = {
        TEXT: [place for key in keys if (place := position(key, options)) is not None],
        LETTER: [ord(label[1].upper()) - ord("A") for label in labels if label[1]],
        FROM_0: [int(label[2]) for label in labels if label[2]],
        FROM_1: [int(label[2]) - 1 for label in labels if label[2]],
        FLAGS: [at for at, text in enumerate(options) if text.title() == _TRUTHS.get(keys[0])],
    }
    filled = {place for place, text in enumerate(options) if text}
    rights: dict[str, Sequence[str]] = {
        style: [options[place] for place in found]
        for style, found in places.items()
        if len(found if style == TEXT else set(found)) == len(keys) and filled.issuperset(found)
    }
    if len(keys) == len(options) > 1 and {"1"} <= set(keys) <= {"0", "1"}:
        rights[FLAGS] = [text for text, key in zip(options, keys, strict=True) if key == "1"]
    # A key is no answer of its own if it is an option retyped, or a label among words.
    key, *others = (_NOT_SPELLING.sub("", fold(text)) for text in (draft.keys[0], *options))
    alike = r"\d{0,2}" if key.isdigit() else r"\D?"
    is_label = len(labels) == len(keys) and not all(re.fullmatch(alike, text) for text in others)
    if not (places[TEXT] or FLAGS in rights or key in others or is_label):
        rights[_APART] = draft.keys
    wrongs = {s: [*draft.wrong, *(t for t in options if t not in rights[s])] for s in rights}
    return {style: draft._replace(keys=rights[style], wrong=wrongs[style]) for style in rights}


def settle(drafts: Sequence[Draft], given: str | None) -> str:
    """The style of a file's keys. Raises BadFile if the file leaves it open and none is `given`."""
    keyed = [draft for draft in drafts if draft.keys]
    rows = [(draft, set(_readings(draft))) for draft in keyed if draft.options]
    fits = Counter(style for _, styles in rows for style in styles)
    # A few keys that are missing from their options are slips, and keys that recur are labels.
    key_of = {draft.question: draft.keys[0] for draft, _ in rows}
    is_varied = len(set(key_of.values())) > min(len(key_of) / 2, _MOST_LABELS)
    in_words = _APART if fits[_APART] > 2 * fits[TEXT] and (is_varied or given) else TEXT
    if given:
        return in_words if given == TEXT else given
    if {(*d.keys, *d.options, *d.wrong) for d in keyed} == {("0",), ("1",)}:
        raise BadFile("its keys are 1 and 0: True and False with --keys flags, or else --keys text")
    pointing = [d for d in keyed if _POINTER.fullmatch(d.keys[0]) and not (d.options or d.wrong)]
    if len(pointing) * 2 > len(keyed) and (unknown := unknown_names(pointing[0].names)):
        raise BadFile(
            f"its keys are letters or digits, as if they pointed into {unknown}; "
            'name the choices "options" or "Option 1" and so on, or pass --keys text'
        )
    best = max(styles := (in_words, LETTER, FROM_1, FROM_0, FLAGS), key=lambda style: fits[style])
    if rows and fits[FROM_1] == fits[best] and any(map(_TEMPLATE.match, rows[0][0].names)):
        return FROM_1
    for rival in (style for style in styles if style != best):
        shared = [draft for draft, fitting in rows if {best, rival} <= fitting]
        # Any slip in an index reads as an answer apart, so that style needs more than a few.
        doubt = len(shared) if best == _APART else _CLEAR_LEAD * (fits[rival] - len(shared))
        for draft in [] if fits[best] - len(shared) > doubt else shared:
            one, other = (_readings(draft)[style].keys[0] for style in (best, rival))
            if one != other:
                raise BadFile(
                    f"its keys can be read in two ways: the answer to {quoted(draft.question, 60)} "
                    f"is {quoted(one, 60)} with --keys {best.split()[0]}, "
                    f"but {quoted(other, 60)} with --keys {rival.split()[0]}"
                )
    return best


def resolved(draft: Draft, style: str) -> Draft:
    """The draft with texts for keys, and its other options among the wrong choices."""
    if not draft.options:
        if style == FLAGS:
            return draft._replace(keys=[_TRUTHS.get(key, key) for key in draft.keys])
        if style not in (TEXT, _APART) and draft.keys and _POINTER.fullmatch(draft.keys[0]):
            raise BadEntry(f"the answer {quoted(draft.keys[0])} names a choice, but there are none")
        return draft
    if not draft.keys:
        raise BadEntry('there is no answer: nothing named "correct" says which choice is right')
    if style not in (TEXT, _APART) and skips_an_option(draft.names):
        raise BadEntry("the choices' names skip a number or a letter, so the key cannot be counted")
    readings = _readings(draft)
    if style in readings:
        return readings[style]
    # Among keys of another style, a word or one letter is read if it has only one meaning.
    key, is_counted = draft.keys[0], style in (FROM_0, FROM_1)
    if TEXT in readings and not (LETTER in readings or (is_counted and re.fullmatch(r"\d", key))):
        return readings[TEXT]
    if list(readings) == [LETTER] and style != _APART and len(readings[LETTER].keys) == 1:
        return readings[LETTER]
    counting = f", counting {style.replace('-', ' ')}" if is_counted else ""
    raise BadEntry(f"the answer {quoted(key)} is not one of the choices{counting}")
