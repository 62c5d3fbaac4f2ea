"""A database's URL, kept so that its password is not shown."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from hogwarts_mud.settings.files import SetupError

_SECRETS = ("password", "sslpassword")
# Unless the URL says otherwise, a machine that has gone silent is noticed in about five seconds.
_USUAL = {
    "application_name": "hogwarts-mud",
    "connect_timeout": "2",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "5000",
}
_UNREADABLE = (
    "the database's URL cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "with any @, / or % in the password as %40, %2F or %25"
)


class Address:
    def __init__(self, url: str) -> None:
        try:
            given = {key: str(value) for key, value in conninfo_to_dict(url).items()}
        except (psycopg.Error, ValueError):  # whose message quotes the URL
            raise SetupError(_UNREADABLE) from None
        user, host, port, name = (given.get(x, "") for x in ("user", "host", "port", "dbname"))
        # Any of these would be part of a password, which errors would then show.
        if "@" in host + name or port.strip("0123456789,"):
            raise SetupError(_UNREADABLE)
        self._parts = _USUAL | given | {"client_encoding": "UTF8"}
        self.name = f"postgresql://{user}{user and '@'}{host}{port and ':'}{port}/{name}"

    def whole(self) -> str:
        return make_conninfo("", **self._parts)

    @contextmanager
    def for_a_child(self) -> Iterator[tuple[str, dict[str, str]]]:
        """What may be on its command line, and what must be in its environment."""
        public = {key: value for key, value in self._parts.items() if key not in _SECRETS}
        password, for_the_key = map(self._parts.get, _SECRETS)
        environment = {"PGPASSWORD": password} if password else {}
        if not for_the_key or "service" in public or "PGSERVICE" in os.environ:
            yield make_conninfo("", **public), environment
            return
        with TemporaryDirectory() as private:  # libpq has no variable for this one
            (file := Path(private, "service")).write_text(f"[own]\nsslpassword={for_the_key}\n")
            environment["PGSERVICEFILE"] = str(file)
            yield make_conninfo("", service="own", **public), environment
