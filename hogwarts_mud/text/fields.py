"""Types for the text in data files, which reaches terminals just as people's words do."""

from typing import Annotated

from pydantic import AfterValidator, Field

from hogwarts_mud.text.clean import clean


def _printable(text: str) -> str:
    tidy = " ".join(text.split())
    if not tidy or not tidy.isprintable():
        raise ValueError("should be printable text")
    return clean(tidy)


Id = Annotated[str, Field(pattern=r"^[a-z][a-z-]*$", max_length=24)]
Prose = Annotated[str, Field(max_length=2000), AfterValidator(_printable)]
Label = Annotated[str, Field(max_length=12), AfterValidator(_printable)]
