"""Everything on the screen, in words: the hand, the checklist, the hunches and the pieces."""

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import marks
from hogwarts_mud.games.mystery.asks import Move
from hogwarts_mud.games.mystery.board import CREST, TRAPDOOR
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.games.mystery.events import SEEN
from hogwarts_mud.games.mystery.hands import known_hands
from hogwarts_mud.games.mystery.text.wording import dice_words
from hogwarts_mud.games.mystery.view import Hunch, MysteryView
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    GOOD,
    TITLE,
    Line,
    Span,
    counted,
    joined,
    line,
    listed,
)

_SQUARES_NAMED = 6


def hand(view: MysteryView, voice: Voice) -> list[Line]:
    if view.seat is None:
        raise Illegal("A spectator has no hand. `notes` shows what everyone knows.")
    cards = [view.cards.hints[card].name for card in view.cards.ids(view.hand)]
    return [line(f"You hold {listed(cards) or 'no cards'}.")]


def notes(view: MysteryView, voice: Voice) -> list[Line]:
    also = ", and from who showed a card and who had none" if view.help != SEEN else ""
    source = Span(f" from the cards seen{also}", FAINT)
    rows = [line(Span("The sheet", TITLE), source)]
    for pile in PILES:
        rows += _pile(view, voice, pile)
    rows += _hands(view, voice)
    rows += [line(Span("Your marks", TITLE))] if voice.marks else []
    rows += map(line, marks.in_words(view.cards, voice))
    rows.append(line(Span("Hunches, the latest first", TITLE)))
    hunches = [_hunch(view, voice, hunch) for hunch in reversed(view.hunches)]
    return rows + (hunches or [line("None yet.")])


def _pile(view: MysteryView, voice: Voice, pile: str) -> list[Line]:
    cards, sheet = view.cards, view.sheet
    still_open = [cards.hints[card] for card in cards.ids(sheet.open(pile))]
    if sheet.answers & cards.pile_masks[pile]:
        verdict = line("solved, ", Span(still_open[0].name, GOOD))
    else:
        verdict = line(listed((card.short for card in still_open), "or"))
    rows = [line(Span(f"{pile.title()}: ", BOLD), verdict, ".")]
    ruled_out, hands = [], known_hands(view)
    for card in cards.ids(cards.pile_masks[pile] & sheet.out):
        holders = [seat for seat, hand in hands.items() if hand.has & cards.bit(card)]
        held = line(" (", voice.name(holders[0]), ")") if holders else ""
        ruled_out.append(line(cards.hints[card].short, held))
    if ruled_out:
        rows.append(line(Span("  Ruled out: ", FAINT), joined(", ", ruled_out), "."))
    return rows


def _hands(view: MysteryView, voice: Voice) -> list[Line]:
    """What the sheet says of the other hands, besides the cards that they are known to hold."""

    def either(cards: int) -> str:
        return listed((view.cards.hints[card].short for card in view.cards.ids(cards)), "or")

    rows = []
    for seat, hand in known_hands(view).items():
        facts = [f"has one of {either(cards)}" for cards in hand.has_one_of]
        unsure = view.cards.every & ~hand.has & ~hand.lacks
        if hand.lacks.bit_count() > unsure.bit_count():
            besides = f", and perhaps {either(unsure)}" if unsure else ""
            facts.append(f"has only the cards named above{besides}")
        elif hand.lacks:
            facts.append(f"does not have {either(hand.lacks)}")
        if facts and seat in view.hats and seat != view.seat:
            rows.append(line(voice.name(seat), f" {'; '.join(facts)}."))
    return [line(Span("The other hands", TITLE)), *rows] if rows else []


def _hunch(view: MysteryView, voice: Voice, hunch: Hunch) -> Line:
    hints = view.cards.hints
    answers = []
    for seat, showed in hunch.showed.items():
        card = Span(hints[hunch.shown[seat]].short, BOLD) if seat in hunch.shown else "a card"
        answers.append(line(voice.name(seat), line(" showed ", card) if showed else " had none"))
    return line(
        Span(f"Round {hunch.round}: ", FAINT),
        voice.name(hunch.asker, "You"),
        f" named {', '.join(hints[card].short for card in hunch.cards)}",
        *(line("; ", answer) for answer in answers),
        ".",
    )


def roll(view: MysteryView, voice: Voice) -> list[Line]:
    return [line(f"The dice roll themselves. They last showed {dice_words(view.dice)}.")]


def look(view: MysteryView, voice: Voice) -> list[Line]:
    board = view.board
    rows = []
    for seat in view.seats:
        if (place := view.hats.get(seat)) is None:
            rows.append(line(voice.does(seat, "are"), " expelled."))
            continue
        where = f" {'in' if place in board.rooms else 'on'} {board.place_name(place)}"
        cards = f" with {counted(view.hand_sizes[seat], 'card')}"
        safe = ", protected from the Ghost" if seat == view.protected else ""
        rows.append(line(voice.does(seat, "are"), where, cards, safe, "."))
    doors = [r.short_name for r in board.rooms.values() if r.doorsteps & board.bit(view.ghost)]
    blocking = f", blocking the door of {listed(doors)}" if doors else ""
    deck = counted(view.deck_size, "card")
    rows.append(line(f"The Ghost is on {view.ghost}{blocking}. The Hint Deck has {deck}."))
    passages = [
        f"{view.cards.green[passage.id].name} ({board.passage_name(passage)})"
        for passage in board.passages.values()
        if passage.id in view.opened
    ]
    rows.append(line(f"Open passages: {listed(passages) or 'none yet'}."))
    return rows + _distances(view)


def _distances(view: MysteryView) -> list[Line]:
    start, rooms = view.place or CREST, view.board.rooms
    steps = {room: view.layout.distance(start, room) for room in rooms if room != start}
    ways = (f"{rooms[room].short_name} {count or 'is shut'}" for room, count in steps.items())
    return [line(f"Steps to each room: {', '.join(ways)}.")] if view.place else []


def reach(view: MysteryView, ask: Ask | None) -> list[Line]:
    if not isinstance(ask, Move):
        return [line("You have no roll to use just now."), *_distances(view)]
    rows, rooms = [], view.board.rooms
    if hat := ask.hat:
        in_reach = [*hat.classrooms, TRAPDOOR] if ask.may_accuse else hat.classrooms
        entered = listed((rooms[room].short_name for room in in_reach), "or") or "no room"
        squares = [place for action in hat.actions() if (place := action.args[0]) not in rooms]
        rows.append(line(f"With {ask.roll}, your hat can enter {entered}."))
        rows += _distances(view)
        if squares:
            some = listed(squares[:: max(len(squares) // _SQUARES_NAMED, 1)])
            rows.append(line(f"It can stop on {counted(len(squares), 'square')}, such as {some}."))
    if ghost := ask.ghost:
        bumpable = listed((f"the hat on {view.hats[seat]}" for seat in ghost.bumpable), "or")
        rows.append(line(f"The Ghost, from {view.ghost}, can bump {bumpable or 'nobody'}."))
    return rows
