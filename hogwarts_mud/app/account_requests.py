"""Carrying out what the command line asks for. Only the server can change its tables and visits."""

import asyncio
import logging
import time

from hogwarts_mud.app.account_admin import AccountAdmin
from hogwarts_mud.app.app import App
from hogwarts_mud.app.staff import set_safe_talk
from hogwarts_mud.store.accounts import Request
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.moderation import COMMAND_LINE
from hogwarts_mud.text.refusals import Illegal, Refusal

log = logging.getLogger(__name__)
_SECONDS_BETWEEN_LOOKS = 1


async def keep_answering(app: App) -> None:
    is_failing = False
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        try:
            await answer_requests(app)
            is_failing = False
        except Exception:
            if not is_failing:  # or an outage would fill the log
                log.exception("the command line's requests could not be read or answered")
            is_failing = True


async def answer_requests(app: App) -> None:
    if not app.membership.has_the_duties:
        return
    for number, request in (await app.store.waiting_requests(time.time())).items():
        if not await app.store.begin_request(number):
            continue
        try:
            done, answer = True, await _carry_out(app, request)
        except (Refusal, StoreError) as error:
            done, answer = False, str(error)
        except Exception:
            log.exception("a request from the command line failed")
            done, answer = False, "That failed, and may be partly done. The server's log says why."
        await app.store.answer_request(number, done, answer)


async def _carry_out(app: App, request: Request) -> str:
    admin = AccountAdmin(app, COMMAND_LINE)
    if (account := await app.store.account(request.account_id)) is None:
        raise Illegal("That account has been deleted.")
    match request.act:
        case "added":
            await admin.take_from_guests(request.value.split())
            return ""
        case "rename":
            return await admin.rename(account, request.value)
        case "delete":
            return await admin.delete(account)
        case "reset":
            await app.operators.reset_password(COMMAND_LINE, account, request.value)
            return f"{account.name} is signed out everywhere."
        case "safetalk":
            return await set_safe_talk(app, COMMAND_LINE, account, request.value == "on")
        case "program":
            return await admin.mark_as_program(account, request.value == "on")
