"""`export` gives all that is stored about an account, and nothing of anyone else's."""

import re

from tests.support.castle import PASSWORD


async def test_an_export_counts_the_reports_about_it_and_only_an_operators_has_them(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await hogwarts.connect("Cy")
    await ann.send("report cy first complaint")
    await bob.send("report ann second complaint", "report cy third complaint")
    exported = await ann.send("export")
    assert re.findall(r"(\w+) complaint", exported) == ["first"]
    assert ann.objects("export")[-1]["data"]["reports_about_you"] == 1
    in_full = await hogwarts.admin("accounts export ann")
    assert re.findall(r"(\w+) complaint", in_full) == ["first", "second"]
    assert "Bob" not in exported + in_full


async def test_an_export_has_the_accounts_marks_and_sanctions(hogwarts):
    ann = await hogwarts.register("Ann", address="192.0.2.1")
    await ann.send("play mystery", "mark draco zqzq")
    await hogwarts.admin("mute ann 1h too loud")
    exported = await ann.send("export")
    assert [each in exported for each in ("zqzq", "too loud", "192.0.2.1")] == [True] * 3


async def test_an_export_has_nothing_of_an_earlier_owner_of_the_name(hogwarts):
    ann, bob = await hogwarts.register("Ann"), await hogwarts.register("Bob")
    await ann.send("report bob first complaint")
    await bob.send("report ann second complaint")
    await ann.send("delete account", PASSWORD)
    await hogwarts.clock.advance(1)
    await hogwarts.register("Ann")
    assert " complaint" not in await hogwarts.admin("accounts export ann")
