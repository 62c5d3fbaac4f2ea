"""Signing an exported game with the server's SSH host key, and checking that."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

# SSH signs only hashes with a host key, so it can never be made to sign something that begins so.
_PURPOSE = b"hogwarts-mud exported game\0"
_AS_SSH_WRITES_IT = b"\0\0\0\x0bssh-ed25519\0\0\0\x20"


def _content(document: Mapping[str, Any]) -> bytes:
    """What is signed. It is the same however the file is spaced, escaped or encoded."""
    covered = {key: value for key, value in document.items() if key != "signature"}
    return _PURPOSE + json.dumps(covered, separators=(",", ":")).encode()


def signed(document: Mapping[str, Any], key: Ed25519PrivateKey) -> dict[str, Any]:
    whole = {**document, "signer": b64encode(key.public_key().public_bytes_raw()).decode()}
    return whole | {"signature": b64encode(key.sign(_content(whole))).decode()}


def signer_of(document: Mapping[str, Any]) -> str | None:
    """The fingerprint, as ssh shows it, of the key that signed just this; or else None."""
    try:
        key, signature = (b64decode(document[name]) for name in ("signer", "signature"))
        Ed25519PublicKey.from_public_bytes(key).verify(signature, _content(document))
    except (InvalidSignature, ValueError):
        return None
    if b64encode(signature).decode() != document["signature"]:  # decoding overlooks some changes
        return None
    digest = hashlib.sha256(_AS_SSH_WRITES_IT + key).digest()
    return f"SHA256:{b64encode(digest).decode().rstrip('=')}"
