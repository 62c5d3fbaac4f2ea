"""How a connection arrived, as the link's JSON."""

from typing import Any

from hogwarts_mud.terminal.client import Terminal
from hogwarts_mud.terminal.link import Arrival
from hogwarts_mud.visits.origin import Key, Origin
from hogwarts_mud.web.socket_link import SocketArrival

Json = dict[str, Any]


def origin_from(found: Json) -> Origin:
    return Origin(**found)._replace(key=Key(*found["key"]) if found["key"] else None)


def terminal_as_json(terminal: Terminal) -> Json:
    return {
        "kind": terminal.kind,
        "environment": dict(terminal.environment),
        "columns": terminal.columns,
        "rows": terminal.rows if terminal.size_known else 0,
        "edits_lines": terminal.edits_lines,
    }


def arrival_as_json(arrival: Arrival | SocketArrival) -> Json:
    found = vars(arrival) | {"origin": arrival.origin._asdict()}
    if isinstance(arrival, Arrival) and arrival.terminal:
        found["terminal"] = terminal_as_json(arrival.terminal)
    return found


def arrival_from(found: Json) -> Arrival | SocketArrival:
    found = found | {"origin": origin_from(found["origin"])}
    if "is_page" in found:
        return SocketArrival(**found)
    found["terminal"] = found["terminal"] and Terminal(**found["terminal"])
    return Arrival(**found)
