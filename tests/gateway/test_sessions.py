"""What a gateway does for a connection while it has no node, or a slow one."""

import json
from unittest.mock import Mock

from hogwarts_mud.gateway.sessions import RemoteTerminal
from hogwarts_mud.link.frames import Kind
from hogwarts_mud.terminal.link import Arrival


def connection(**how):
    link = Mock(wants_objects=False)
    return link, RemoteTerminal(link, Arrival(**how), 1, 1, Mock())


def attached(session):
    session.attach(node := Mock())
    return node


def sent(node, kind):
    return b"".join(call.args[2] for call in node.put.call_args_list if call.args[0] == kind)


def heard(link):
    return b"".join(call.args[0] for call in link.write.call_args_list).decode()


def test_the_next_node_gets_what_was_kept_and_what_waited_but_nothing_twice():
    _, session = connection()
    first = attached(session)
    session.receive(b"roll\n")
    session.take(Kind.KEEP, b"seat\0old")
    session.take(Kind.KEEP, b"seat\0new")
    session.detach()
    session.receive(b"look\n")
    second = attached(session)
    assert (sent(first, Kind.DATA), sent(second, Kind.DATA)) == (b"roll\n", b"look\n")
    assert sent(second, Kind.KEEP) == b"seat\0new"


def test_input_that_a_node_had_not_taken_follows_a_move_in_order():
    _, session = connection()
    attached(session)
    for line in (b"join 1\n", b"say one\n", b"x" * 4096, b"say two\n"):
        session.receive(line)
    session.take_back(taken=1)
    session.receive(b"say three\n")
    second = attached(session)
    session.take(Kind.SYNC, b"")
    assert sent(second, Kind.DATA) == b"say one\n" + b"x" * 4096 + b"say two\nsay three\n"


def test_a_command_that_came_with_the_connection_is_not_run_again():
    link, session = connection(command="ban Draco")
    attached(session)
    session.detach()
    assert not attached(session).mock_calls
    assert "may not have been done" in heard(link)
    link.close.assert_called_once_with(1)


def test_a_flood_waits_for_the_node_and_is_dropped_in_the_end():
    link, session = connection()
    node = attached(session)
    for _ in range(10):
        session.receive(b"x" * 4096)
    assert len(sent(node, Kind.DATA)) == 4096
    assert link.pause_input.called
    session.take(Kind.SYNC, b"")
    assert len(sent(node, Kind.DATA)) == 2 * 4096
    session.receive(b"x" * 1_000_000)
    link.close.assert_called_once_with(1)


def test_one_who_is_kept_waiting_is_told_and_at_last_let_go():
    link, session = connection()
    session.take(Kind.SPEAKS_JSON, b"true")
    for _ in range(119):
        session.wait_a_second()
    assert "Stay connected" in json.loads(heard(link))["text"]
    assert not link.close.called
    session.wait_a_second()
    assert "try again later" in heard(link)
    link.close.assert_called_once_with(1)
