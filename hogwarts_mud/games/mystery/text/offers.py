"""A decision as it is put to a person: a question and a few sensible options, the best first."""

from collections.abc import Iterator
from operator import itemgetter

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.text import Offer, Option
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.asks import ChooseClassroom, ChoosePlayer, Move, Show, Visit
from hogwarts_mud.games.mystery.board import TRAPDOOR
from hogwarts_mud.games.mystery.moves import GhostMoves, HatMoves
from hogwarts_mud.games.mystery.plans import blocking_move, ranked_classrooms, useful_hunch, worth
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.style import listed

_ROOMS_LISTED = 3  # or all that are in reach, if more
HUNCH_USAGE = "hunch CULPRIT SPELL VICTIM"
ACCUSE_USAGE = "accuse PROFESSOR CULPRIT SPELL VICTIM"


def offer(view: MysteryView, ask: Ask, voice: Voice) -> Offer:
    hints = view.cards.hints
    match ask:
        case Move():
            return _move(view, ask, voice)
        case Visit():
            draw = [Option("draw", "draw a hint")] if ask.may_draw else []
            professor = hints[ask.professor].short
            question = f"Ask {professor} for a hint, or test a hunch?"
            if not ask.may_draw:
                question = f"Test a hunch with {professor}. Ask about cards that are not ruled out:"
            options = [*draw, *_hunches(view)]
            return Offer("visit a professor", question, options, f"a number, or `{HUNCH_USAGE}`")
        case Show():
            options = [Option(f"show {card}", hints[card].short) for card in ask.choices]
            hint = "a number or `show CARD`; or always: `set autoshow on`"
            return Offer("show a card", f"Show {voice.names[ask.asker]} a card:", options, hint)
        case ChooseClassroom():
            rooms = sorted(ask.choices, key=lambda room: -worth(view, view.sheet, room))
            options = [Option(f"choose {room}", view.board.rooms[room].label) for room in rooms]
            return Offer("choose a room", "Go where?", options, "a number, or `choose ROOM`")
        case ChoosePlayer():
            names = [voice.names[int(seat)] for seat in ask.choices]
            options = [Option(f"choose {name}", name) for name in names]
            question = "See one card of whose?"
            return Offer("choose a player", question, options, "a number, or `choose NAME`")
    raise TypeError(f"no offer for {ask.kind}")


def _hunches(view: MysteryView) -> list[Option]:
    """Two hunches made of cards that are still open, taken from each end of the checklist."""
    hunches = [useful_hunch(view, view.sheet, itemgetter(end)).args for end in (0, -1)]
    commands = dict.fromkeys(f"hunch {' '.join(cards)}" for cards in hunches)
    return [Option(command, command) for command in commands]


def _move(view: MysteryView, ask: Move, voice: Voice) -> Offer:
    sheet = view.sheet
    accuse = f"accuse {' '.join(sheet.guess())}"
    options, typed = [], []
    if ask.may_accuse and sheet.solved:
        options.append(Option(accuse, "point the finger"))
    if ask.trapped:
        options += _hunches(view)[:1]
        typed.append(HUNCH_USAGE)
    if ask.hat and ask.hat.can_move:
        options += _hat_options(view, ask.hat)
        typed.append("move ROOM|SQUARE")
    if ask.ghost and ask.ghost.can_move:
        options += _ghost_options(view, ask, ask.ghost, voice)
        typed.append("ghost NAME|SQUARE")
    if ask.may_pass:
        options.append(Option("pass", "pass"))
    if ask.may_accuse:
        typed = [ACCUSE_USAGE, *typed[:1]]
        if not sheet.solved:
            options.append(Option(accuse, f"accuse (a guess, 1 in {sheet.solutions()})"))
    hint = listed(["a number", *(f"`{usage}`" for usage in typed)], "or")
    return Offer(f"move {ask.roll}", _move_question(view, ask), options, hint)


def _move_question(view: MysteryView, ask: Move) -> str:
    if ask.trapped and ask.doubles:
        return "Trapped! Hunch again, or move the Ghost and then your hat:"
    if ask.trapped:
        return "Trapped! Hunch again, or move the Ghost:"
    if view.sheet.solved and ask.hat_can_move:
        return "You have solved it! Get to the trapdoor:"
    if ask.hat is None or ask.ghost is None:
        return f"Doubles: {'your hat' if ask.hat else 'the Ghost'} may move {ask.roll} too:"
    if not ask.hat_can_move:
        return "Your hat is blocked in:"
    return f"Doubles! Hat and Ghost each move {ask.roll}:" if ask.doubles else f"Move {ask.roll}:"


def _hat_options(view: MysteryView, hat: HatMoves) -> Iterator[Option]:
    rooms, sheet = view.board.rooms, view.sheet
    ranked = ranked_classrooms(view, sheet, hat)
    if sheet.solved and not hat.reaches_trapdoor:
        ranked.insert(0, TRAPDOOR)
    for rank, room in enumerate(ranked):
        label = rooms[room].label
        if room in hat.classrooms:
            yield Option(f"move {room}", f"enter {label}")
        elif rank < _ROOMS_LISTED and (action := hat.heading_for(room)):
            is_open = hat.layout.distance(hat.place, room) is not None
            if hat.barred_from(room) or (is_open and not hat.gains_on(room, action)):
                yield Option(f"move {action.args[0]}", f"toward {label} (blocked)")
            elif is_open:
                yield Option(f"move {room}", f"toward {label}")
            elif rank == 0:
                yield Option(f"move {action.args[0]}", f"toward {label} (still shut)")


def _ghost_options(
    view: MysteryView, ask: Move, ghost: GhostMoves, voice: Voice
) -> Iterator[Option]:
    for seat in ghost.bumpable:
        yield Option(f"ghost {voice.names[seat]}", f"bump {voice.names[seat]}")
    if ask.doubles and (block := blocking_move(view, ghost)):
        room, action = block
        yield Option(f"ghost {action.args[0]}", f"block {view.board.rooms[room].label}")
    in_the_way = view.board.bit(ghost.place) & (view.board.upstairs | view.board.doorsteps)
    if in_the_way or not (ghost.bumpable or ask.hat_can_move or ask.may_pass):
        yield Option(f"ghost {ghost.out_of_the_way().args[0]}", "Ghost aside")
