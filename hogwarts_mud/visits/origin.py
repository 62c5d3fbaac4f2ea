"""Where a connection comes from, and what it has proved."""

import ipaddress
from typing import NamedTuple

_IPV6_LOOPBACK = "::/64"  # as `origin_of` gives ::1


class Key(NamedTuple):
    fingerprint: str
    text: str


class Origin(NamedTuple):
    address: str = ""  # an IPv6 one stands for its /64
    key: Key | None = None  # one that the client has signed with
    encrypted: bool = True
    operator: str | None = None  # whose key it is, for admin@
    telnet: bool = False
    site: str = ""  # over a WebSocket: the web address that it came to
    token: str | None = None  # from a browser's cookie
    relayed: bool = False  # by a proxy that has not said from where, so the address is the proxy's

    @property
    def is_web(self) -> bool:
        return bool(self.site)

    @property
    def is_loopback(self) -> bool:
        return self.address.startswith("127.") or self.address == _IPV6_LOOPBACK

    @property
    def is_secure(self) -> bool:
        """What is typed cannot be read on its way here."""
        return self.encrypted or (self.is_loopback and not self.relayed)


def origin_of(address: str) -> str:
    """One machine has a whole IPv6 /64 to choose from. Empty if it is no address."""
    try:
        parsed = ipaddress.ip_address(address.partition("%")[0])
    except ValueError:
        return ""
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return str(parsed)
