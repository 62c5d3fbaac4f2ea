"""The settings. Their defaults are in config.toml and nowhere else."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, IPvAnyNetwork

from hogwarts_mud.settings.files import Model, checked, read_toml

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries config.toml and world/ inside the package; a checkout has them beside it.
HOME = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
_PATHS = (
    *(("server", key) for key in ("tls_cert", "tls_key", "data", "world")),
    ("backups", "folder"),
)

DATABASE_VARIABLE = "HOGWARTS_MUD_DATABASE"  # in the environment, it overrides server.database
_LONGEST_NAME, _LONGEST_MOTD, _MOTD_LINES = 40, 500, 5

PaceName = Literal["instant", "fast", "normal", "slow", "untimed"]
Count = Annotated[int, Field(ge=1)]
Duration = Annotated[float, Field(ge=0, le=1_000_000)]
PathText = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Port = Annotated[int, Field(ge=0, le=65535)]
OptionalPort = Annotated[
    Port | None,
    BeforeValidator(lambda port: None if port is False else port),  # TOML has no null
]


def _web_address(url: str) -> str:
    """The address as a browser gives it in `Origin`: in lower case, and with no usual port."""
    if not url:
        return ""
    found = re.fullmatch(
        r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?", url.lower()
    )
    if not found:
        raise ValueError('give the scheme and the host alone, as in "https://games.example.org"')
    scheme, host, port = found.groups()
    if port and not 0 < int(port) < 65536:
        raise ValueError("its port must be from 1 to 65535")
    is_usual = port is None or int(port) == (443 if scheme == "https" else 80)
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{int(port)}"


def _name(text: str) -> str:
    if not (text.isprintable() and 1 <= len(text.strip()) <= _LONGEST_NAME):
        raise ValueError(f"should be 1 to {_LONGEST_NAME} characters, with no control characters")
    return text.strip()


def _motd(text: str) -> str:
    rows = text.strip().replace("\r\n", "\n").split("\n")
    if len(rows) > _MOTD_LINES or len(text) > _LONGEST_MOTD:
        raise ValueError(f"should have at most {_MOTD_LINES} lines and {_LONGEST_MOTD} characters")
    if not "".join(rows).isprintable():
        raise ValueError("should be plain text, with no control characters")
    return "\n".join(rows)


def _is_within(address: str, networks: list[IPvAnyNetwork]) -> bool:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return False
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in networks)


class Server(Model):
    name: Annotated[str, AfterValidator(_name)]
    motd: Annotated[str, AfterValidator(_motd)]
    access: Literal["open", "accounts", "members"]
    host: Annotated[str, Field(min_length=1)]
    ssh_port: Port
    telnet_port: OptionalPort
    web_port: OptionalPort
    web_host: str
    public_url: Annotated[str, AfterValidator(_web_address)]
    proxies: list[IPvAnyNetwork]
    tcp_proxies: list[IPvAnyNetwork]
    tls_port: OptionalPort
    tls_cert: PathText
    tls_key: PathText
    plain_passwords: bool
    talk: Literal["open", "safe"]
    metrics_port: OptionalPort
    shutdown_seconds: Annotated[float, Field(ge=0, le=300)]
    data: PathText
    database: Annotated[str, Field(repr=False)]  # checked by the store
    world: PathText

    @property
    def data_folder(self) -> Path:
        return Path(self.data) if self.data else user_data_path("hogwarts-mud", appauthor=False)

    @property
    def world_folder(self) -> Path:
        return Path(self.world) if self.world else HOME / "world"

    def is_proxy(self, address: str) -> bool:
        return _is_within(address, self.proxies)

    def is_tcp_proxy(self, address: str) -> bool:
        return _is_within(address, self.tcp_proxies)


def _not_too_often(hours: float) -> float:
    if 0 < hours * 3600 < 1:  # a backup's name has its time to the second
        raise ValueError("should be 0, or at least a second")
    return hours


class Backups(Model):
    every_hours: Annotated[Duration, AfterValidator(_not_too_often)]
    keep: Annotated[int, Field(ge=1, le=1000)]
    folder: PathText


class Tables(Model):
    pace: PaceName
    bots: Annotated[int, Field(ge=1, le=5)]
    level: Literal["easy", "normal", "hard"]
    timeouts_before_stand_in: Count
    grace_seconds: Duration
    restart_grace_seconds: Duration
    stand_in_hours: Duration
    abandon_minutes: Duration
    abandon_untimed_days: Duration


class Pace(Model):
    decision_seconds: Duration
    window_seconds: Annotated[Duration, Field(gt=0)]
    pause_seconds: Duration


class Paces(Model):
    instant: Pace
    fast: Pace
    normal: Pace
    slow: Pace
    untimed: Pace

    def named(self, name: str) -> Pace:
        pace: Pace = getattr(self, name)
        return pace


class Limits(Model):
    rounds: Count
    tables: Count
    connections: Count
    connections_per_address: Count
    sessions_per_connection: Count
    login_seconds: Annotated[Duration, Field(gt=0)]
    line_length: Annotated[int, Field(ge=80)]
    commands_per_second: Annotated[float, Field(gt=0)]
    queued_lines: Count
    keys_per_second: Annotated[int, Field(ge=100)]
    unfinished_logins: Count
    paste_characters: Annotated[int, Field(ge=1000)]
    chat_per_second: Annotated[float, Field(gt=0)]
    tables_per_person: Count
    bots_per_person: Count
    waiting_per_address: Count
    idle_minutes: Duration
    talk_days: Duration
    guesses_per_account: Count
    guesses_per_address: Count
    guess_minutes: Duration
    accounts_per_address_hour: Count
    output_backlog_bytes: Annotated[int, Field(ge=10_000)]


class Settings(Model):
    server: Server
    backups: Backups
    tables: Tables
    paces: Paces
    limits: Limits


def world_for(game: str, world: Path) -> Path:
    """An operator's own world need not have every game."""
    return world if (world / game).is_dir() else HOME / "world"


def load_settings(override: Path | None = None) -> Settings:
    """The defaults, with the keys that `override` names changed."""
    data: dict[str, Any] = {}
    for path in filter(None, [HOME / "config.toml", override]):
        data = _merged(data, read_toml(path))
        checked(Settings, data, path)
        for section, key in _PATHS:
            if named := data[section][key]:
                data[section][key] = str(path.resolve().parent / Path(named).expanduser())
    return Settings.model_validate(data)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_sections else value
    return merged
