"""Turning a file's bytes into text, for settings and question packs alike."""

import logging
import re
from pathlib import Path

import chardet

log = logging.getLogger(__name__)
# Hardly anyone saves in these, but plain or mixed text can pass for them.
_UNLIKELY = ["utf-7", "hz", "hp-roman8", "iso8859-15"]


def decode(raw: bytes, path: Path, encoding: str | None = None) -> str:
    """The text, with lines that end in LF and no byte-order marks. Raises UnicodeError.

    With no `encoding` it is detected, and named in the log unless it is UTF-8.
    """
    if encoding is None:
        # A few colour codes make it take text for a binary file, and so name nothing.
        found = chardet.detect(raw, max_bytes=len(raw) + 1, exclude_encodings=_UNLIKELY)
        encoding = found["encoding"] or "utf-8"
        if encoding.lower() not in ("ascii", "utf-8", "utf-8-sig"):
            log.warning("%s: read as %s", path, encoding)
    return re.sub("\r\n?", "\n", raw.decode(encoding)).replace("\ufeff", "")
