"""Asking the castle's characters about things, and answering a professor's question."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.app.descriptions import spoken
from hogwarts_mud.castle import nouns
from hogwarts_mud.castle.lore import Character, Quiz
from hogwarts_mud.castle.rooms import sentence
from hogwarts_mud.commands.arguments import words_given
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command, CommandSet
from hogwarts_mud.commands.exploring import is_exploring, named, require_exploring
from hogwarts_mud.engine.features import AsksQuestions
from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.text.refusals import Illegal, NotUnderstood
from hogwarts_mud.text.style import BOLD, Line, Span, line, listed, marked, page

commands = CommandSet("In the castle", offered=is_exploring)
_FOR_A_QUESTION = ("question", "points", "house points", "test")
_QUESTIONS_TO_CHOOSE_FROM = 50
_FOR_THE_RULES = ("rules", "games", "lesson", "play")


def _here(call: Call) -> dict[str, Character]:
    return call.app.castle.characters_with(call.visit)


def _topics(call: Call, key: str) -> list[str]:
    lore = call.app.castle.lore
    character = lore.characters[key]
    return [
        *lore.topics_of(key),
        *(_FOR_THE_RULES[:1] if character.lesson else ()),
        *(_FOR_A_QUESTION[:1] if character.quiz else ()),
    ]


def _asks(call: Call, key: str) -> dict[str, str]:
    """Each topic, by the command that raises it."""
    return {
        f"ask {key} {'for a' if topic == _FOR_A_QUESTION[0] else 'about'} {topic}": topic
        for topic in _topics(call, key)
    }


def topic_rows(call: Call, key: str) -> list[Line]:
    """A row each, since on a narrow screen one link would run into the next."""
    return [marked(f"- `{each}`") for each in _asks(call, key)]


def _speak(call: Call, key: str, rows: Sequence[Line]) -> None:
    """Sends a character's words, and as data what could be said next."""
    castle, visit = call.app.castle, call.visit
    options = {command: sentence(topic) for command, topic in _asks(call, key).items()}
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
    return () if not key or typed[2:] else _topics(call, key) if typed[1:] else ["about"]


@commands.command(
    "ask WHO [about THING]", "Talk to a character in the room.", "talk", complete=_complete
)
async def ask(call: Call) -> None:
    require_exploring(call)
    here, typed = _here(call), f" {call.rest.lower()} "
    who, _, topic = typed.partition(" about " if " about " in typed else " for ")
    if not topic:
        who, topic = _without_about(call, who)
    if not nouns.stems(who) and here and not topic:
        call.reply([row for key in here for row in _introduction(call, key)])
    elif key := named(call, here, who) if nouns.stems(who) else _likeliest(call, topic):
        call.app.castle.turn_to(call.visit, key)
        rows = await _reply(call, key, topic) if topic.strip() else _introduction(call, key)
        _speak(call, key, rows)
    else:
        raise _nobody(call, who)


def _likeliest(call: Call, topic: str) -> str | None:
    """Whoever here lists the topic, or else the first."""
    listing = [(_topics(call, key), key) for key in _here(call)]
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
        character = castle.lore.characters[key]
        room = castle.cast.room_of(character)
        where = f"{sentence(character.name)} is in {castle.plan.rooms[room].name}: `go {room}`."
        return NotUnderstood(where)
    if call.app.visits.with_name(who.strip()):
        return NotUnderstood("That is a player. `say WORDS` and `tell NAME WORDS` talk to them.")
    if here := listed((f"`ask {key}`" for key in _here(call)), "or"):
        return NotUnderstood(f"Nobody here answers to that. You could {here}.")
    return NotUnderstood("There is nobody here to ask. Try another room on the `map`.")


def _introduction(call: Call, key: str) -> list[Line]:
    character = _here(call)[key]
    name = line(Span(sentence(character.name), BOLD))
    hello = spoken(character.hello or character.greeting or character.shrug, call.visit)
    return [name, hello, *topic_rows(call, key)]


def _texts(character: Character) -> list[nouns.Named[str]]:
    return [(nouns.names_in(names), text) for names, text in character.topics.items()]


def on_hearing(call: Call, key: str, words: str) -> list[Line]:
    """What a character makes of words that were not put as a question."""
    if text := nouns.best(words, _texts(_here(call)[key])):
        return [spoken(text, call.visit)]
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
        if nouns.best(typed, [(_FOR_THE_RULES, True)]):
            which = listed((f"`ask {key} about {name}`" for name in games), "or")
            return [marked(f"Which game? You could {which}.")]
    if character.quiz and nouns.best(typed, [(_FOR_A_QUESTION, True)]):
        return await _question(call, character.quiz)
    if text := nouns.best(typed, topics):
        return [spoken(text, visit)]
    return [spoken(character.shrug, visit), *topic_rows(call, key)]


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
