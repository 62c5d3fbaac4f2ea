"""The cookie that keeps a browser signed in. Logging in itself is a command, as on any client."""

from aiohttp import web

from hogwarts_mud.accounts.accounts import TOKEN_DAYS
from hogwarts_mud.app.app import App
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.web.visitors import COOKIE, ORIGIN


async def give(app: App, request: web.Request) -> web.Response:
    """Exchanges the code of a `remember` object, which is the request's body, for the cookie."""
    origin = request[ORIGIN]
    if not app.takes_passwords_from(origin):
        raise web.HTTPForbidden(text="A cookie is given only over HTTPS.")
    try:
        account = await app.accounts.with_code((await request.read()).decode(errors="replace"))
    except Illegal as refusal:
        raise web.HTTPForbidden(text=str(refusal)) from None
    response = web.Response(status=204)
    response.set_cookie(
        COOKIE,
        await app.accounts.new_token(account),
        max_age=TOKEN_DAYS * 86400,
        httponly=True,
        samesite="Lax",
        secure=origin.encrypted or request.headers.get("Origin", "").startswith("https:"),
    )
    return response


async def take_away(app: App, request: web.Request) -> web.Response:
    if token := request[ORIGIN].token:
        await app.accounts.end_token(token)
    response = web.Response(status=204)
    response.del_cookie(COOKIE)
    return response
