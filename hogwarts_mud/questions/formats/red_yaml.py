"""Red-DiscordBot's trivia lists: each question maps to its accepted answers.

The nodes are read unloaded. Loading would turn `no` into False and `1:30` into 90.
"""

import re
from itertools import chain

import yaml

from hogwarts_mud.questions.formats.entry import BadFile, Draft, Entry, attempt
from hogwarts_mud.questions.question import MOST_ACCEPTED, BadEntry

_RESERVED = {"author", "description", "config", "$schema"}
_DEEPEST, _LONGEST = 10, 5000  # the length is limited, or aliases could multiply the work
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML refuses a whole file for one of these, or counts lines at it, or takes it for no space.
_ODD = re.compile("^\t+|[\x00-\x08\x0b-\x1f\x7f-\xa0\u2028\u2029\ufffe\uffff]", re.MULTILINE)
_BEFORE_QUESTION = re.compile(r"^(?![\s#\]}]|[-:]\s)", re.MULTILINE)


def read_yaml(text: str) -> list[Entry]:
    """The whole file if it parses. Otherwise each entry alone, so that a slip costs only one."""
    text, line = _ODD.sub(" ", text), 1
    if isinstance(whole := attempt(_entries, text, line), list):
        return whole
    if len(blocks := _BEFORE_QUESTION.split(text.rstrip())) == 1:
        raise BadFile(f"not a Red trivia list: {whole}")
    entries: list[Entry] = []
    for block in blocks:
        found = attempt(_entries, block, line)
        entries += found if isinstance(found, list) else [(line, found)]
        line += block.count("\n")
    return entries


def _entries(text: str, first_line: int) -> list[Entry]:
    depth = 0
    try:
        for event in yaml.parse(text, _LOADER):  # composing recurses, with no limit of its own
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                raise BadEntry(f"nested more than {_DEEPEST} deep")
        documents = [node for node in yaml.compose_all(text, _LOADER) if node.value]
    except yaml.MarkedYAMLError as error:
        raise BadEntry(f"not valid YAML ({error.problem}); a colon or sign needs quotes") from error
    if not all(isinstance(node, yaml.MappingNode) for node in documents):
        raise BadEntry("a question should be followed by a colon and a list of answers")
    return [
        (first_line + key.start_mark.line, attempt(_draft, key, value))
        for key, value in chain.from_iterable(node.value for node in documents)
        if not (isinstance(key.value, str) and key.value[:20].lower() in _RESERVED)
    ]


def _draft(question: yaml.Node, value: yaml.Node) -> Draft:
    answers = value.value[: MOST_ACCEPTED + 2] if isinstance(value, yaml.SequenceNode) else [value]
    if not all(node.tag.startswith("tag:yaml.org") for node in (question, *answers)):
        raise BadEntry("text that starts with ! is a tag; put it in quotes")
    if not all(isinstance(node, yaml.ScalarNode) for node in (question, *answers)):
        raise BadEntry("a question or answer should be text; put it in quotes if it has a colon")
    if sum(len(node.value) for node in (question, *answers)) > _LONGEST:
        raise BadEntry(f"the question and its answers have more than {_LONGEST:,} characters")
    return Draft(question.value, [node.value for node in answers])
