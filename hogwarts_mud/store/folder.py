"""The data folder. It holds every secret, so what is made in it is for its owner alone."""

from pathlib import Path

from hogwarts_mud.settings.files import SetupError


def private_file(path: Path) -> Path:
    """Makes the file and its folder, if they are not there, and shuts others out of the file."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        elif path.stat().st_mode & 0o077:  # as after it has been copied back from a backup
            path.chmod(0o600)
    except OSError as error:
        raise SetupError(path, f"cannot be made ({error.strerror})") from error
    return path
