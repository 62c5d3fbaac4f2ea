import pytest

from hogwarts_mud.settings.config import load_settings
from hogwarts_mud.settings.files import SetupError

TEXT = "# café\n[limits]\nrounds = 7\n"


def load(tmp_path, content):
    path = tmp_path / "mine.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(path)


def test_a_file_overrides_only_the_keys_that_it_names(tmp_path):
    usual, changed = load_settings(), load(tmp_path, "[paces.fast]\npause_seconds = 3")
    assert changed.paces.fast == usual.paces.fast.model_copy(update={"pause_seconds": 3})
    assert (changed.limits, changed.paces.slow) == (usual.limits, usual.paces.slow)
    assert (usual.server.host, usual.server.ssh_port) == ("127.0.0.1", 2222)


def test_the_usual_level_may_be_any_that_the_games_have(tmp_path):
    assert load(tmp_path, '[tables]\nlevel = "hard"').tables.level == "hard"


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
    ],
)
def test_it_is_read_as_editors_save_it(tmp_path, content):
    assert load(tmp_path, content).limits.rounds == 7


def test_folders_are_relative_to_the_file(tmp_path):
    assert load(tmp_path, '[server]\ndata = "here"').server.data_folder == tmp_path / "here"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[limits]\nround = 3", "limits.round: unknown key (did you mean rounds?)"),
        ("[Limits]\nrounds = 3", "Limits: unknown key (did you mean limits?)"),
        ("rounds = 3", "rounds: unknown key (it belongs in another section)"),
        ("limits = 3", "limits: should be a [section], not 3"),
        ('[limits]\nrounds = "3"', "limits.rounds: should be a valid integer, not '3'"),
        ("[limits]\nrounds = true", "limits.rounds: should be a valid integer, not True"),
        ("[limits]\nrounds = 0", "limits.rounds: should be greater than or equal to 1, not 0"),
        ("[limits]\ncommands_per_second = nan", "should be a finite number"),
        ("[server]\nssh_port = 70000", "server.ssh_port: should be less than or equal to 65535"),
        ('[tables]\npace = "brisk"', "tables.pace: should be 'instant', 'fast'"),
        ('[server]\nname = " "', "server.name: should be 1 to 40 characters"),
        ('[server]\nname = "a\\u001b[2J"', "with no control characters, not 'a\\x1b[2J'"),
        ('[server]\nmotd = "a\\u0007"', "server.motd: should be plain text"),
        (f'[server]\nmotd = "{"a" * 501}"', "at most 5 lines and 500 characters"),
        ("[limits]\nrounds = ", "not valid TOML"),
        ('"a\\nb\\u001b" = 1', "a\\nb\\x1b: unknown key"),
        ("#" * 1_000_001, "larger than 1,000,000 bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_one_line_with_the_file_the_place_and_the_cause(tmp_path, content, message):
    with pytest.raises(SetupError) as caught:
        load(tmp_path, content)
    assert str(caught.value).startswith(f"{tmp_path / 'mine.toml'}: ")
    assert message in str(caught.value)
