"""Turning a file's bytes into text, for settings and question packs alike."""

import logging
import re
from pathlib import Path

import chardet

log = logging.getLogger(__name__)
# Windows text with CRs, or mixed with UTF-8, passes for the Mac's, DOS's and the rarer ISO pages.
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
_RARE = [f"iso8859-{part}" for part in (3, 4, 10, 13, 14, 15, 16)]


def decode(raw: bytes, path: Path, encoding: str | None = None) -> str:
    """The text, with lines that end in LF and no byte-order marks. Raises UnicodeError.

    With no `encoding` it is detected, and named in the log unless it is UTF-8.
    """
    if encoding is None:
        found = chardet.detect(
            raw, max_bytes=len(raw) + 1, encoding_era=_ERAS, exclude_encodings=_RARE
        )
        encoding = found["encoding"] or "utf-8"  # it names none for text with many colour codes
        if encoding.lower() not in ("ascii", "utf-8", "utf-8-sig"):
            log.warning("%s: read as %s", path, encoding)
    return re.sub("\r\n?", "\n", raw.decode(encoding)).replace("\ufeff", "")
