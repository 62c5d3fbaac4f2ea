"""What can be checked here of other machines."""

import sqlite3
import tomllib

from click.testing import CliRunner
from packaging.requirements import Requirement

from hogwarts_mud.cli.main import main
from hogwarts_mud.settings.config import HOME
from hogwarts_mud.store.sqlite.database import FILE_NAME


def test_windows_is_not_asked_to_install_uvloop():
    project = tomllib.loads((HOME / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    for wanted in (Requirement(each) for group in groups for each in group):
        if wanted.name == "uvloop":
            assert wanted.marker and not wanted.marker.evaluate({"sys_platform": "win32"})


def test_the_unit_waits_for_an_address():
    unit = (HOME / "scripts/hogwarts-mud.service").read_text().splitlines()
    assert {"Wants=network-online.target", "After=network-online.target"} <= set(unit)


def test_an_old_sqlite_is_refused_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    (tmp_path / FILE_NAME).touch()
    done = CliRunner().invoke(main, ["games", "--data", str(tmp_path)])
    assert (done.exit_code, "needs SQLite 3.25" in done.output) == (1, True)
