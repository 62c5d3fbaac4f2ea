"""Asking the castle's characters about things, and answering a professor's question."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app.descriptions import spoken
from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.lore import Character, Quiz
from hogwarts_mud.castle.rooms import sentence
from hogwarts_mud.commands.arguments import words_given
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command, CommandSet
from hogwarts_mud.commands.exploring import (
    FOR_A_QUESTION,
    FOR_THE_RULES,
    asks_of,
    is_exploring,
    named,
    require_exploring,
    topic_rows,
    topics_of,
    way_to,
)
from hogwarts_mud.commands.sights import in_place_of
from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.text.match import words
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import BOLD, Line, Span, line, listed, marked, page

commands = CommandSet("In the castle", offered=is_exploring)
_QUESTIONS_TO_CHOOSE_FROM = 50
_NO_ANSWER = "You wait politely, but no answer comes."


def _here(call: Call) -> dict[str, Character]:
    return call.app.castle.characters_with(call.visit)


def _speak(call: Call, key: str, rows: Sequence[Line]) -> None:
    """Sends a character's words, and as data what could be said next."""
    castle, visit = call.app.castle, call.visit
    options = {command: sentence(topic) for command, topic in asks_of(call, key).items()}
    for thing, each in castle.lore.carried(castle.finds.of(visit)).items():
        options[f"give {thing} to {key}"] = f"Give {each.name}"
    if (put := castle.quizzing.waiting_for(visit)) and put.quiz == castle.lore.characters[key].quiz:
        options = {f"answer {letter}": choice for letter, choice in put.choices.items()}
    data = {"id": key, "options": [{"command": c, "label": label} for c, label in options.items()]}
    call.send(Text(rows, asked_for=True, topic="character", data=data))


def _complete(call: Call, typed: Sequence[str]) -> Iterable[str]:
    if not typed:
        return _here(call)
    key = named(call, _here(call), typed[0])
    return () if not key or typed[2:] else topics_of(call, key) if typed[1:] else ["about"]


@commands.command(
    "ask WHO [about THING]", "Talk to a character in the room.", "talk", complete=_complete
)
async def ask(call: Call) -> None:
    require_exploring(call)
    here, (who, topic) = _here(call), _who_and_topic(call)
    if not nouns.stems(who) and here and not topic:
        call.reply([row for key in here for row in _introduction(call, key)])
    elif key := named(call, here, who) if nouns.stems(who) else _likeliest(call, topic):
        call.app.castle.turn_to(call.visit, key)
        if topic.strip():
            _speak(call, key, [heading(call, key), *await _reply(call, key, topic)])
        else:
            _speak(call, key, _introduction(call, key))
    elif not addressee(call) and (rows := in_place_of(call, _NO_ANSWER, who)):
        call.reply(rows)
    else:
        raise _nobody(call, who)


def _who_and_topic(call: Call) -> tuple[str, str]:
    typed = f" {call.rest.lower()} "
    who, _, topic = typed.partition(" about " if " about " in typed else " for ")
    return (who, topic) if topic else _without_about(call, who)


def addressee(call: Call) -> str | None:
    """The character whom `ask` names first by its id, wherever it is."""
    known = call.app.castle.lore.characters
    return next((word for word in words(_who_and_topic(call)[0]) if word in known), None)


def heading(call: Call, key: str) -> Line:
    return line(Span(sentence(call.app.castle.lore.characters[key].name), BOLD))


def _likeliest(call: Call, topic: str) -> str | None:
    """Whoever here lists the topic, or else the first."""
    listing = [(topics_of(call, key), key) for key in _here(call)]
    return nouns.best(topic, listing) or next(iter(_here(call)), None)


def _without_about(call: Call, typed: str) -> tuple[str, str]:
    """The name and the topic in "professor snape potions"."""
    lore, parts = call.app.castle.lore, typed.split()
    own = nouns.all_stems(n for k, each in _here(call).items() for n in lore.names_of(k, each))
    count = next((i for i, word in enumerate(parts) if not nouns.stems(word) <= own), len(parts))
    who, topic = " ".join(parts[:count]), " ".join(parts[count:])
    return (who, topic) if nouns.stems(who) else (typed, "")


def _nobody(call: Call, who: str) -> NotUnderstood:
    castle = call.app.castle
    if key := named(call, dict(castle.lore.characters), who):
        return NotUnderstood(way_to(call, key))
    if call.app.visits.with_name(who.strip()):
        return NotUnderstood("That is a player. `say WORDS` and `tell NAME WORDS` talk to them.")
    if here := listed((f"`ask {key}`" for key in _here(call)), "or"):
        return NotUnderstood(f"Nobody here answers to that. You could {here}.")
    return NotUnderstood("There is nobody here to ask. Try another room on the `map`.")


def _introduction(call: Call, key: str) -> list[Line]:
    character = _here(call)[key]
    hello = spoken(character.hello or character.greeting or character.shrug, call.visit)
    return [heading(call, key), hello, *topic_rows(call, key)]


def _texts(character: Character) -> list[nouns.Named[str]]:
    return [(nouns.names_in(names), text) for names, text in character.topics.items()]


def on_hearing(call: Call, key: str, said: str) -> list[Line]:
    """What a character makes of words that were not put as a question."""
    if text := nouns.best(said, _texts(_here(call)[key])):
        return [heading(call, key), spoken(text, call.visit)]
    return _introduction(call, key)


def on_seeing(call: Call, key: str, thing: str) -> Line:
    castle, character = call.app.castle, _here(call)[key]
    names = castle.lore.names_of(thing, castle.lore.things[thing])
    text = next(filter(None, (nouns.exactly(name, _texts(character)) for name in names)), None)
    no_use = f"{sentence(character.name)} has no use for {castle.lore.things[thing].name}."
    return spoken(text or no_use, call.visit)


async def _reply(call: Call, key: str, typed: str) -> list[Line]:
    character, games, visit = _here(call)[key], call.app.games, call.visit
    topics = _texts(character)
    if text := nouns.exactly(typed, topics):
        return [spoken(text, visit)]
    if character.lesson:
        if game := nouns.best(typed, [([name], game) for name, game in games.items()]):
            return [spoken(character.lesson, visit), *page(game.text.rulebook)]
        if nouns.best(typed, [(FOR_THE_RULES, True)]):
            which = listed((f"`ask {key} about {name}`" for name in games), "or")
            return [marked(f"Which game? You could {which}.")]
    if character.quiz and nouns.best(typed, [(FOR_A_QUESTION, True)]):
        return await _question(call, character.quiz)
    if text := nouns.best(typed, topics):
        return [spoken(text, visit)]
    everyone = call.app.castle.lore.characters
    if other := named(call, _here(call), typed) or named(call, dict(everyone), typed):
        return _about_a_character(call, key, other)
    opening = f"{sentence(character.name)} leaves you to look for yourself."
    shrug = [spoken(character.shrug, visit), *topic_rows(call, key)]
    return in_place_of(call, opening, typed) or shrug


def _about_a_character(call: Call, key: str, other: str) -> list[Line]:
    speaker, subject = _here(call)[key], call.app.castle.lore.characters[other]
    if other == key:
        return [spoken(speaker.description, call.visit), *topic_rows(call, key)]
    opinion = (speaker.of_others or speaker.shrug).replace("{who}", subject.name)
    is_here = f"{sentence(subject.name)} is right here: `ask {other}`."
    where = is_here if other in _here(call) else way_to(call, other)
    return [spoken(opinion, call.visit), marked(where)]


async def _question(call: Call, quiz: Quiz) -> list[Line]:
    app = call.app
    if table := app.speech.rated_game_of(call.visit):  # since a wrong answer is given the right one
        raise Illegal(f"No questions until your rated game, {table.id}, is over.", "rated_game")
    box = next((game for game in app.games.values() if isinstance(game, AsksQuestions)), None)
    drawn = box.some_questions(app.tables.random, _QUESTIONS_TO_CHOOSE_FROM) if box else []
    put = await app.castle.quizzing.put(call.visit, quiz, drawn, app.tables.random)
    return [
        spoken(quiz.asks, call.visit),
        line(Span(put.question.as_read, BOLD)),
        marked(f"Type `answer WORDS`{', or choose:' if put.choices else '.'}"),
        *(line(marked(f"- `answer {letter}`: "), each) for letter, each in put.choices.items()),
    ]


def _is_likelier_an_answer(call: Call, command: Command) -> bool:
    """As "West Ham" and "name tags" are. It never sees the key, or wrong guesses would be free."""
    return bool(call.rest) and (" " not in command.usage or command.name == "name")


async def took_answer(call: Call, command: Command | None) -> bool:
    """While a professor waits, judges `answer WORDS`, a choice, or what is no command."""
    quizzing = call.app.castle.quizzing
    if not (put := quizzing.waiting_for(call.visit)):
        return False
    is_bare_answer = not call.masked and (
        command is None or put.chosen(call.typed) or _is_likelier_an_answer(call, command)
    )
    if call.verb != "answer" and not is_bare_answer:
        if call.verb == "say":
            call.notify("If that is for the professor, type `answer WORDS`.")
        return False
    typed = words_given(call, "a toad") if call.verb == "answer" else call.typed
    said = await quizzing.answer(call.visit, put, typed)
    rows = [spoken(each, call.visit) for each in said]
    if professor := next((k for k, each in _here(call).items() if each.quiz == put.quiz), None):
        _speak(call, professor, rows)
    else:
        call.reply(rows)
    return True


def advice_on_refusal(call: Call) -> str:
    is_asked = is_exploring(call) and call.app.castle.quizzing.waiting_for(call.visit)
    return " If that was your answer, type `answer WORDS`." if is_asked else ""
