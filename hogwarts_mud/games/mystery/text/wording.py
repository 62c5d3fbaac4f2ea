"""Each event in words, for one viewer."""

from hogwarts_mud.engine.events import Event
from hogwarts_mud.engine.voice import Narration, Voice, narrate_common
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.board import Board
from hogwarts_mud.games.mystery.cards import Cards
from hogwarts_mud.text.style import (
    BAD,
    BOLD,
    GOOD,
    Line,
    Span,
    Style,
    counted,
    joined,
    line,
    listed,
    marked,
)

GREEN_CARD = Style("green")


def face(die: int) -> str:
    return "a crest" if die == e.CREST_FACE else str(die)


def dice_words(dice: tuple[int, int]) -> str:
    if dice[0] != dice[1]:
        return f"{face(dice[0])} and {face(dice[1])}"
    return "two crests" if dice[0] == e.CREST_FACE else f"double {dice[0]}"


def solution_words(cards: Cards, solution: tuple[str, ...]) -> str:
    professor, culprit, spell, victim = (cards.hints[card] for card in solution)
    return f"{professor.short} caught {culprit.short} casting {spell.name} on {victim.name}"


def card_words(cards: Cards, card: str) -> str:
    """A card as it is named in a sentence: a spell in full, and a person by one name."""
    hint = cards.hints[card]
    return hint.name if hint.pile == "spell" else hint.short


def hunch_words(cards: Cards, hunch: tuple[str, ...]) -> str:
    professor, culprit, spell, victim = (card_words(cards, card) for card in hunch)
    return f'{professor}: "Did you catch {culprit} casting {spell} on {victim}?"'


def narrate(board: Board, cards: Cards, event: Event, voice: Voice) -> Narration:
    if start := _paragraph_start(cards, event, voice):
        return Narration(start, "opens")
    if continuation := _continuation(board, cards, event, voice):
        return Narration(continuation)
    return narrate_common(event, voice)


def _paragraph_start(cards: Cards, event: Event, voice: Voice) -> Line | None:
    """Narrates the events that begin a paragraph."""
    match event:
        case e.Rolled():
            return line(voice.does(event.seat, "roll"), f" {dice_words(event.dice)}.")
        case e.HunchMade():
            return line(voice.does(event.seat, "ask"), f" {hunch_words(cards, event.cards)}")
        case e.Accused():
            claim = f' the finger: "{solution_words(cards, event.cards)}!" '
            verdict = Span("Right!", GOOD) if event.right else Span("Wrong!", BAD)
            return line(voice.does(event.seat, "point"), claim, verdict)
        case e.MysteryRevealed():
            return line("Under the trapdoor: ", Span(solution_words(cards, event.cards), BOLD), ".")
        case e.HelpSet(level=e.ODDS):
            return marked("For help, ask for a `hint`, the `odds`, or `why CARD`.")
        case e.HelpSet():
            return marked("No help in this game: each player keeps their own sheet, with `mark`.")
        case e.FacultyDealt():
            return line("Everyone is dealt a Faculty card.")
        case e.RolledForFirst():
            rolls = joined(", ", (line(voice.name(s), f" {face(die)}") for s, die in event.rolls))
            result = (
                line(voice.does(event.first, "start"), ".")
                if event.first
                else "A tie, so roll again."
            )
            return line("Highest roll starts: ", rolls, ". ", result)
        case e.CardsHidden():
            hints = listed(cards.hints[card].short for card in event.hint_deck)
            green = listed(cards.green[card].name for card in event.green_deck)
            return line(
                f"Hidden under the trapdoor: {solution_words(cards, event.trapdoor)}. "
                f"The Hint Deck, from the top: {hints}. The green cards: {green}."
            )
    return None


def _continuation(board: Board, cards: Cards, event: Event, voice: Voice) -> Line | None:
    match event:
        case e.HatMoved() if event.to in board.rooms:
            return line(voice.does(event.seat, "enter"), f" {board.rooms[event.to].short_name}.")
        case e.HatMoved():
            return line(voice.does(event.seat, "move"), f" to square {event.to}.")
        case e.HatSent():
            return line(voice.does(event.seat, "are"), f" sent to {board.place_name(event.to)}.")
        case e.HintDrawn():
            what = " a hint." if event.deck else " the last hint."
            return line(voice.does(event.seat, "draw"), what)
        case e.CardReceived():
            name = Span(cards.hints[event.card].name, BOLD)
            return line(voice.does(event.seat, "get"), " ", name, ": ruled out.")
        case e.Answered(showed=True):
            return line(voice.does(event.seat, "show"), " a card.")
        case e.Answered():
            return line(voice.does(event.seat, "have"), " none of them.")
        case e.CardShown() | e.CardSeen():
            return line("It is ", Span(cards.hints[event.card].name, BOLD), ".")
        case e.GreenCardDrawn():
            card = cards.green[event.card]
            passage = board.passages.get(card.id)
            opens = f" (square {board.passage_name(passage)})" if passage else ""
            return line("Green card: ", Span(f"{card.name}{opens}. {card.text}", GREEN_CARD))
        case e.HatStayed():
            return line(voice.does(event.seat, "were"), " there this turn, so nothing happens.")
        case e.GhostMoved():
            return line(voice.does(event.seat, "move"), f" the Ghost to square {event.to}.")
        case e.Bumped():
            return line("The Ghost chases ", voice.name(event.seat), " to the Great Hall!")
        case e.Peeked():
            whose = voice.whose(event.holder)
            return line(voice.does(event.seat, "see"), " one of ", whose, " cards.")
        case e.Trapped():
            room = board.rooms[event.room].short_name
            return line(voice.does(event.seat, "are"), f" trapped in {room} by a blocked door.")
        case e.CouldNotMove():
            return line("Nothing can move, so ", voice.whose(event.seat), " turn passes.")
        case e.TrapdoorOpened():
            truth = Span(solution_words(cards, event.cards), BOLD)
            return line(voice.does(event.seat, "alone see"), " that ", truth, ".")
        case e.Expelled():
            dealt = f", and the others are dealt {counted(len(event.dealt_to), 'card')}"
            expelled = line(voice.does(event.seat, "are"), Span(" expelled", BAD))
            return line(expelled, dealt if event.dealt_to else "", ".")
    return None
