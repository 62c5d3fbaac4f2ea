"""Key files: the server's own, made on first start, and operators' public ones."""

from pathlib import Path

import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_ssh_private_key

from hogwarts_mud.settings.files import SetupError, read_start
from hogwarts_mud.store.folder import private_file

_LONGEST_KEY = 20_000


def host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / "ssh_host_ed25519_key"
    try:
        if not path.exists():
            # Whole or not at all, should the first start be cut short.
            draft = private_file(path.with_suffix(".new"))
            draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            draft.replace(path)
        return asyncssh.read_private_key(private_file(path))
    except (OSError, asyncssh.KeyImportError) as error:
        raise SetupError(path, "not usable as the host key", error) from error


def signing_key(folder: Path) -> Ed25519PrivateKey:
    """The host key, for signing exported games."""
    key = load_ssh_private_key(host_key(folder).export_private_key(), None)
    if not isinstance(key, Ed25519PrivateKey):
        raise SetupError(folder, "the host key is not an Ed25519 key, so it cannot sign a game")
    return key


def fingerprint_in(path: Path) -> str:
    text = read_start(path, _LONGEST_KEY).removeprefix(b"\xef\xbb\xbf")
    if b"PRIVATE KEY" in text:
        raise SetupError(path, "that is a private key; give the .pub file beside it")
    try:
        return asyncssh.import_public_key(text).get_fingerprint()
    except asyncssh.KeyImportError as error:
        raise SetupError(path, "not an SSH public key") from error
