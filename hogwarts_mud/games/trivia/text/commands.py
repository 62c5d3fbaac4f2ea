"""Reading a typed command as an action, and completing one. The ask checks that it is legal."""

from collections.abc import Sequence

from hogwarts_mud.engine.decision import PASS, Action, Ask
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.text import Intent, Verb
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia import asks, plans
from hogwarts_mud.games.trivia.board import CATEGORIES
from hogwarts_mud.games.trivia.cards import OUT_OF_TURN, Card
from hogwarts_mud.games.trivia.text import offers
from hogwarts_mud.games.trivia.text.drawing.signs import SHORT_NAMES
from hogwarts_mud.games.trivia.text.wording import letters
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.questions.judge.verdict import RIGHT, judge
from hogwarts_mud.questions.question import Question
from hogwarts_mud.text.clean import quoted, whole_number
from hogwarts_mud.text.match import Names, choice, words
from hogwarts_mud.text.refusals import Ambiguous, Illegal, NotUnderstood
from hogwarts_mud.text.style import listed

_SKIPPED_IN_A_CAST = ("at", "on", "with", "wingardium")
VERBS = (
    Verb(
        "roll",
        "roll",
        "Roll the die. In your house, `ready` asks for the question.",
        aliases=("ready",),
    ),
    Verb(
        "move",
        "move WHERE",
        "Choose a way: a category, `hall`, `home` or a spoke.",
        aliases=("go",),
    ),
    Verb("answer", "answer WORDS", "Answer a question. The words alone will do.", is_answer=True),
    Verb("side", "side WORDS", "Answer another's question in secret. The words will do.", "side"),
    Verb("choices", "choices", "Hear the choices. A right answer then earns one charm."),
    Verb("cast", "cast SPELL [NAME]", "Play a spell, before you roll."),
    Verb("hermione", "hermione", "With that card: challenge someone's question.", may_be_text=True),
    Verb("counter", "counter", "With a Counter Spell: stop a card aimed at you."),
    Verb("pass", "pass", "Let a chance to challenge, counter or trade go by."),
    Verb("trade", "trade CHARM", "In the Entrance Hall: swap a charm for a new one."),
    Verb("choose", "choose CATEGORY", "Pick the category of someone's final question."),
    Verb("appeal", "appeal", "Ask the other people to overrule the judge."),
    Verb("vote", "vote yes|no", "Decide someone's appeal."),
    Verb("hand", "hand", "Your charms and spells.", "report", aliases=("spells", "charms")),
    Verb("reach", "reach", "Where your roll, or each roll, could take you.", "report"),
    Verb("notes", "notes", "The questions so far, with their answers.", "report"),
)
_GIVING_UP = {"no idea", "i have no idea", "i dont know", "dont know", "idk", "dunno", "no clue"}
_GIVING_UP |= {"give up", "i give up"}


def read(view: TriviaView, ask: Ask, voice: Voice, verb: str, rest: str) -> Intent:
    seat = view.seat
    assert seat
    match verb, ask:
        case "ready", asks.Roll():
            return Intent(asks.ROLL)
        case "cast", asks.Roll():
            return _cast(view, seat, voice, rest)
        case "cast", asks.MayCall() | asks.MayCounter():
            return Intent(Action(_spell(view, words(rest)).effect))
        case "move", asks.Move():
            return Intent(Action("move", (_destination(view, seat, ask, rest),)))
        case "trade", asks.Trade():
            names = {charm.id: charm.name for charm in view.cards.charms.values()}
            return Intent(Action("trade", (Names("charm", names, typos=True).one(rest),)))
        case "choose", asks.ChooseCategory():
            return Intent(Action("choose", (Names("category", CATEGORIES, typos=True).one(rest),)))
        case "vote", asks.Vote():
            return Intent(Action("vote", (choice("vote", rest, ("yes", "no")),)))
        case "answer", asks.Answer():
            return Intent(_answer(rest))
        case offers.BARE_LINE, asks.Answer():
            _refuse_a_command(view, voice, rest)
            return Intent(_answer(rest))
        case "answer" | "side" | offers.BARE_LINE, asks.SideAnswer():
            if verb == offers.BARE_LINE:
                _refuse_a_command(view, voice, rest)
            return Intent(_side_answer(view, ask, rest))
        case offers.BARE_LINE, asks.Pick():
            is_choice = words(rest) in map(words, ask.choices)
            return Intent(_pick(view, ask, rest if is_choice else rest.removeprefix("choose ")))
        case "answer" | "choose", asks.Pick():
            return Intent(_pick(view, ask, rest))
    return Intent(Action(verb))


def _answer(typed: str) -> Action:
    if not typed:
        raise NotUnderstood("Answer what? Type your answer after `answer`, or by itself.")
    return asks.GIVE_UP if " ".join(words(typed)) in _GIVING_UP else Action("answer", (typed,))


def _side_answer(view: TriviaView, ask: asks.SideAnswer, typed: str) -> Action:
    if (action := _answer(typed)) == asks.GIVE_UP:
        return PASS
    return _pick(view, ask, typed) if ask.choices else action


def _refuse_a_command(view: TriviaView, voice: Voice, typed: str) -> None:
    """Refuses `cast leviosa` or `trade owl`, typed too early or late, but not "cast iron"."""
    verb, *named = words(typed) or [""]
    spells = [f"{card.kind} {card.name}" for card in view.cards.spells.values()]
    takes = {
        "cast": [*spells, *voice.names.values(), "wingardium at on with"],
        "trade": [f"{charm.id} {charm.name}" for charm in view.cards.charms.values()],
        "move": [*CATEGORIES.values(), *view.board.spoke_of.values(), "to entrance hall home"],
        "choose": list(CATEGORIES.values()),
        "vote": ["yes no"],
    }
    if named and set(named) <= set(words(" ".join(takes.get(verb, ())))):
        raise Illegal(
            f"You cannot `{verb}` while a question is waiting. "
            f"If that was your answer, type `answer {verb} {' '.join(named)}`."
        )


def _pick(view: TriviaView, ask: asks.Pick | asks.SideAnswer, typed: str) -> Action:
    """Finds the choice that was typed. A line that fits none is refused, and is not wrong."""
    keys = letters(ask.choices)
    by_letter = dict(zip(keys, ask.choices, strict=True))
    found = [each for each in ask.choices if each == typed]
    found = found or [
        each for key, each in by_letter.items() if key == typed.lower().strip("().[]")
    ]
    for each in ask.choices if not found else ():
        others = tuple(other for other in ask.choices if other != each)
        if judge(Question(view.asked[-1].question, each, (), others), typed) == RIGHT:
            found.append(each)
    if not found and (said := set(words(typed)) - {"a", "an", "the"}):
        found = [each for each in ask.choices if said <= set(words(each))]
    if len(found) != 1:
        advice = listed((f"`{key}`" for key in keys), "or")
        raise NotUnderstood(f"{quoted(typed)} is not one of the choices. Type {advice}.")
    return Action("pick", (found[0],))


def _spell(view: TriviaView, named: Sequence[str]) -> Card:
    if not view.hand:
        raise Illegal("You have no spells. A Spell space gives one.")
    hand = {card.kind: card for card in view.hand}
    names = {kind: card.name for kind, card in hand.items()}
    return hand[Names("spell of yours", names, typos=True).one(" ".join(named))]


def _cast(view: TriviaView, seat: Seat, voice: Voice, rest: str) -> Intent:
    rivals = Names("opponent", {other: voice.names[other] for other in view.left_of(seat)})
    typed = words(rest)
    named = [word for word in typed if word not in _SKIPPED_IN_A_CAST]
    if typed and typed[-1] in _SKIPPED_IN_A_CAST and typed[-1:] in map(words, voice.names.values()):
        named.append(typed[-1])  # a player may be called "On"
    target = None
    is_a_spell = any(named == words(card.name) for card in view.hand)
    if len(named) > 1 and rivals.candidates(named[-1]) and not is_a_spell:
        target = rivals.one(named.pop())
    card = _spell(view, named)
    if card.effect in OUT_OF_TURN:
        raise Illegal(f"{card.name} is played on another's turn. You will be asked when it can be.")
    if card.target != "player" and target:
        raise Illegal(f"{card.name} is not aimed at anyone: `cast {card.kind}`.")
    if card.target == "player" and target is None:
        if len(view.seats) > 2:
            names = listed((voice.names[other] for other in view.left_of(seat)), "or")
            raise Ambiguous(f"At whom? It goes `cast {card.kind} NAME`, with {names}.")
        (target,) = view.left_of(seat)
    works = card.target == "house" or view.affects(card, seat, target or seat)
    waste = "" if works else f"{card.name} would do nothing just now. Cast it anyway?"
    return Intent(asks.cast(card, target), waste)


def _destination(view: TriviaView, seat: Seat, ask: asks.Move, typed: str) -> str:
    ways = plans.ranked_routes(view, seat, ask.routes)
    number = whole_number(typed)
    if number is not None and 1 <= number <= len(ways):
        return ways[number - 1].end.place
    names = {way.end.place: offers.label(view, seat, way, ask.roll) for way in ways}
    typed = typed.lower().removeprefix("to ")
    if typed in ("home", "house"):
        return min(ways, key=lambda way: plans.steps_home(view, seat, way.end)).end.place
    known_as = (*CATEGORIES.items(), *SHORT_NAMES.items())
    kind = next((kind for kind, name in known_as if name.lower() == typed), typed)
    exact = [place for place in names if view.board.kinds.get(place) == kind]
    return exact[0] if len(exact) == 1 else Names("way", names, typos=True).one(typed)


def complete(view: TriviaView, ask: Ask, voice: Voice, typed: Sequence[str]) -> list[str]:
    """The words that may come next. None is from an answer, unless the choices have been read."""
    commands = [option.command for option in offers.offer(view, ask, voice).options]
    match ask:
        case asks.Roll():
            casts = (action.args for action in ask.actions()[1:])
            commands[1:] = [
                f"cast {view.cards.spells[card].kind} {voice.names[int(aim[0])] if aim else ''}"
                for card, *aim in casts
            ]
        case asks.Trade():
            commands += [f"trade {charm}" for charm in ask.charms]
        case asks.Pick():
            commands = [f"answer {key}" for key in letters(ask.choices)]
        case asks.Answer(no_choices=""):
            commands.append("answer no idea")
    split = (command.lower().split() for command in commands)
    following = (each[len(typed)] for each in split if each[: len(typed)] == list(typed) != each)
    return list(dict.fromkeys(following))
