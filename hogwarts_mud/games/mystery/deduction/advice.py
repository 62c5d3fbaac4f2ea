"""`hint` and `odds`, in words and as data."""

from hogwarts_mud.engine.decision import Action, Ask
from hogwarts_mud.engine.features import Advice
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery.cards import PILES
from hogwarts_mud.games.mystery.deduction.belief import likely
from hogwarts_mud.games.mystery.deduction.odds import HIDDEN
from hogwarts_mud.games.mystery.deduction.strategy import Plan, Strategy
from hogwarts_mud.games.mystery.text.wording import card_words, solution_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.text.layout import clip, fit, picture
from hogwarts_mud.text.style import (
    BOLD,
    FAINT,
    GOOD,
    PLAIN,
    TITLE,
    TYPED,
    Span,
    counted,
    line,
    listed,
)

_NAME_COLUMNS, _COLUMNS = 12, 9
_SOON = 3  # turns
_ROUNDING = 1e-9


def percent(chance: float) -> str:
    """Formats a chance. 0% and 100% are kept for what is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - _ROUNDING else f"{chance:.0%}"


def table(view: MysteryView, voice: Voice, in_words: bool) -> Advice:
    found, cards = likely(view), view.cards
    likeliest = solution_words(cards, tuple(cards.ids(found.likeliest)))
    rows = [
        line(Span(counted(found.solutions, "solution"), TITLE), " left. A best guess:"),
        line(f"{likeliest} ({percent(found.chance)})."),
    ]
    if view.hunches or view.walks:
        rows.append(
            line(Span("0% and 100% are certain. The rest go by how the others play.", FAINT))
        )
    if not found.exact:
        rows.append(line(Span("The count is approximate, but what is at 0% is impossible.", BOLD)))
    heads = [Span("Trapdoor", BOLD), Span("Deck", BOLD), *map(voice.name, view.seats)]
    gone = [False, not view.deck_size, *(s not in view.hats or s == view.seat for s in view.seats)]
    columns = [at for at, empty in enumerate(gone) if not empty]
    titles = (fit(clip([heads[at]], _COLUMNS - 1), _COLUMNS) for at in columns)
    grid = [line(" " * _NAME_COLUMNS, *titles)]
    sentences = []
    where = dict(zip(cards.hints, found.where.tolist(), strict=True))
    for pile in PILES:
        for card in sorted(cards.piles[pile], key=lambda card: -round(where[card][HIDDEN], 9)):
            chances = where[card]
            if max(chances[HIDDEN + 1 :]) < 1 - _ROUNDING:  # its holder is not known
                style = FAINT if not chances[HIDDEN] else GOOD if chances[HIDDEN] > 0.5 else PLAIN
                cells = "".join(percent(chances[at]).ljust(_COLUMNS) for at in columns)
                name = fit([Span(cards.hints[card].short, style)], _NAME_COLUMNS)
                grid.append(line(name, Span(cells.rstrip(), style)))
                places = (f"{heads[at].text} {percent(chances[at])}" for at in columns)
                sentences.append(line(f"{cards.hints[card].short}: {', '.join(places)}."))
        grid.append(())
    data = {
        "solutions": found.solutions,
        "exact": found.exact,
        "likeliest": cards.ids(found.likeliest),
        "chance": percent(found.chance),
        "cards": [
            {"id": card, "chance": chances[HIDDEN], "words": percent(chances[HIDDEN])}
            for card, chances in where.items()
        ],
    }
    return Advice(rows + (sentences if in_words else picture(grid[:-1])), data)


def hint(view: MysteryView, ask: Ask, voice: Voice) -> Advice:
    strategy = Strategy(view)
    plan = strategy.plan(ask)
    command, reason = _typed(plan, voice), _reason(strategy, plan, voice)
    heading = ""
    if plan.action.verb == "move" and plan.room and plan.room not in plan.action.args:
        heading = f", toward {view.board.rooms[plan.room].short_name}"
    data = {"command": command, "label": _label(view, plan, voice), "reason": reason}
    return Advice([line("Try ", Span(command, TYPED), f"{heading}: {reason}.")], data)


def _label(view: MysteryView, plan: Plan, voice: Voice) -> str:
    """The action in plain words, for a button."""
    verb, args = plan.action.verb, plan.action.args
    names = listed(voice.names[seat] for seat in plan.seats)
    room = view.board.rooms[plan.room].short_name if plan.room else ""
    match verb:
        case "hunch" | "accuse" | "show":
            start = {"hunch": "ask about", "accuse": "accuse:", "show": "show"}[verb]
            return f"{start} {listed(card_words(view.cards, card) for card in args)}"
        case "ghost" if names:
            return f"chase {names} with the Ghost"
        case "ghost":
            return f"block {room} with the Ghost" if room else "move the Ghost away"
        case "choose" if names:
            return f"peek at a card of {names}'s"
        case "move" | "choose" if room:
            return f"go to {room}" if plan.room in args else f"head toward {room}"
        case "move":
            return "move your hat"
    return "draw a hint" if verb == "draw" else "skip this move"


def _typed(plan: Plan, voice: Voice) -> str:
    match plan.action:
        case Action("ghost", (square, *_)):
            words = [*(voice.names[seat] for seat in plan.seats), square]
        case Action("choose") if plan.seats:
            words = [voice.names[plan.seats[0]]]
        case _:
            words = list(plan.action.args)
    return " ".join([plan.action.verb, *words])


def _reason(strategy: Strategy, plan: Plan, voice: Voice) -> str:
    view = strategy.view
    names = listed(voice.names[seat] for seat in plan.seats)
    room = view.board.rooms[plan.room].short_name if plan.room else ""
    match plan.aim:
        case "accuse" | "trapdoor" if likely(view).solutions == 1:
            return "only one solution is left, so all that matters is to name it first"
        case "accuse":
            chance = percent(likely(view).chance)
            return f"it has a {chance} chance, and waiting to be sure would more likely lose"
        case "trapdoor":
            chance = percent(likely(view).chance)
            return f"your best guess has a {chance} chance, and it is time to head for the trapdoor"
        case "room" if view.deck_size:
            return f"for the time it takes, {room} is the best place for a hint or a hunch"
        case "room":
            professor = view.cards.professors[plan.room]
            if view.cards.bit(professor) & view.sheet.doubtful:
                return f"only in {room} can you ask about {view.cards.hints[professor].short}"
            return f"for the time it takes, a hunch in {room} should teach you most"
        case "hunch":
            named = view.cards.mask((view.cards.professors[plan.room], *plan.action.args))
            doubtful = view.cards.ids(named & view.sheet.doubtful)
            tested = [view.cards.hints[card].short for card in doubtful]
            if not tested or strategy.information.worth_of(plan.room, plan.action.args) < 0.01:
                return "little is left to learn here, and this gives little away"
            own = view.cards.ids(view.cards.mask(plan.action.args) & view.hand)
            bluffs = listed(view.cards.hints[card].short for card in own)
            bluff = f", and naming your own {bluffs} keeps the others guessing" if own else ""
            return f"asking about {listed(tested)} should rule out most solutions{bluff}"
        case "draw":
            return "you see a card for certain, and keep it from the others"
        case "bump":
            danger = max(strategy.rivals.danger(seat, _SOON) for seat in plan.seats)
            if danger > 0.2:
                return f"{names} may be about to win, and the Great Hall is a long way back"
            return f"it sets {names} back, and shows you a card"
        case "block":
            return f"it shuts the door of {room} on the player inside"
        case "aside":
            return "your hat cannot get on, and this clears the Ghost out of the way"
        case "show":
            return f"of the cards that you may show, it tells {names} least"
        case "peek":
            return f"a card of {names}'s is the likeliest to be news"
        case "pass":
            return "nothing else would gain you anything"
