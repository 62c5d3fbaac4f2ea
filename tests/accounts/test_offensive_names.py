"""Offensive names are refused, by a list that the operator can edit."""

import json
from pathlib import Path

from tests.support.castle import PASSWORD
from tests.support.playing import copy_of_the_world
from tests.support.world import WORLD

ORDINARY = """Scunthorpe Dickens Cassandra Hancock Titus Nigel Penistone Cummings Analise Shital
Sussex Peacock Assam Fukuda Nazir Therapist Grapes Bassett Pussycat ChrisLutz Ann455 Ana1 Phúc
Farthing Bumble Butterfly Pooh"""
DISGUISED = "SHIT xxshitxx BigAss bigass a_s_s A55 Sh1t shlt Shiiiit Shït Ass-Man ASSES7 SLUT ClIT"
DISGUISED += " Fartface Bumhead poohead Butthead"


def test_disguises_are_seen_through_and_ordinary_names_are_not_refused():
    refuses = WORLD.offensive_names.refuses
    assert list(filter(refuses, ORDINARY.split())) == []
    assert list(filter(refuses, DISGUISED.split())) == DISGUISED.split()
    measured = (Path(__file__).parent.parent / "fixtures/disguised-names.txt").read_text().split()
    assert (sum(map(refuses, measured)), len(measured)) == (174, 185)  # as docs/moderating.md says


async def test_every_way_to_a_name_is_refused_without_repeating_it(hogwarts):
    await hogwarts.register("Ann")
    guest, minerva = await hogwarts.connect(), await hogwarts.connect(operator="Minerva")
    tries = [(guest, each) for each in ("name Sh1t", f"register Sh1t {PASSWORD}")]
    tries += [(guest, "host trivia team=Sh1t")]
    tries += [(minerva, each) for each in ("accounts add Bob Sh1t", "accounts rename Ann Sh1t")]
    for client, typed in tries:
        told = await client.ask(typed)
        assert ("not allowed here" in told, "Sh1t" in told) == (True, False)
    assert "Bob" not in await minerva.ask("accounts list")


async def test_the_list_is_edited_and_reloaded_and_an_account_keeps_its_name(castles, tmp_path):
    world = copy_of_the_world(tmp_path)
    (path := world / "offensive-names.txt").unlink()
    hogwarts = await castles(world=world)
    await (await hogwarts.register("Mudblood")).drop()
    guest, minerva = await hogwarts.connect(), await hogwarts.connect(operator="Minerva")
    assert "not allowed" in await guest.ask("name Sh1t")  # by the built-in list
    path.write_text("[Whole]\n[wohle]")
    assert "line 2: the headings are" in await minerva.ask("reload")
    path.write_bytes("\ufeffMUDBLOOD, owl\r\n\r\n [Whole] \r\nSquib # unkind\r\n".encode())
    await minerva.send("reload")
    for name, refused in {
        "xMudb1ood": True,
        "Squib": True,
        "Squibble": False,
        "Owl55": False,
    }.items():
        assert ("not allowed" in await guest.ask(f"name {name}")) == refused
    await hogwarts.login("Mudblood")
    assert json.loads(await hogwarts.admin("accounts list --json"))["offensive_name"]
