"""`init`: a folder with a server's settings and its world, to edit."""

import os
import re
import shlex
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from hogwarts_mud.cli.options import CONFIG_VARIABLE, MADE_BY_INIT
from hogwarts_mud.settings.config import HOME
from hogwarts_mud.settings.decoding import decode
from hogwarts_mud.settings.files import MAX_FILE_BYTES, SetupError, read_start

_CHANGES = {"data": '"data"', "world": '"world"', "every_hours": "24"}


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
def init(folder: Path) -> None:
    """Write a config.toml and a world/ to edit. Nothing is overwritten."""
    folder = folder.absolute()
    try:
        _write(folder)
    except OSError as error:
        raise SetupError(folder, f"cannot be written ({error.strerror})") from error
    program, config = _program(), shlex.quote(str(folder / "config.toml"))
    click.echo(
        f"Wrote config.toml and world/ in {folder}\n"
        "The database will be in data/ there, with a backup each day, of which 7 are kept.\n\n"
        "1. Edit config.toml. It explains each setting.\n"
        "2. Make yourself an operator, with your name and your SSH public key:\n\n"
        f"    {program} operator add NAME ~/.ssh/id_ed25519.pub --config {config}\n\n"
        "3. Start the server:\n\n"
        f"    {program} serve --config {config}\n\n"
        "Every command needs that --config, or it looks at another data folder.\n"
        "To leave it out, put this in your shell's profile:\n\n"
        f"    export {CONFIG_VARIABLE}={config}"
    )


def _write(folder: Path) -> None:
    """Writes everything, or takes back what it wrote."""
    config, world, source = folder / "config.toml", folder / "world", HOME / "world"
    if os.path.lexists(folder) and not folder.is_dir():
        raise SetupError(folder, "is not a folder")
    for path in filter(os.path.lexists, (config, world)):
        raise SetupError(path, "is there already, so nothing was written")
    settings, files = _settings(), [path for path in source.rglob("*") if path.is_file()]
    with ExitStack() as undo:
        for each in reversed([folder, *folder.parents]):
            if not each.exists():
                each.mkdir()
                undo.callback(each.rmdir)
        world.mkdir()
        undo.callback(shutil.rmtree, world)
        for path in files:  # not `copytree`: a read-only installation would give a read-only copy
            copy = world / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        config.touch(exist_ok=False)
        undo.callback(config.unlink)
        config.write_text(settings, "utf-8")
        undo.pop_all()


def _settings() -> str:
    usual = HOME / "config.toml"
    text = re.sub(r"\A#.*\n", "", decode(read_start(usual, MAX_FILE_BYTES), usual))
    for key, value in _CHANGES.items():
        text = re.sub(rf"(?m)^{key} *=.*", f"{key} = {value}", text, count=1)
    advice = f"# Give every command --config and this file, or set {CONFIG_VARIABLE} to it."
    return f"{MADE_BY_INIT}\n{advice}\n{text}"


def _program() -> str:
    """This program, as it can be typed in any folder."""
    path = Path(sys.argv[0]).absolute()
    if path.suffix == ".py":
        return shlex.join([sys.executable, str(path)])
    return path.name if shutil.which(path.name) == str(path) else shlex.quote(str(path))
