"""The cookie that keeps a browser signed in. Logging in and out are commands, as on any client."""

from aiohttp import web

from hogwarts_mud.accounts.browsers import TOKEN_SECONDS
from hogwarts_mud.app.app import App
from hogwarts_mud.web.visitors import COOKIE, ORIGIN


async def give(app: App, request: web.Request) -> web.Response:
    """Exchanges the code of a `remember` object, which is the request's body, for the cookie."""
    origin = request[ORIGIN]
    if not app.takes_passwords_from(origin):
        raise web.HTTPForbidden(text="A cookie is given only over HTTPS.")
    code = (await request.read()).decode(errors="replace")
    token = await app.browsers.exchange(code, replacing=origin.token)
    if token is None:
        raise web.HTTPForbidden(text="That code is wrong, used or too old. Log in again.")
    response = web.Response(status=204)
    response.set_cookie(
        COOKIE,
        token,
        max_age=TOKEN_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=origin.encrypted or request.headers.get("Origin", "").startswith("https:"),
    )
    return response
