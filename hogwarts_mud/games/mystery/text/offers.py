"""A decision as it is put to a person: a question and its options.

With help, they are a few sensible ones, the best first. Unaided, they come in a fixed order, and
depend on nothing that the player has learned about the cards.
"""

from collections.abc import Iterator
from operator import itemgetter

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.text import Offer, Option
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.asks import ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.events import SEEN
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.plans import blocking_move, ranked_classrooms, useful_hunch, worth
from hogwarts_mud.games.mystery.text import naming
from hogwarts_mud.games.mystery.text.naming import USAGE
from hogwarts_mud.games.mystery.text.wording import card_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.style import listed

_ROOMS_LISTED = 3  # or all that are in reach, if more


def offer(view: MysteryView, ask: Ask, voice: Voice) -> Offer:
    match ask:
        case Move():
            return _move(view, ask, voice)
        case Visit():
            return _visit(view, ask)
        case Show():
            cards = view.cards
            held = cards.ids(cards.mask(ask.choices)) if view.help == SEEN else ask.choices
            options = [Option(f"show {card}", card_words(cards, card)) for card in held]
            hint = "a number or `show CARD`; or always: `set autoshow on`"
            return Offer("show a card", f"Show {voice.names[ask.asker]} a card:", options, hint)
        case ChooseClassroom():
            rooms = list(ask.choices)
            if view.help != SEEN:
                rooms.sort(key=lambda room: -worth(view, view.sheet, room))
            options = [Option(f"choose {r}", view.board.rooms[r].short_name) for r in rooms]
            return Offer("choose a room", "Go where?", options, "a number, or `choose ROOM`")
        case ChoosePlayer():
            names = [voice.names[int(seat)] for seat in ask.choices]
            options = [Option(f"choose {name}", name) for name in names]
            question = "Whose card will you peek at?"
            return Offer("choose a player", question, options, "a number, or `choose NAME`")
    raise TypeError(f"no offer for {ask.kind}")


def _visit(view: MysteryView, ask: Visit) -> Offer:
    professor = view.cards.hints[ask.professor].short
    question, options = f"No hints are left. Ask {professor}:", _hunches(view)
    if ask.may_draw:
        question = f"You visit {professor}."
        options.insert(0, Option("draw", "draw a hint"))
    return Offer("visit a professor", question, options, f"a number, or `{USAGE['hunch']}`")


def _hunches(view: MysteryView) -> list[Option]:
    """A hunch of the player's own making and, with help, first one of cards that are in doubt."""
    if view.help == SEEN:
        return [naming.option(view.cards, "hunch", "make a hunch", {})]
    cards = useful_hunch(view, view.sheet, itemgetter(0)).args
    label = f"hunch: {', '.join(view.cards.hints[card].short for card in cards)}"
    own = naming.option(view.cards, "hunch", "make your own hunch", {})
    return [Option(f"hunch {' '.join(cards)}", label), own]


def _move(view: MysteryView, ask: Move, voice: Voice) -> Offer:
    options, typed = [], []
    if ask.trapped:
        options += _hunches(view)
        typed.append(USAGE["hunch"])
    if ask.hat and ask.hat.can_move:
        options += _hat_options(view, ask.hat)
        typed.append("move ROOM|SQUARE")
    if ask.ghost and ask.ghost.can_move:
        options += _ghost_options(view, ask, ask.ghost, voice)
        typed.append("ghost NAME|SQUARE")
    if ask.may_pass:
        options.append(Option("pass", "skip this move"))
    if len(options) == 1 and ask.may_pass and ask.ghost and ask.ghost.can_move:
        square = ask.ghost.out_of_the_way().args[0]
        options.append(Option(f"ghost {square}", f"move the Ghost away, to square {square}"))
    if ask.may_accuse:
        options.insert(0 if view.sheet.solved else len(options), _accusation(view))
        typed = [USAGE["accuse"], *typed[:1]]
    hint = listed(["a number", *(f"`{usage}`" for usage in typed)], "or")
    return Offer(f"you rolled {ask.roll}", _move_question(view, ask), options, hint)


def _accusation(view: MysteryView) -> Option:
    if view.help == SEEN:
        return naming.option(view.cards, "accuse", "make your accusation", {})
    command = f"accuse {' '.join(view.sheet.guess())}"
    if view.sheet.solved:
        return Option(command, "accuse: name the four cards")
    label = f"accuse on a guess (1 chance in {view.sheet.solutions()})"
    return Option(command, label, opening="accuse")


def _move_question(view: MysteryView, ask: Move) -> str:
    if ask.trapped and ask.doubles:
        return "Trapped! Ask, or move Ghost, then hat:"
    if ask.trapped:
        return "Trapped! Ask again, or move the Ghost:"
    if view.sheet.solved and ask.may_accuse:
        return "Solved, and the trapdoor is in reach!"
    if view.sheet.solved and ask.hat_can_move:
        return "You have solved it! Get to the trapdoor:"
    if ask.hat is None or ask.ghost is None:
        return f"Doubles: {'your hat' if ask.hat else 'the Ghost'} may go {ask.roll} steps too."
    if not ask.hat_can_move:
        return "Your hat is blocked in, so move the Ghost:"
    if ask.doubles:
        return f"Doubles! Hat and Ghost get {ask.roll} each."
    return f"{ask.roll} steps. Go where?"


def _hat_options(view: MysteryView, hat: HatMoves) -> list[Option]:
    rooms = _every_open_room(hat) if view.help == SEEN else _best_rooms(view, hat)
    options = [each for room in rooms if (each := _heading_for(hat, room))]
    if not options:
        (square,) = next(hat.actions()).args
        options.append(Option(f"move {square}", f"walk to square {square}"))
    return options


def _is_open(hat: HatMoves, room: str) -> bool:
    return hat.layout.distance(hat.place, room) is not None


def _every_open_room(hat: HatMoves) -> list[str]:
    """Downstairs, then upstairs, then the trapdoor unless it can be entered now."""
    rooms = sorted(hat.board.classrooms, key=lambda room: hat.board.rooms[room].upstairs)
    rooms += [] if hat.reaches_trapdoor else [TRAPDOOR]
    return [room for room in rooms if room not in hat.left and _is_open(hat, room)]


def _best_rooms(view: MysteryView, hat: HatMoves) -> list[str]:
    """The best of all, even if it is shut; the next best that are open; and any in reach."""
    ranked = ranked_classrooms(view, view.sheet, hat)
    if view.sheet.solved and not hat.reaches_trapdoor:
        ranked.insert(0, TRAPDOOR)
    return [
        room
        for rank, room in enumerate(ranked)
        if rank == 0 or room in hat.classrooms or (rank < _ROOMS_LISTED and _is_open(hat, room))
    ]


def _heading_for(hat: HatMoves, room: str) -> Option | None:
    name = hat.board.rooms[room].short_name
    if room in hat.classrooms:
        return Option(f"move {room}", name)
    if (action := hat.heading_for(room)) is None:
        return None
    if hat.barred_from(room) or not hat.gains_on(room, action):
        return Option(f"move {action.args[0]}", f"wait for {name}")
    return Option(f"move {room}", f"toward {name}")


def _ghost_options(
    view: MysteryView, ask: Move, ghost: GhostMoves, voice: Voice
) -> Iterator[Option]:
    for seat in ghost.bumpable:
        yield Option(f"ghost {voice.names[seat]}", f"Ghost: chase {voice.names[seat]}")
    if ask.doubles and (block := blocking_move(view, ghost)):
        room, action = block
        name = view.board.rooms[room].short_name
        yield Option(f"ghost {action.args[0]}", f"Ghost: block {name}")
    in_the_way = view.board.bit(ghost.place) & (view.board.upstairs | view.board.doorsteps)
    if in_the_way or not (ghost.bumpable or ask.hat_can_move or ask.may_pass):
        yield Option(f"ghost {ghost.out_of_the_way().args[0]}", "move the Ghost away")
