"""The file of an exported game: its shape and its limits. docs/replays.md describes it."""

import json
import re
import unicodedata
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

from pydantic import AfterValidator, ConfigDict, Field

from hogwarts_mud.settings.files import Model, SetupError, checked

KIND, VERSION = "hogwarts-mud game", 1
# The largest quiz has 40,000 records: for each seat and question, two tries and two overrulings.
MOST_BYTES = 150_000_000
_MOST_RECORDS, _MOST_PLAYERS, _MOST_TALK = 50_000, 1200, 5000
_DEEPEST, _LONGEST_TEXT, _LARGEST_NUMBER = 20, 20_000, 2**63
_TOO_DEEP = f"it is nested more than {_DEEPEST} deep"
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # controls, bidi overrides, surrogates and line breaks


def timestamp(time: str) -> float:
    return datetime.fromisoformat(time).timestamp()


def _real(time: str) -> str:
    if not re.fullmatch(r"(19[7-9]|2\d\d)\d-\d\d-\d\dT[0-9:]{8}\.\d{6}Z", time):
        raise ValueError("should be as it was exported, like 2026-07-31T18:30:00.000000Z")
    timestamp(time)
    return time


_Time = Annotated[str, AfterValidator(_real)]
_Name = Annotated[str, Field(min_length=1, max_length=40)]
_Number = Annotated[int, Field(ge=1)]


class _Player(Model):
    seat: _Number
    name: _Name
    team: _Name | None
    bot: _Name | None
    program: bool = False


class _Said(Model):
    at: _Time
    name: _Name
    words: str


class _Record(Model):
    model_config = ConfigDict(extra="allow")  # the rest is its body, which `verify` checks

    seq: int
    at: _Time


class GameFile(Model):
    kind: str
    version: Literal[1]
    id: Annotated[_Number, Field(lt=10**9)]
    game: _Name
    pace: str
    rated: bool
    status: Literal["finished", "abandoned"]
    winner: _Number | None
    players: Annotated[list[_Player], Field(max_length=_MOST_PLAYERS, fail_fast=True)]
    talk: Annotated[list[_Said], Field(max_length=_MOST_TALK, fail_fast=True)]
    records: Annotated[list[_Record], Field(max_length=_MOST_RECORDS, fail_fast=True)]
    questions: list[Any]
    components: dict[str, Any]
    signer: str
    signature: str


def laid_out(document: dict[str, Any]) -> bytes:
    """JSON with a line for each field, and for each player, record and question."""

    def value(each: Any) -> str:
        if isinstance(each, list) and each:
            return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in each) + "\n  ]"
        return json.dumps(each)

    fields = ",\n".join(f'  "{key}": {value(each)}' for key, each in document.items())
    return f"{{\n{fields}\n}}\n".encode()


def is_marked(start: bytes) -> bool:
    """Whether a file begins as an export does, in UTF-8 or UTF-16."""
    return f'"{KIND}"'.encode() in start[:200].replace(b"\0", b"")


def parsed(content: bytes, path: Path) -> tuple[dict[str, Any], GameFile]:
    """The file as JSON and as a model, if it has the shape of one and keeps within the limits."""
    if len(content) > MOST_BYTES:
        raise SetupError(path, f"it is too large: the limit is {MOST_BYTES:,} bytes")
    if not content.strip():
        raise SetupError(path, "it is empty")
    try:
        document = json.loads(content, object_pairs_hook=_object, parse_int=_integer)
        if not isinstance(document, dict) or document.get("kind") != KIND:
            raise ValueError("it is not an exported game")
        if isinstance(version := document.get("version"), int) and version > VERSION:
            raise ValueError(f"it is version {version}, which needs a newer release than this")
        for key, value in document.items():
            _check([key, value], 1, "\n\t" if key == "components" else "")
    except (json.JSONDecodeError, UnicodeError) as error:
        _refuse_unreadable(content, path, error)
    except RecursionError:
        raise SetupError(path, _TOO_DEEP) from None
    except ValueError as error:
        raise SetupError(path, error) from None
    return document, checked(GameFile, document, path)


def _refuse_unreadable(content: bytes, path: Path, error: ValueError) -> NoReturn:
    if not is_marked(content):
        raise SetupError(path, "it is not an exported game, or is cut short at its start")
    where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
    raise SetupError(path, f"it is cut short or damaged{where}")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated key, by which a person could read one thing and a program another."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("it was changed: an object has the same key twice")
    return found


def _integer(digits: str) -> int:
    if len(digits) > len(str(_LARGEST_NUMBER)) or abs(number := int(digits)) > _LARGEST_NUMBER:
        raise ValueError("it has a number that is too large")
    return number


def _check(value: Any, depth: int, spacing: str) -> None:
    """`spacing` has the control characters that are allowed, as they are in a board's drawing."""
    if depth > _DEEPEST:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(each, depth + 1, spacing)
    elif isinstance(value, str):
        if len(value) > _LONGEST_TEXT:
            raise ValueError(f"it has a text of more than {_LONGEST_TEXT:,} characters")
        for each in () if value.isprintable() else set(value) - set(spacing):
            if unicodedata.category(each) in _UNSAFE:
                raise ValueError(f"its text has the control character U+{ord(each):04X}")
