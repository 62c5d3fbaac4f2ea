"""Reading a TOML file into a checked model. Every failure is one line: file, place, cause."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from hogwarts_mud.settings.decoding import decode

MAX_FILE_BYTES = 1_000_000


class SetupError(Exception):
    """Something that the operator must mend, said in one line."""

    def __init__(self, *parts: object) -> None:
        text = ": ".join(str(part) for part in parts)
        super().__init__("".join(c if c.isprintable() else repr(c)[1:-1] for c in text))


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


M = TypeVar("M", bound=Model)


def read_start(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise SetupError(path, f"cannot be read ({error.strerror})") from error


def read_text(path: Path) -> str:
    raw = read_start(path, MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise SetupError(path, f"larger than {MAX_FILE_BYTES:,} bytes")
    try:
        return decode(raw, path)
    except ValueError as error:
        raise SetupError(path, "not text", error) from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise SetupError(path, "not valid TOML", error) from error


def checked(model: type[M], data: dict[str, Any], path: Path) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        # A misspelt key is also a missing one; the misspelling is the better clue.
        error = min(failure.errors(), key=lambda e: e["type"] != "extra_forbidden")
        place = "".join(
            f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in error["loc"]
        )
        if error["type"] == "extra_forbidden":
            cause = "unknown key" + _suggestion(model, str(error["loc"][-1]))
        elif error["type"] == "missing":
            cause = "missing"
        elif error["type"] in ("model_type", "dict_type"):
            cause = f"should be a [section], not {_shown(error['input'])}"
        else:
            wanted = error["msg"].removeprefix("Input ").removeprefix("Value error, ")
            cause = f"{wanted}, not {_shown(error['input'])}"
        raise SetupError(path, place.lstrip("."), cause) from failure


def _shown(value: object) -> str:
    """A database's URL may have a password."""
    text = repr(value)
    return (
        "a value with a database's URL in it" if re.search(r"postgres(ql)?:/", text) else text[:60]
    )


def _suggestion(model: type[Model], key: str) -> str:
    schema = model.model_json_schema()
    sections = [schema, *schema.get("$defs", {}).values()]
    known = {name for section in sections for name in section.get("properties", {})}
    if key in known:
        return " (it belongs in another section)"
    close = difflib.get_close_matches(key.lower(), sorted(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def as_stored(model: type[M], data: dict[str, Any], path: Path) -> M:
    """Checks what was stored from a checked model, and so should need no tidying."""
    found = checked(model, data, path)
    if found.model_dump() != data:
        raise SetupError(path, "it is not as a server stores it")
    return found


def load(model: type[M], path: Path) -> M:
    return checked(model, read_toml(path), path)


def refuse(path: Path, faults: Iterable[tuple[str, str]]) -> None:
    """Raises SetupError for the first place and cause, if there is one."""
    for place, cause in faults:
        raise SetupError(path, place, cause)
