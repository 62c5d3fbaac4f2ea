import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def pems(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    folder = tmp_path_factory.mktemp("pems")
    for command in (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert",
        "req -x509 -newkey rsa:1024 -nodes -subj /CN=localhost -keyout other -out weak",
        "pkey -in key -aes128 -passout pass:secret -out locked",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(params=["as installed", "without uvloop"])
def either_loop(request, tmp_path, monkeypatch):
    if request.param == "without uvloop":
        (tmp_path / "uvloop.py").write_text("raise ImportError")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
