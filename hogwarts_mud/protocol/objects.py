"""Each message as an object of the JSON protocol."""

from typing import Any

from hogwarts_mud.engine.text import Offer
from hogwarts_mud.protocol import messages as m
from hogwarts_mud.text.style import plain


def _commands(offer: Offer) -> list[str]:
    return [option.command for option in offer.options if option.command]


def as_json(message: m.Message) -> dict[str, Any] | None:
    match message:
        case m.Text():
            text = {"type": "text", "text": "\n".join(map(plain, message.lines))}
            return {**text, "topic": message.topic, "data": message.data} if message.topic else text
        case m.AskPassword():
            return {"type": "password", "text": message.prompt}
        case m.Remember():
            return {"type": "remember", "code": message.code}
        case m.Export():
            return {"type": "export", "data": message.data}
        case m.Farewell():
            return {
                "type": "text",
                "text": f"{plain(message.line)} {plain(message.way_back)}".strip(),
            }
        case m.Tip():
            return {"type": "text", "text": plain(message.line)}
        case m.Refused():
            error = {"type": "error", "text": plain(message.line), "reason": message.reason}
            return {**error, "cause": message.cause} if message.cause else error
        case m.AtTable():
            return {
                "type": "table",
                "id": message.id,
                "game": message.game,
                "resume": message.resume,
                "rated": message.rated,
            }
        case m.Lineup():
            seats = {"names": message.names, "seat": message.seat}
            return {"type": "lineup", **seats, "programs": sorted(message.programs)}
        case m.Happened():
            return message.as_json()
        case m.Asked():
            decision = {
                "type": "decision",
                "id": message.id,
                "kind": message.kind,
                "text": message.offer.about or message.offer.question,
                "options": _commands(message.offer),
                "seconds": message.seconds,
            }
            if message.legal is not None:
                decision["legal"] = [
                    {"verb": verb, "free": True} if free else {"verb": verb, "args": args}
                    for verb, args, free in message.legal
                ]
            return decision
        case m.SideAsked():
            return {
                "type": "side_question",
                "text": message.offer.question,
                "options": _commands(message.offer),
                "seconds": message.seconds,
            }
        case m.Components():
            return {"type": "components", "game": message.game, **message.data}
        case m.State():
            return {"type": "state", **message.data}
        case m.Closed():
            return {"type": "decision_closed", "id": message.id}
        case m.GameOver():
            return {"type": "game_over", **vars(message)}
        case m.Changed() | m.Confirm() | m.Rewound() | m.Backlog():
            return None
