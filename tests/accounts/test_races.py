"""A reset or a deletion that overtakes a sign-in, or a change of password, has the last word."""

import asyncio
import re

from tests.support.castle import PASSWORD
from tests.support.keys import KEY


def overtake(monkeypatch, owner, method, client, typed, answer):
    """The method's next result is held back until the client's line has been answered."""
    real, lines = getattr(owner, method), [typed + "\n"]

    async def slow(*arguments):
        result, before = await real(*arguments), len(client.output)
        if not lines:
            return result
        client.feed(lines.pop())
        while answer not in client.output[before:].decode():
            await asyncio.sleep(0)
        return result

    monkeypatch.setattr(owner, method, slow)


async def test_a_login_does_not_outlive_a_reset(hogwarts, monkeypatch):
    await (await hogwarts.register("Harry")).drop()
    thief, minerva = await hogwarts.connect(), await hogwarts.connect(operator="Minerva")
    overtake(monkeypatch, hogwarts.app.store, "account", minerva, "reset Harry", "password")
    assert "has just changed" in await thief.ask(f"login Harry {PASSWORD}")


async def test_a_new_password_does_not_replace_a_resets(hogwarts, monkeypatch):
    thief, minerva = await hogwarts.register("Harry"), await hogwarts.connect(operator="Minerva")
    await thief.send("password", PASSWORD, "the thief's own")
    passwords = hogwarts.app.accounts.passwords
    overtake(monkeypatch, passwords, "hashed", minerva, "reset Harry", "password")
    await thief.send("the thief's own")
    given, harry = re.search("`(.+)`", minerva.news())[1], await hogwarts.connect()
    assert "Welcome back, Harry" in await harry.ask(f"login Harry {given}")


async def test_a_key_does_not_sign_in_to_an_account_just_deleted(hogwarts, monkeypatch):
    harry = await hogwarts.register("Harry", key=KEY)
    await harry.send("delete account")
    overtake(monkeypatch, hogwarts.app.store, "account_with_key", harry, PASSWORD, "deleted")
    assert await (await hogwarts.connect(key=KEY)).name() != "Harry"
