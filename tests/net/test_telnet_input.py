"""Any bytes, split anywhere, raise nothing and give the same commands as when unsplit."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hogwarts_mud.commands import dispatch
from hogwarts_mud.net.telnet.wire import IacCommand, Parser, Subnegotiation
from hogwarts_mud.text.clean import clean
from tests.support import telnet as t
from tests.support.castle import settle

KEYS = [b"\r", b"\n", b"\r\n", b"\r\0", b"\0", b"\b", b"\x7f", b"\x15", b"\x17", b"\x04", b"\t"]
KEYS += [b"\x1b", b"\x1b[", b"\x1bO", b"\x1b[D", b"\x1b[A", b"\x1b[3~", b"\x1b[200~", b"1;5"]
KEYS += [b"look\r", b"say ", b"x" * 300, b"\xe9", *(each.encode() for each in "é猫🦉e\u0301")]
TELNET = [b"\xff", b"\xff\xff", b"\xff\xfa", b"\xff\xf0", t.NOP, t.EC, t.EL, t.AYT, t.XTERM, t.MUD]
TELNET += [t.window(255, 0), t.sb(t.CHARSET, b"\2ISO-8859-1"), t.sb(t.GMCP, b"Core.Ping")]
TELNET += [
    verb + option
    for verb in (t.WILL, t.WONT, t.DO, t.DONT)
    for option in (t.ECHO, t.SGA, t.TTYPE, t.NAWS, t.CHARSET, t.GMCP)
]


def events(packets):
    parser = Parser()
    found = [event for packet in packets for event in parser.read(packet)]
    return [part for event in found for part in (event if isinstance(event, bytes) else [event])]


@given(st.lists(st.sampled_from(TELNET) | st.binary(max_size=4)).map(b"".join), st.data())
def test_the_parser_does_not_depend_on_how_bytes_were_split(data, drawn):
    cut = drawn.draw(st.integers(0, len(data)))
    singly = [bytes([byte]) for byte in data]
    assert events([data[:cut], data[cut:]]) == events(singly) == events([data])


@pytest.mark.parametrize(
    ("data", "found"),
    [
        (b"a\xff\xff\0b", [*b"a\xffb"]),
        (b"\xff\r", [*b"\r"]),
        (b"\xff\xfd\xff", [IacCommand(253, 255)]),
        (t.window(255, 240), [IacCommand(250), Subnegotiation(31, b"\0\xff\0\xf0")]),
        (b"\xff\xfa\x18cut short\xff\xfb\1a", [IacCommand(250), IacCommand(251, 1), *b"a"]),
        (t.sb(t.GMCP, b"quit\r\n" * 1000) + b"a", [IacCommand(250), IacCommand(240), *b"a"]),
    ],
    ids=range(6),
)
def test_framing(data, found):
    assert events([data]) == found


def noise(random, pieces):
    """The bytes, whole and in packets."""
    choices = (
        random.choice([random.randbytes(3), *random.choices(pieces, k=3)]) for _ in range(80)
    )
    data = b"".join(choices) + b"\xff\xf0\r\r"
    cuts = sorted(random.sample(range(len(data)), random.randrange(100)))
    return [data], [data[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


@pytest.fixture
def commands(monkeypatch):
    async def record(app, visit, typed):
        run.append(clean(typed.text))
        return True

    run = []
    monkeypatch.setattr(dispatch, "run_line", record)
    return run


@pytest.mark.parametrize("way", ["bare", "mud", "telnet terminal", "ssh terminal"])
async def test_any_bytes_split_anywhere_give_the_same_commands(hogwarts, commands, way, caplog):
    hello, total = {"mud": t.MUD, "telnet terminal": t.XTERM}.get(way, b""), 0
    for seed in range(40):
        results = []
        for packets in noise(Random(seed), KEYS if way == "ssh terminal" else KEYS * 2 + TELNET):
            if way == "ssh terminal":
                client = await hogwarts.connect(output="screen")
                for packet in packets:
                    await client.press(packet)
                await client.drop()
            else:
                (await t.dial(hogwarts, hello, *packets)).close()
                await settle()
            results.append(commands.copy())
            commands.clear()
        assert results[0] == results[1], seed
        total += len(results[0])
    assert (total > 100, caplog.records) == (True, [])
