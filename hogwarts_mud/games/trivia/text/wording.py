"""Each event in words, for one viewer."""

from collections.abc import Sequence
from string import ascii_lowercase

from hogwarts_mud.engine.events import HIDDEN_WORDS, Event, Seat
from hogwarts_mud.engine.voice import Narration, Voice, narrate_common
from hogwarts_mud.games.trivia import events as e
from hogwarts_mud.games.trivia.board import CATEGORIES, Board
from hogwarts_mud.games.trivia.cards import Card, Cards
from hogwarts_mud.text.style import (
    BAD,
    BOLD,
    GOOD,
    TITLE,
    Line,
    Span,
    Style,
    joined,
    line,
    listed,
)

SPELL_STYLE, _CURSE = Style("cyan"), Style("red")
_PANEL_HOLDS = 110  # characters of choices
_RULES = {
    "hermione": "challenge another's question",
    "counter": "stop a spell or curse",
    "release": "leave detention",
    "exchange": "swap places",
    "roll_again": "roll twice",
    "gain_charm": "gain a charm",
    "steal_charm": "steal a charm",
    "steal_spell": "steal a spell",
    "to_hall": "go to the Hall",
    "forward": "go forward {spaces}",
    "lose_charm": "lose{s} a charm",
    "lose_spell": "lose{s} a spell",
    "lose_turn": "lose{s} a turn",
    "send_out": "leave{s} their house",
    "back": "go{es} back {spaces}",
    "detention": "go{es} to {area}",
}
_WHY_NOT = {  # a verb, and the rest
    "send_out": ("are", "not in a house"),
    **dict.fromkeys(("lose_charm", "steal_charm"), ("have", "no charm")),
    **dict.fromkeys(("lose_spell", "steal_spell"), ("have", "no spell")),
    **dict.fromkeys(("forward", "back"), ("are", "in a room")),
}


def rule(board: Board, card: Card) -> str:
    """What a card does, in a few words."""
    text = _RULES[card.effect]
    who = {"player": "a rival ", "house": "a house "}.get(card.target, "") if "{" in text else ""
    area = board.name(card.area) if card.area else ""
    s, es = ("s", "es") if who else ("", "")
    return who + text.format(s=s, es=es, spaces=card.spaces, area=area)


def letters(choices: Sequence[str]) -> list[str]:
    """The letters that label the choices. None is itself a choice, as might be in chemistry."""
    spare = [letter for letter in ascii_lowercase if letter not in map(str.lower, choices)]
    return spare[: len(choices)]


def lettered(choices: Sequence[str]) -> Line:
    pairs = zip(letters(choices), choices, strict=True)
    return joined("  ", (line(Span(f"{letter}) ", BOLD), choice) for letter, choice in pairs))


def house_name(board: Board, house: str) -> Span:
    return Span(board.houses[house].name, Style(board.houses[house].colour, bold=True))


def narrate(board: Board, cards: Cards, event: Event, voice: Voice) -> Narration:
    if found := _question(event, voice) or _side(event, voice) or _set_up(board, event, voice):
        return found
    if isinstance(event, e.SpellDrawn | e.SpellReceived):
        return _spell_gained(board, cards, event, voice)
    if start := _paragraph_start(board, cards, event, voice):
        return Narration(start, "opens")
    if continuation := _movement(board, event, voice) or _cards(board, cards, event, voice):
        return Narration(continuation)
    return narrate_common(event, voice)


def _set_up(board: Board, event: Event, voice: Voice) -> Narration | None:
    match event:
        case e.TermsAgreed():
            target = event.targets[0]
            needs = line("1 charm" if target == 1 else f"{target} different charms")
            if len(set(event.targets)) > 1:
                each = (line(voice.name(s), f" {n}") for s, n in enumerate(event.targets, 1))
                needs = line("different charms (", joined(", ", each), ")")
            end = ", get home, and answer a final question." if event.final else " and get home."
            return Narration(line("To win: collect ", needs, end), "opens")
        case e.DecksShuffled():
            return Narration(line("The charms, spells and curses are shuffled."), "opens")
        case e.Sorted():
            seats = enumerate(event.houses, 1)
            sorting = (line(voice.name(seat), " ", house_name(board, h)) for seat, h in seats)
            return Narration(line("The Sorting Hat decides: ", joined(", ", sorting), "."), "opens")
        case e.RolledForFirst():
            rolls = joined(", ", (line(voice.name(s), f" {die}") for s, die in event.rolls))
            why = ", by the birthday nearest Harry's." if event.by_birthday else "."
            result = line(voice.does(event.first, "start"), why) if event.first else "A tie."
            return Narration(line("Highest roll starts: ", rolls, ". ", result), "opens")
    return None


def _question(event: Event, voice: Voice) -> Narration | None:
    match event:
        case e.QuestionDrawn():
            return Narration(line(f"(The card says: {event.answer}.)"), "aside")
        case e.QuestionRead():
            topic = f" ({event.category})" if event.category else ""
            heading = line(f"{'Final question' if event.final else 'Question'}{topic} for ")
            heading = line(heading, voice.name(event.seat))
            whole = line(heading, ": ", Span(event.question, BOLD))
            brief = line("For ", voice.name(event.seat), ": ", Span(event.question, BOLD))
            return Narration(whole, "opens", brief=() if event.final else brief)
        case e.Recalled():
            verb, rest = ("know", " it.)") if event.knows else ("do", " not know it.)")
            return Narration(line("(", voice.does(event.seat, verb), rest), "aside")
        case e.ChoicesNeeded():
            return Narration(line("This question comes with its choices."))
        case e.ChoicesRead():
            asks = line(voice.does(event.seat, "take"), " the choices")
            in_panel = len("".join(event.choices)) < _PANEL_HOLDS
            whole = line(asks, ": ", lettered(event.choices), ".")
            return Narration(whole, brief=line(asks, ".") if in_panel else ())
        case e.Answered() if event.typed == HIDDEN_WORDS:
            verdict = {"right": Span("right!", GOOD), "wrong": Span("wrong.", BAD)}
            mark = verdict.get(event.verdict, Span("close.", TITLE))
            return Narration(line(voice.does(event.seat, "were"), " ", mark), "opens")
        case e.Answered(typed=str(typed)):
            verdict = {"right": Span("Right!", GOOD), "wrong": Span("Wrong.", BAD)}
            mark = verdict.get(event.verdict, Span("Close.", TITLE))
            return Narration(line(voice.does(event.seat, "say"), f' "{typed}". ', mark), "opens")
        case e.Answered():
            return Narration(
                line(voice.does(event.seat, "have"), Span(" no answer.", BAD)), "opens"
            )
        case e.AnswerRevealed():
            stop = "" if event.answer[-1] in ".!?" else "."
            shown = line("The answer: ", Span(event.answer, BOLD), stop)
            return Narration(shown, "aside" if event.as_typed else "follows")
        case e.CategoryChosen():
            category = CATEGORIES[event.category]
            return Narration(line(voice.does(event.seat, "pick"), f" {category}."))
        case e.HermioneCalled():
            call = line(voice.does(event.seat, "call"), Span(' "Hermione!" ', TITLE))
            duty = line(voice.does(event.challenged, "must"), " answer unaided.")
            return Narration(line(call, duty), "opens")
        case e.HermioneKept():
            return Narration(line(voice.does(event.seat, "keep"), " the Hermione card."))
        case e.Appealed():
            return Narration(line(voice.does(event.seat, "appeal"), "."))
        case e.AppealHeard():
            accepted, rejected = Span("the answer counts!", GOOD), Span("it stays wrong.", BAD)
            result = accepted if event.overturned else rejected
            return Narration(line(f"{event.ayes} for, {event.noes} against: ", result))
    return None


def side_scores(ranking: Sequence[tuple[Seat, int]], voice: Voice) -> Line:
    each = (line(voice.name(seat), f" {score}") for seat, score in ranking)
    return line("Right side answers: ", joined(", ", each), ".")


def _side(event: Event, voice: Voice) -> Narration | None:
    match event:
        case e.SideAnswered():
            mark = "right" if event.right else "wrong"
            return Narration(line("(", voice.does(event.seat, "give"), f" a {mark} side answer.)"))
        case e.SideAnswersMarked():
            groups = (event.right, Span("right", GOOD)), (event.wrong, Span("wrong", BAD))
            marks = [line(_were(seats, voice), " ", mark) for seats, mark in groups if seats]
            return Narration(line("On the side, ", joined("; ", marks), "."))
        case e.SideScoresRead():
            return Narration(side_scores(event.scores, voice), "opens")
    return None


def _were(seats: Sequence[Seat], voice: Voice) -> Line:
    """Such as "Oak was", or "you and Oak were"."""
    *most, last = map(voice.name, seats)
    if most:
        return line(joined(", ", most), " and ", last, " were")
    return line(last, " were" if seats[0] == voice.viewer else " was")


def _spell_gained(
    board: Board, cards: Cards, event: e.SpellDrawn | e.SpellReceived, voice: Voice
) -> Narration:
    """The short log tells the one who gains a spell in one sentence, and not two."""
    is_own = event.seat == voice.viewer
    if isinstance(event, e.SpellDrawn):
        draws = line(voice.does(event.seat, "draw"), " a spell.")
        return Narration(draws, "aside" if is_own else "follows")
    card = cards.spells[event.card]
    spell = line(Span(card.name, SPELL_STYLE), f": {rule(board, card)}.")
    return Narration(line("It is ", spell), brief=line("New spell, ", spell) if is_own else ())


def _paragraph_start(board: Board, cards: Cards, event: Event, voice: Voice) -> Line | None:
    """Narrates the events that begin a paragraph."""
    match event:
        case e.Rolled():
            return line(voice.does(event.seat, "roll"), f" {event.die}.")
        case e.TurnMissed():
            return line(voice.does(event.seat, "miss"), " a turn.")
        case e.Released(by="time"):
            return line(voice.does(event.seat, "have"), " served the detention.")
        case e.SpellCast() if (card := cards.spells[event.card]).effect != "hermione":
            aim = line(" at ", voice.name(event.target)) if event.target else ""
            name, flavour = Span(card.name, SPELL_STYLE), Span(card.flavour, SPELL_STYLE)
            return line(voice.does(event.seat, "cast"), " ", name, aim, ". ", flavour)
        case e.CurseDrawn():
            return line(Span(f"Curse: {cards.curses[event.card].flavour}", _CURSE))
        case e.CupWon():
            return line("The House Cup goes to ", house_name(board, event.house), "!")
    return None


def _movement(board: Board, event: Event, voice: Voice) -> Line | None:
    match event:
        case e.Moved():
            where = f" {'on' if event.to in board.kinds else 'in'} {board.name(event.to)}."
            return line(voice.does(event.seat, "land"), where)
        case e.Sent(spaces=0):
            where = board.name(event.to)
            where = f"a {where} space" if board.kinds.get(event.to) in CATEGORIES else where
            return line(voice.does(event.seat, "are"), f" sent to {where}.")
        case e.Sent():
            way = "forward" if event.spaces > 0 else "back"
            return line(voice.does(event.seat, "go"), f" {way} {abs(event.spaces)}.")
        case e.Released():
            return line(voice.does(event.seat, "are"), f" let out of {board.name(event.area)}.")
        case e.KeptIn():
            return line(voice.does(event.seat, "stay"), f" in {board.name(event.area)}.")
    return None


def _cards(board: Board, cards: Cards, event: Event, voice: Voice) -> Line | None:
    match event:
        case e.CharmsDrawn():
            charms = listed(cards.charms[charm].name for charm in dict.fromkeys(event.charms))
            if len(set(event.charms)) < len(event.charms):
                charms += ", and another as a spare"
            return line(voice.does(event.seat, "get"), f" {charms}.")
        case e.CharmLost():
            verb = "trade" if event.traded else "lose"
            return line(voice.does(event.seat, verb), f" {cards.charms[event.charm].name}.")
        case e.CharmTaken():
            takes = line(voice.does(event.seat, "take"), f" {cards.charms[event.charm].name} from ")
            cause = "The deck is empty. " if event.owed else ""
            return line(cause, takes, voice.name(event.holder), ".")
        case e.SpellTaken(by=int(thief)):
            return line(voice.does(thief, "take"), " one of ", voice.whose(event.seat), " spells.")
        case e.SpellTaken():
            return line(voice.does(event.seat, "lose"), " a spell.")
        case e.SpellLost():
            return line("It was ", Span(cards.spells[event.card].name, SPELL_STYLE), ".")
        case e.SpellBackfired():
            card = cards.spells[event.card]
            draws = line(voice.does(event.seat, "draw"), f" {card.name}, which is played at once. ")
            return line(draws, Span(card.flavour, _CURSE))
        case e.SpellCast():
            return line("The Hermione card goes back.")
        case e.HouseSelected():
            empty = "" if event.seats else ", where there is nobody"
            return line("The hat selects ", house_name(board, event.house), f"{empty}.")
        case e.Unaffected() if event.effect in _WHY_NOT:
            verb, why = _WHY_NOT[event.effect]
            return line(voice.does(event.seat, verb), f" {why}, so it does nothing.")
        case e.Unaffected():
            return line("It does nothing to ", voice.name(event.seat), ".")
        case e.TurnLost():
            return line(voice.does(event.seat, "lose"), " a turn.")
        case e.RollGained():
            return line(voice.does(event.seat, "get"), " an extra roll.")
    return None
