"""Reading a typed command as an action. The ask then checks that it is legal."""

import re
from collections.abc import Sequence
from contextlib import suppress

from hogwarts_mud.engine.decision import Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.text import Intent, Verb
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.asks import DRAW, ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.board import GREAT_HALL, TRAPDOOR
from hogwarts_mud.games.mystery.cards import FACULTY, Cards
from hogwarts_mud.games.mystery.events import SEEN
from hogwarts_mud.games.mystery.marks import player_named
from hogwarts_mud.games.mystery.moves import GhostMoves
from hogwarts_mud.games.mystery.text.naming import USAGE, named_cards, one_of_each
from hogwarts_mud.games.mystery.text.wording import solution_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.match import Names, words
from hogwarts_mud.text.refusals import Ambiguous, Illegal, NotUnderstood, Refusal
from hogwarts_mud.text.style import listed

VERBS = (
    Verb(
        "move",
        "move ROOM|SQUARE",
        "Move your hat: into a room, toward it, or to a square.",
        aliases=("go", "enter", "toward"),
    ),
    Verb(
        "ghost",
        "ghost NAME... [SQUARE]",
        "Bump players; `ghost ROOM` blocks a door.",
        aliases=("bump", "block"),
    ),
    Verb("draw", "draw", "In a classroom: take a card from the Hint Deck."),
    Verb(
        "hunch",
        USAGE["hunch"],
        "In a classroom: see who holds one. Alone, it lists the cards.",
        aliases=("ask",),
    ),
    Verb("show", "show CARD", "Answer someone's hunch."),
    Verb("choose", "choose ROOM|NAME", "Answer a green card that gives you a choice."),
    Verb("pass", "pass", "Leave out the second move of doubles."),
    Verb(
        "accuse",
        USAGE["accuse"],
        "At the trapdoor: your one try. Alone, it lists the cards.",
        aliases=("point",),
    ),
    Verb("hand", "hand", "Your Hint Cards.", "report"),
    Verb("notes", "notes", "Your sheet in words, and every hunch with its answers.", "report"),
    Verb(
        "mark",
        "mark CARD NAME has|lacks|maybe",
        "Write on your sheet. Also `mark CARD no|yes|NOTE`. End with `clear` to rub out.",
        "mark",
    ),
    Verb("why", "why CARD [NAME]", "The clues behind a sign on your sheet.", "advice"),
    Verb("hint", "hint", "A good action, and why. With `help=odds`.", "advice"),
    Verb("odds", "odds", "Where each card is likely to be. With `help=odds`.", "advice"),
    Verb("reach", "reach", "The rooms, squares and players that your roll can reach.", "report"),
    Verb("roll", "roll", "The last roll. The dice roll themselves.", "report"),
)
_SQUARE = re.compile(r"[a-z][0-9]{1,2}")


def read(view: MysteryView, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
    visit = ask.trapped if isinstance(ask, Move) else ask
    match verb, ask:
        case "move", Move():
            return _move(view, ask, rest)
        case "ghost", Move():
            return _ghost(view, ask.movable_ghost(), voice, rest)
        case "accuse", Move(may_accuse=True):
            return _accuse(view, rest)
        case "draw", Visit():
            return _draw(view.cards, ask, rest)
        case "hunch", _ if isinstance(visit, Visit):
            return Intent(_hunch(view.cards, visit, rest))
        case "show", Show():
            names = {card.id: card.name for card in view.cards.hints.values()}
            if not rest and len(ask.choices) == 1:
                return Intent(ask.default())
            return Intent(Action(verb, (_match_name("card", names, ask.choices, rest),)))
        case "choose", ChooseClassroom():
            with suppress(Refusal):
                return Intent(Action(verb, (_room(view, rest, ask.choices),)))
            return Intent(Action(verb, (_room(view, rest),)))
        case "choose", ChoosePlayer() if rest.isdigit():
            raise Ambiguous(
                "An option, or a seat? Type the option's number alone, or `choose NAME`."
            )
        case "choose", ChoosePlayer():
            return Intent(Action(verb, (str(player_named(voice, rest)),)))
    return Intent(Action(verb))


def _match_name(sort: str, names: dict[str, str], legal: Sequence[str], typed: str) -> str:
    """Matches a word to a name. It need only be unambiguous among the legal choices."""
    try:
        return Names(sort, {key: names[key] for key in legal}).one(typed)
    except NotUnderstood as unknown:
        with suppress(Refusal):
            return Names(sort, names).one(typed)
        raise unknown from None


def _room(view: MysteryView, typed: str, among: Sequence[str] = ()) -> str:
    """Finds a room by its name, or else by its professor's."""
    rooms = among or list(view.board.rooms)
    names = Names("room", {room: view.board.rooms[room].name for room in rooms}, typos=True)
    try:
        return names.one(typed)
    except NotUnderstood as unknown:
        staffed = (room for room in rooms if room in view.cards.professors)
        staff = {room: view.cards.hints[view.cards.professors[room]].name for room in staffed}
        with suppress(NotUnderstood):
            return Names("room", staff).one(typed)
        raise unknown from None


def _place_words(rest: str) -> list[str]:
    return [word for word in words(rest) if word not in ("to", "toward", "towards", "into", "and")]


def _move(view: MysteryView, ask: Move, rest: str) -> Intent:
    hat, typed = ask.movable_hat(), " ".join(_place_words(rest))
    if _SQUARE.fullmatch(typed):
        return Intent(Action("move", (typed,)))
    if not typed or typed.isdigit():
        raise NotUnderstood("Say where: a room or a square, as in `move potions` or `move k7`.")
    if typed in ("ghost", "the ghost") or typed.startswith("ghost "):
        raise NotUnderstood("To move the Ghost, type `ghost NAME` or `ghost SQUARE`.")
    room = _room(view, typed)
    name = view.board.place_name(room)
    if room == GREAT_HALL:
        raise Illegal("Only the Ghost or a green card puts a hat in the Great Hall.")
    action = None if room in hat.left else hat.heading_for(room)
    if action is None:
        return Intent(Action("move", (room,)))
    instead = f"Move to {action.args[0]}"
    if room == TRAPDOOR and hat.reaches_trapdoor:
        return Intent(action, f"You can enter the trapdoor now, by `accuse`. {instead} instead?")
    if hat.barred_from(room):
        return Intent(action, f"A piece is in the way of {name}. {instead} instead?")
    if hat.layout.distance(hat.place, room) is None:
        return Intent(action, f"No green card has opened a way to {name} yet. {instead} to wait?")
    if not hat.gains_on(room, action):
        return Intent(action, f"This roll gets you no nearer to {name}. {instead} instead?")
    return Intent(action)


def _ghost(view: MysteryView, ghost: GhostMoves, voice: Voice, rest: str) -> Intent:
    typed = _place_words(rest) or words(rest)
    if not typed:
        raise NotUnderstood("Say whom to bump or where to go: `ghost NAME`, `ghost SQUARE`.")
    squares = [word for word in typed if _SQUARE.fullmatch(word)]
    if len(squares) > 1:
        raise Ambiguous(f"The Ghost ends on one square: {squares[0]} or {squares[1]}?")
    try:
        named = {player_named(voice, word) for word in typed if word not in squares}
    except NotUnderstood as unknown:
        try:
            room = _room(view, " ".join(typed))
        except NotUnderstood:
            raise unknown from None
        return _block(view, ghost, room)
    for seat in named:
        _require_bumpable(view, ghost, voice.names[seat], seat)
    square = view.board.index.get(squares[0]) if squares else None
    if squares and (square is None or not ghost.allows(square)):
        return Intent(Action("ghost", (squares[0],)))  # for the ask to say what is wrong with it
    if action := ghost.plan(named, square):
        return Intent(action)
    whom = listed(voice.names[seat] for seat in sorted(named))
    end = f" and ends on {squares[0]}" if squares else ""
    raise Illegal(f"No route of {ghost.roll} steps bumps {whom}{end}.")


def _block(view: MysteryView, ghost: GhostMoves, room: str) -> Intent:
    name, doorsteps = view.board.place_name(room), view.board.rooms[room].doorsteps
    if doorsteps & view.board.bit(ghost.place):
        raise Illegal(f"The Ghost is already at the door of {name}.")
    nearest = ghost.toward(room)
    action = (nearest is not None and ghost.plan((), nearest)) or ghost.out_of_the_way()
    if doorsteps & view.board.bit(square := action.args[0]):
        return Intent(action)
    short = f"A roll of {ghost.roll} cannot put the Ghost at the door of {name}."
    return Intent(action, f"{short} Move him to {square} instead?")


def _require_bumpable(view: MysteryView, ghost: GhostMoves, name: str, seat: Seat) -> None:
    if seat == view.seat:
        raise Illegal("You cannot bump your own hat.")
    if seat not in view.hats:
        raise Illegal(f"{name} has been expelled.")
    if seat == view.protected:
        raise Illegal(f"{name} is protected from the Ghost.")
    if not view.board.is_square(view.hats[seat]):
        raise Illegal(f"{name} is safe in {view.board.place_name(view.hats[seat])}.")
    if seat not in ghost.bumpable:
        raise Illegal(f"The Ghost cannot reach {name} with a roll of {ghost.roll}.")


def _draw(cards: Cards, visit: Visit, rest: str) -> Intent:
    with suppress(Refusal):
        if set(named_cards(cards, rest).values()) - {visit.professor}:
            return Intent(DRAW, "Only a `hunch` names cards. Draw the top card instead?")
    return Intent(DRAW)


def _hunch(cards: Cards, visit: Visit, rest: str) -> Action:
    named = named_cards(cards, rest)
    if named.get(FACULTY, visit.professor) != visit.professor:
        professor = cards.hints[visit.professor].name
        raise Illegal(f"A hunch always names the professor of the room you are in: {professor}.")
    return Action("hunch", one_of_each(cards, "hunch", {**named, FACULTY: visit.professor}))


def _accuse(view: MysteryView, rest: str) -> Intent:
    cards = view.cards
    solved = {cards.hints[card].pile: card for card in cards.ids(view.sheet.answers)}
    named = one_of_each(cards, "accuse", solved | named_cards(cards, rest))
    risk = "" if view.help == SEEN else f" {_risk(view, named)}."
    warning = f'"{solution_words(cards, named)}."{risk} If wrong, you are expelled. Sure?'
    return Intent(Action("accuse", named), warning)


def _risk(view: MysteryView, named: Sequence[str]) -> str:
    cards, sheet = view.cards, view.sheet
    if ruled_out := cards.ids(cards.mask(named) & sheet.out):
        return f"Your sheet rules out {listed(cards.hints[c].short for c in ruled_out)}"
    return "Your sheet agrees" if sheet.solved else f"It is a guess, 1 in {sheet.solutions()}"
