"""Public keys that are the same on every run."""

import base64
import hashlib
from typing import NamedTuple


class Key(NamedTuple):
    fingerprint: str
    text: str


def key_of(owner):
    blob = b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + hashlib.sha256(owner.encode()).digest()
    digest = base64.b64encode(hashlib.sha256(blob).digest()).decode().rstrip("=")
    return Key(f"SHA256:{digest}", f"ssh-ed25519 {base64.b64encode(blob).decode()}")


KEY = key_of("Harry")
