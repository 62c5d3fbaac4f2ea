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
_HOST = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]+\])(:\d{1,5})?")
_THIS_MACHINE = re.compile(r"localhost|127\.\d+\.\d+\.\d+|\[::1\]|0\.0\.0\.0")


def is_listed_proxy(server: Server, address: str) -> bool:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return False
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in server.proxies)


def origin_of_request(request: web.Request, server: Server, own_site: str) -> Origin:
    """Refuses a request whose sender cannot be told, or that is for another site."""
    address, encrypted = request.remote or "", request.secure
    host = _HOST.fullmatch(request.headers.get("Host", "").lower())
    if host is None:
        raise web.HTTPBadRequest(text="The request names no host.")
    is_local = _THIS_MACHINE.fullmatch(host[1])
    if is_listed_proxy(server, address):
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", [])).split(",")
        while forwarded != [""] and forwarded and is_listed_proxy(server, address):
            address = forwarded.pop().strip()  # the client may have written any before its own
        encrypted = request.headers.get("X-Forwarded-Proto") == "https"
    elif _is_for_this_machine_alone(own_site) and not is_local:
        # Or any web page could point a name of its own here, and come in.
        raise web.HTTPMisdirectedRequest(
            text="This server is not known by that name. Its operator can set server.public_url."
        )
    if not (source := origin_of(address)):
        raise web.HTTPBadRequest(text="X-Forwarded-For does not end with an address.")
    site = f"{'https' if encrypted else 'http'}://{host[0]}"
    site = own_site if server.public_url or is_local else site
    token = _TOKEN.fullmatch(request.cookies.get(COOKIE, ""))
    return Origin(source, encrypted=encrypted, site=site, token=token[0] if token else None)


def _is_for_this_machine_alone(site: str) -> bool:
    return bool(_THIS_MACHINE.fullmatch(site.partition("://")[2].rpartition(":")[0]))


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
