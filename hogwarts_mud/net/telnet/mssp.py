"""MSSP: what the crawlers of MUD lists are told."""

from hogwarts_mud.net.backend import Status


def status(castle: Status, port: int | None, tls_port: int | None) -> bytes:
    inside = {
        "PLAYERS": castle.people,
        "UPTIME": castle.opened_at,
        "ROOMS": castle.rooms,
    }
    facts = {
        "NAME": castle.name,
        **({} if castle.is_closed else inside),
        "PORT": port or tls_port,
        **dict.fromkeys(("SSL", "TLS"), tls_port or 0),  # both names are in use
        "CODEBASE": "hogwarts-mud",
        "FAMILY": "Custom",
        "GENRE": "Fantasy",
        "GAMEPLAY": "Social",
        "LANGUAGE": "English",
        "CRAWL DELAY": -1,
        **dict.fromkeys(("ANSI", "GMCP", "UTF-8", "VT100", "XTERM 256 COLORS"), 1),
        **dict.fromkeys(("MCCP", "PAY TO PLAY", "PAY FOR PERKS"), 0),
    }
    return "".join(f"\x01{name}\x02{value}" for name, value in facts.items()).encode()
