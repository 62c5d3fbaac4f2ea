"""`help`, made from the commands' own definitions and a few pages of text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from hogwarts_mud.commands import game_verbs, table_options
from hogwarts_mud.commands.call import Call
from hogwarts_mud.commands.command import Command, CommandSet, Meanings
from hogwarts_mud.commands.help_topics import TOPICS
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.style import FAINT, TITLE, TYPED, Line, Span, line, marked, page, plain

_USAGE_COLUMNS = 24
# A command, and the topic that follows its line.
_SHOWN_WITH = {"team": "teams", "adjust": "handicaps", "handicap": "handicaps", "keys": "keys"}


def help_commands(sets_for: Callable[[Call], Sequence[CommandSet]]) -> CommandSet:
    """The set with `help` in it. `sets_for` gives the sets that it is to describe."""
    commands = CommandSet("Anywhere", for_spectators=True, mid_question=True)

    def complete(call: Call, typed: Sequence[str]) -> Iterable[str]:
        return () if typed else _meanings(call, sets_for(call))

    @commands.command("help [TOPIC]", "This list, or more on one thing.", "?", complete=complete)
    async def show_help(call: Call) -> None:
        if call.rest:
            topics = _topics(call, sets_for(call))
            call.reply(topics[choice("topic", call.rest, topics)])
        else:
            call.reply(_overview(call, sets_for(call)))

    return commands


def _overview(call: Call, sets: Sequence[CommandSet]) -> list[Line]:
    """Lists every command. A player gets the game's own, and only such others as suit them."""
    sections: dict[str, list[Command]] = defaultdict(list)
    for each in sets:
        if each.for_games:
            sections[each.heading] += each.commands if call.in_game else ()
        else:
            is_listed = Command.suits if call.in_game else Command.is_allowed
            sections[each.heading] += (one for one in each.commands if is_listed(one, call))
    rows = [row for section in sections.items() for row in _section(call, *section)]
    more = ", ".join(f"`help {topic}`" for topic in [*call.app.games, *_pages(call)])
    return [*rows, marked(f"More: {more}.", FAINT)]


def _pages(call: Call) -> dict[str, list[Line]]:
    pages = defaultdict(list, {topic: page(text) for topic, text in TOPICS.items()})
    for game in call.games:
        for topic, text in game.text.help_pages.items():
            pages[topic] += page(text)
    return pages


def _topics(call: Call, sets: Sequence[CommandSet]) -> dict[str, list[Line]]:
    pages, topics = _pages(call), _pages(call)
    for each in reversed(sets):
        topics |= {name: _rows(call, one) for name, one in each.by_name.items() if not one.verb}
    for key, game in call.app.games.items():
        verbs_of_its_own = _section(call, game.title, game_verbs.commands(game).commands)
        topics[key] = [*topics.get(key, ()), *verbs_of_its_own]  # after a command of that name
        topics[key] += (marked(f"Option: {each}") for each in table_options.described(game))
    # A verb that two games have is explained for both, or for the one being played.
    verbs = [command for each in sets for command in each.commands if command.verb]
    for name in {verb.name for verb in verbs}:
        topics[name] = [row for verb in verbs if verb.name == name for row in _rows(call, verb)]
    for name, topic in _SHOWN_WITH.items():
        topics[name] = [*topics[name], *pages[topic]]
    return topics


def _meanings(call: Call, sets: Sequence[CommandSet]) -> Meanings:
    """Each topic, with its page's heading or else its command's summary."""
    about = {name: one.summary for each in reversed(sets) for name, one in each.by_name.items()}
    about |= {topic: plain(rows[0]) for topic, rows in _pages(call).items()}
    topics = _topics(call, sets).items()
    return Meanings({k: about.get(k) or plain(rows[0]) for k, rows in topics if len(k) > 1})


def _section(call: Call, heading: str, commands: Iterable[Command]) -> list[Line]:
    rows = [row for command in commands for row in _rows(call, command)]
    return [line(Span(heading, TITLE)), *rows] if rows else []


def _rows(call: Call, command: Command) -> list[Line]:
    usage, summary = Span(command.usage, TYPED), marked(command.summary)
    gap = max(_USAGE_COLUMNS - len(command.usage), 2)
    if (
        len(command.usage) + gap + len(command.summary.replace("`", ""))
        < call.visit.preferences.columns
    ):
        return [line(usage, " " * gap, summary)]
    return [line(usage), line("    ", summary)]
