"""`init`, and finding its folder again afterwards."""

import errno
import shutil

import pytest

from hogwarts_mud.settings.config import HOME, load_settings
from tests.support.cli import run
from tests.support.keys import KEY
from tests.support.server import run_cli


def files(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def test_it_writes_a_whole_folder_that_can_be_moved(tmp_path):
    done = run_cli("init", tmp_path / "my clubs/one")
    assert f"serve --config '{tmp_path}/my clubs/one/config.toml'" in done.stdout
    club = (tmp_path / "my clubs/one").rename(tmp_path / "moved")
    assert files(club / "world") == files(HOME / "world")
    usual, written = load_settings().model_dump(), (club / "config.toml").read_text()
    usual["server"] |= {"data": str(club / "data"), "world": str(club / "world")}
    usual["backups"] |= {"every_hours": 24, "keep": 7}
    assert load_settings(club / "config.toml").model_dump() == usual
    comments = [row for row in (HOME / "config.toml").read_text().splitlines() if row[:1] == "#"]
    assert set(comments[1:]) <= set(written.splitlines())


@pytest.mark.parametrize(
    ("existing", "folder", "cause"),
    [
        ("config.toml", ".", "is there already"),
        ("world", ".", "is there already"),
        ("club", "club", "is not a folder"),
        ("club", "club/inner", "cannot be written"),
    ],
)
def test_it_overwrites_nothing(tmp_path, existing, folder, cause):
    (tmp_path / existing).write_text("mine")
    before, done = files(tmp_path), run("init", tmp_path / folder)
    assert (done.exit_code, cause in done.stderr, files(tmp_path)) == (1, True, before)


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def fill(source, copy):
        copy.touch()
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(shutil, "copyfile", fill)
    assert "cannot be written (No space left)" in run("init", tmp_path / "new/club").stderr
    assert files(tmp_path) == {}


def test_its_settings_are_taken_from_the_environment_and_never_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hogwarts_mud.settings.config.user_data_path", lambda *_, **__: tmp_path)
    run("init", ".")
    (tmp_path / "key.pub").write_text(KEY.text)
    warned = run("operator", "add", "Minerva", "key.pub").stderr
    assert "config.toml here is not being used" in warned
    assert f"Starting a new database in {tmp_path}." in warned
    monkeypatch.setenv("HOGWARTS_MUD_CONFIG", "config.toml")
    assert "not being used" not in run("operator", "add", "Minerva", "key.pub").stderr
    assert (tmp_path / "data/hogwarts.sqlite").exists()
