"""Who sent a request: their address, through any listed proxy, and which site they were on."""

import ipaddress
import re
import sys

from aiohttp import web

from hogwarts_mud.settings.config import Server
from hogwarts_mud.visits.origin import Origin, origin_of
from hogwarts_mud.visits.preferences import Preferences
from hogwarts_mud.visits.visit import Visit

COOKIE = "hogwarts"
ORIGIN = web.RequestKey("origin", Origin)
_TOKEN = re.compile(r"[a-z0-9]{1,100}")
_HOST = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")
_THIS_MACHINE = re.compile(r"(https?://)?(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)(:\d+)?")
# An address, or a name that nobody can register on the internet.
_PRIVATE_NAME = re.compile(r"[^.]+|[\d.]+|\[.+\]|.+\.(local|localhost|lan|home|arpa|internal|test)")
_WITH_A_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_ADDED_BY_PROXIES = ("X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via")


def origin_of_request(request: web.Request, server: Server, own_site: str) -> Origin:
    """Refuses a request whose sender cannot be told, or that is for another site."""
    host = _HOST.fullmatch(request.headers.get("Host", "").lower())
    if host is None:
        raise web.HTTPBadRequest(text="The request names no host.")
    peer = request.remote or ""
    if server.is_proxy(peer) and "X-Forwarded-For" in request.headers:
        origin = _forwarded(request, server)
    else:
        origin = Origin(origin_of(peer), encrypted=request.secure)
        if origin.is_loopback and _shows_a_proxy(request, host[0]):
            origin = origin._replace(relayed=True)
        _require_known_name(host[1], origin, own_site)
    uses_own_site = server.public_url or _THIS_MACHINE.fullmatch(host[0])
    site = own_site if uses_own_site else f"{'https' if origin.encrypted else 'http'}://{host[0]}"
    token = _TOKEN.fullmatch(request.cookies.get(COOKIE, ""))
    return origin._replace(site=site, token=token[0] if token else None)


def _forwarded(request: web.Request, server: Server) -> Origin:
    """The last address that is not a listed proxy's. Its client may have made up any before it."""
    for entry in reversed(_entries(request, "X-Forwarded-For")):
        found = _WITH_A_PORT.fullmatch(entry)
        address = (found[1] or found[2]) if found else entry
        if not server.is_proxy(address):
            break
    if not origin_of(address):
        raise web.HTTPBadRequest(text="X-Forwarded-For does not end with an address.")
    schemes = set(_entries(request, "X-Forwarded-Proto"))
    return Origin(origin_of(address), encrypted=schemes <= {"https", "wss"})


def _entries(request: web.Request, header: str) -> list[str]:
    """A missing header gives one empty entry."""
    return [
        each.strip() for each in ",".join(request.headers.getall(header, [])).lower().split(",")
    ]


def _shows_a_proxy(request: web.Request, host: str) -> bool:
    """Whether a request from this machine began on another."""
    names = (host, request.headers.get("Origin", host))
    is_for_this_machine = all(map(_THIS_MACHINE.fullmatch, names))
    return not is_for_this_machine or any(name in request.headers for name in _ADDED_BY_PROXIES)


def _require_known_name(name: str, origin: Origin, own_site: str) -> None:
    """Stops DNS rebinding: a site that points its own name here, to get into a private network."""
    own = _HOST.fullmatch(own_site.partition("://")[2])
    if origin.encrypted or _PRIVATE_NAME.fullmatch(name) or (own and own[1] == name):
        return
    if not (origin.address and ipaddress.ip_address(origin.address.partition("/")[0]).is_global):
        raise web.HTTPMisdirectedRequest(
            text="This server is not known by that name. Its operator can set server.public_url."
        )


def require_own_page(request: web.Request, origin: Origin, server: Server) -> None:
    """Refuses what another site's page has sent. A program sends no `Origin`."""
    host = request.headers["Host"].lower()
    allowed = {None, f"https://{host}", server.public_url or None}
    allowed |= set() if origin.encrypted else {f"http://{host}"}
    if request.headers.get("Origin") not in allowed:
        raise web.HTTPForbidden(text="That came from a page of another site.")


def unlisted_guest(origin: Origin) -> Visit:
    """A stand-in for one who has no session, to ask what a newly come spectator could see."""
    return Visit(sys.maxsize, "", "", origin, Preferences(), only_watches=True)
