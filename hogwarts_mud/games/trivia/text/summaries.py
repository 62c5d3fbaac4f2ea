"""Sentences that the panel and the reports share: how a question went, and how detention ends."""

from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia.board import Board, Detention
from hogwarts_mud.games.trivia.view import Asked, Reply
from hogwarts_mud.text.style import BAD, BOLD, GOOD, TITLE, Line, Span, joined, line, listed

_VERDICTS = {
    "right": Span("right!", GOOD),
    "allowed": Span("right, on appeal!", GOOD),
    "wrong": Span("wrong.", BAD),
    "vague": Span("close.", TITLE),
}


def outcome(asked: Asked, voice: Voice, briefly: bool = False) -> Line:
    """The challenge, the replies and the answer, so far as there are any yet."""
    replies = asked.replies
    if briefly:
        replies = tuple(reply._replace(words="") for reply in replies[-1:])
    parts = [_reply(reply, voice) for reply in replies]
    if asked.caller and not briefly:
        parts.insert(0, line(voice.does(asked.caller, "call"), " Hermione."))
    if asked.answer and not any(reply.words == asked.answer for reply in replies):
        parts.append(line("Answer: " if briefly else "The answer: ", Span(asked.answer, BOLD)))
    return joined(" ", parts)


def _reply(reply: Reply, voice: Voice) -> Line:
    if reply.verdict == "silent":
        return line(voice.does(reply.seat, "have"), Span(" no answer.", BAD))
    if reply.words:
        return line(voice.does(reply.seat, "say"), f' "{reply.words}": ', _VERDICTS[reply.verdict])
    return line(voice.does(reply.seat, "are"), " ", _VERDICTS[reply.verdict])


def way_out(area: Detention) -> str:
    return f"roll {listed(map(str, area.rolls), 'or')}" if area.rolls else "beat the last roll"


def ways_out(board: Board) -> str:
    ways = (f"{area.name}, {way_out(area)}" for area in board.detentions.values())
    return f"To get out of detention: in {'; in '.join(ways)}."
