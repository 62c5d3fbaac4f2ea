"""A decision as it is put to a person: a question and its options, the likeliest first."""

from collections.abc import Iterator

from hogwarts_mud.engine.decision import Ask
from hogwarts_mud.engine.events import HIDDEN_WORDS, Seat
from hogwarts_mud.engine.text import Offer, Option
from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.trivia import asks, plans
from hogwarts_mud.games.trivia.board import CATEGORIES, HALL, SPELL
from hogwarts_mud.games.trivia.cards import BETWEEN_TWO
from hogwarts_mud.games.trivia.routes import Route
from hogwarts_mud.games.trivia.text.drawing.signs import NAMES
from hogwarts_mud.games.trivia.text.wording import letters, rule
from hogwarts_mud.games.trivia.view import TriviaView
from hogwarts_mud.text.clean import quoted
from hogwarts_mud.text.style import counted, listed

BARE_LINE = "bare line"  # the verb for words typed at a question without `answer`
_PASS = Option("pass", "pass")
_MOST_SPELLS = 5


def offer(view: TriviaView, ask: Ask, voice: Voice) -> Offer:
    seat = view.seat
    assert seat
    match ask:
        case asks.Roll():
            return _roll(view, seat, ask, voice)
        case asks.Move():
            ways = plans.ranked_routes(view, seat, ask.routes)
            options = [Option(f"move {w.end.place}", label(view, seat, w, ask.roll)) for w in ways]
            goal = "Which way?" if view.charms_wanted(seat) else "Head for home:"
            question = f"You rolled {ask.roll}. {goal}"
            return Offer(f"move {ask.roll}", question, options, "a number, or `move WHERE`")
        case asks.Trade():
            return _trade(plans.spare_charms(view, seat))
        case asks.ChooseCategory():
            options = [Option(f"choose {key}", name) for key, name in CATEGORIES.items()]
            name = voice.names[ask.answerer]
            question = f"Pick {name}'s final question:"
            if view.charms_wanted(ask.answerer):
                question = f"{name} is home, so needs no more charms. {question}"
            return Offer("pick a category", question, options, "a number, or `choose CATEGORY`")
        case asks.Answer():
            return _answer(view, seat, ask)
        case asks.Pick():
            keys, about = letters(ask.choices), view.asked[-1].question
            options = [
                Option(f"answer {c}", c, key) for c, key in zip(ask.choices, keys, strict=True)
            ]
            hint = listed((f"`{key}`" for key in keys), "or")
            return Offer("pick one", "Which?", options, hint, BARE_LINE, about=about)
        case asks.SideAnswer():
            return _side_answer(ask, voice.names[view.asked[-1].seat])
        case asks.MayCall():
            no_card = "Hermione may be called now, but you lack the card."
            question = f"Challenge {voice.names[ask.answerer]}?" if ask.holds else no_card
            return _window("Hermione?", question, "hermione", ask.holds)
        case asks.MayCounter():
            threat = rule(view.board, ask.card._replace(target="self")).replace("their", "your")
            if ask.card.effect in BETWEEN_TWO:
                threat = f"{voice.names[ask.caster]} is about to {threat}"
            else:
                threat = f"You are about to {threat}"
            question = threat + (". Counter it?" if ask.holds else ", and you cannot counter it.")
            return _window("counter?", question, "counter", ask.holds)
        case asks.MayAppeal():
            return _window("appeal?", "Should that have counted?", "appeal", True)
        case asks.Vote():
            options = [Option("vote yes", "yes, count it"), Option("vote no", "no")]
            question = f"Is {quoted(ask.typed, 90)} good enough for {quoted(ask.answer, 60)}?"
            if ask.typed == HIDDEN_WORDS:
                question = (
                    f"You cannot see their words. Trust that they meant {quoted(ask.answer, 60)}?"
                )
            return Offer("judge an appeal", question, options, "`yes` or `no`")
    raise TypeError(f"no offer for {ask.kind}")


def _trade(spare: list[str]) -> Offer:
    keep = Option("pass", "keep your charms")
    if not spare:
        question = "You have no spare charm to trade here."
        return Offer("trade", question, [keep], "Enter, or `trade CHARM`", on_enter="pass")
    options = [*(Option(f"trade {charm}", f"the spare {charm}") for charm in spare), keep]
    question = "Trade a spare charm for a new one?"
    return Offer("trade", question, options, "a number, `trade CHARM` or `pass`")


def _side_answer(ask: asks.SideAnswer, answerer: str) -> Offer:
    keys = letters(ask.choices)
    options = [Option(f"side {c}", c, key) for c, key in zip(ask.choices, keys, strict=True)]
    question = f"Know it? Type a secret side answer. It closes when {answerer} answers."
    question = "Your secret side answer?" if options else question
    what = ", ".join(f"`{key}`" for key in keys) or "your answer"
    hint = f"{what}, or Enter to skip; `set side off` stops these"
    return Offer("side answer", question, options, hint, BARE_LINE, on_enter="pass")


def _window(headline: str, question: str, verb: str, may: bool) -> Offer:
    if may:
        return Offer(headline, question, [_PASS, Option(verb, verb)], f"`{verb}` or `pass`")
    hint = "Enter; this hides your spells, and `set autopass on` skips it"
    return Offer("pass", question, [Option("pass", "carry on")], hint, on_enter="pass")


def _roll(view: TriviaView, seat: Seat, ask: asks.Roll, voice: Voice) -> Offer:
    spells = list(_spells(view, seat, voice))[:_MOST_SPELLS]
    verb, question = "roll", "Cast a spell, or roll:" if spells else "Your roll:"
    if ask.at_home:
        verb, question = "ready", "The final question is waiting:"
    elif seat in view.detained:
        rolls = listed(map(str, view.release_rolls(seat)), "or")
        question = f"In detention. Roll {rolls} to get out:" if rolls else "No roll beats 11:"
    elif view.has_new_spare and view.charms_wanted(seat) and plans.spare_charms(view, seat):
        question = f"Only different charms count: trade a spare in the Hall. {question}"
    options = [Option(verb, verb), *spells]
    if spells:
        return Offer(verb, question, options, f"a number, `{verb}` or `cast SPELL [NAME]`")
    return Offer(verb, question, options, f"Enter, or `{verb}`", on_enter=verb)


def _spells(view: TriviaView, seat: Seat, voice: Voice) -> Iterator[Option]:
    for card in {card.kind: card for card in view.hand}.values():
        if target := plans.best_target(view, seat, card):
            name = voice.names[target] if card.target == "player" else ""
            aimed = f"{card.name} at {name}" if name else card.name
            yield Option(f"cast {card.kind} {name}".strip(), aimed)


def label(view: TriviaView, seat: Seat, route: Route, roll: int) -> str:
    board, place = view.board, route.end.place
    if place == view.houses[seat]:
        return f"enter {board.name(place)}!"
    kind = board.kinds.get(place)
    text = "Entrance Hall" if place == HALL else board.name(place)
    text = "Spell space" if kind == SPELL else text
    notes = [f"+{counted(route.spells, 'spell')}"] if route.spells > (kind == SPELL) else []
    if not view.charms_wanted(seat):
        notes.append(f"{counted(plans.steps_home(view, seat, route.end), 'step')} from home")
    if view.place(seat) == HALL:
        text = NAMES[kind] if kind in CATEGORIES else text  # so that four ways fit a small window
        notes.insert(0, f"{board.spoke_of[route.path[0].place]} exit")
    if len(route.path) > roll:
        notes.append("skips a taken space")
    return f"{text} ({', '.join(notes)})" if notes else text


def _answer(view: TriviaView, seat: Seat, ask: asks.Answer) -> Offer:
    asked = view.asked[-1]
    wins = asked.final if asked.seat == seat else view.is_home(seat)
    question = "Type your answer to win!" if wins else "Type your answer to draw two charms."
    option = Option("choices", f"Or ask for the `choices`{'' if wins else ', for one'}.")
    hint = "your answer, or `choices`"
    if ask.no_choices:
        option = Option("answer no idea", "To give up, type `no idea`.")
        hint = "your answer, or `no idea`"
    if ask.again:
        question = "Be more specific."
    return Offer("answer", question, [option], hint, BARE_LINE, about=asked.question)
