"""`help`, made from the commands' own definitions and a few pages of text."""

from collections.abc import Iterable, Sequence

from hogwarts_mud.castle.scoring import (
    FOR_EACH_RIVAL,
    FOR_FINISHING,
    FOR_WINNING,
    RATED_MEETINGS_A_DAY,
)
from hogwarts_mud.commands import (
    account,
    anywhere,
    hosting,
    operating,
    playing,
    replaying,
    seating,
    standings,
    talking,
    walking,
)
from hogwarts_mud.commands.command import Call, Command, Group
from hogwarts_mud.engine.game import AnyGame, Verb
from hogwarts_mud.text.match import choice
from hogwarts_mud.text.style import FAINT, TITLE, TYPED, Line, Span, line, marked, page

# These are for those whom they are offered to alone, and come before the others of their name.
SPECIAL_GROUPS = (replaying.group, operating.group)
GROUPS: tuple[Group, ...] = tuple(
    module.group
    for module in (playing, hosting, seating, talking, anywhere, walking, account, standings)
)
_USAGE_COLUMNS = 24
_TOPICS = {
    "keys": """
# Keys
Tab completes what is legal now. Up and Down recall earlier lines.
PageUp and PageDown scroll the log. Enter turns a page, and Esc closes it.
The arrows, Home, End and Ctrl-A, E, K, U, W and Y edit the line; Ctrl-C clears it.
Ctrl-L redraws the screen. Ctrl-D on an empty line quits.
""",
    "pace": """
# Pace
A table's pace is set when it opens, as in `play mystery pace=untimed`. It is `instant`, `fast`, \
`normal`, `slow` or `untimed`, and says how long people have for a decision and how long bots \
pause. An `untimed` table waits days for its players, who may disconnect, or type `away`. \
If one keeps it waiting too long, any other can call a bot with `standin NAME`. \
Elsewhere, when your time runs out a sensible move is played for you, and if that \
keeps happening a bot stands in until you type something.
""",
    "teams": """
# Teams
Up to six people can share a seat and its hand, and the first to act acts for all. Before the \
start, `join 3 team=Owls` makes that team or joins it, and `join 3 team=Ann` joins Ann. \
`team WORDS` talks to your team alone.
""",
    "handicaps": """
# Options and handicaps
Before the start, the host can `adjust pace=slow`. In trivia, `adjust charms=4` changes how many \
charms everyone needs, `adjust Ann charms=4` changes it for Ann, and `adjust final=off` drops the \
final question. `play` and `host` take the same options, and `charms=4,6` goes seat by seat.
""",
    "account": """
# Accounts
`register NAME` keeps your name, your settings and your seats, gives you a house, and counts your \
games. Next time, `login NAME`. To be signed in by your SSH key instead, connect once as link@ in \
place of play@, and `login` there. See also `keys`, `password`, `export` and `delete account`.
""",
    "ratings": f"""
# Ratings and points
Whether a game is rated is settled at its start, and shown before. It takes accounts in two seats, \
the usual options, no pack, and teams of one size. Two accounts can play {RATED_MEETINGS_A_DAY} \
rated games of each kind together in 24 hours. Finishing any game earns your house \
{FOR_FINISHING} points, and winning {FOR_WINNING} more, with {FOR_EACH_RIVAL} for each rival in a \
rated one. You gain nothing if you leave, if `auto`, a stand-in or the clock made \
most of your decisions, or if no opposing account really played. A loss always counts.
""",
    "private": """
# Private tables
`host trivia private` opens a table that is not listed and cannot be watched. Friends need its \
code, or an `invite`. `watch=on` or `watch=off` decides for any table whether it can be watched.
""",
    "levels": """
# Levels
In Mystery an `easy` bot ticks off the cards that it has seen, and a `normal` bot also reasons \
from who showed a card and who had none. A `hard` bot works out the odds, and may gamble. In \
trivia the three differ in how often they know an answer. No bot sees more than its own seat does.
""",
}
# A command, and the topic that follows its line.
_SHOWN_WITH = {"team": "teams", "adjust": "handicaps", "handicap": "handicaps", "keys": "keys"}


def special(call: Call) -> list[Command]:
    return [each for group in SPECIAL_GROUPS[::-1] for each in group.commands if each.suits(call)]


def _row(entry: Command | Verb) -> list[Line]:
    usage, summary = Span(entry.usage, TYPED), marked(entry.summary)
    gap = max(_USAGE_COLUMNS - len(entry.usage), 2)
    if len(entry.usage) + gap + len(entry.summary.replace("`", "")) < 80:
        return [line(usage, " " * gap, summary)]
    return [line(usage), line("    ", summary)]


def _section(heading: str, entries: Iterable[Command | Verb]) -> list[Line]:
    rows = [row for entry in entries for row in _row(entry)]
    return [line(Span(heading, TITLE)), *rows] if rows else []


def _game_section(game: AnyGame) -> list[Line]:
    return _section(game.title, game.verbs)


def _topics(call: Call) -> dict[str, list[Line]]:
    topics = {name: page(text) for name, text in _TOPICS.items()}
    for command in (*(each for group in GROUPS for each in group.commands), *special(call)):
        topics |= dict.fromkeys([command.name, *command.aliases], _row(command))
    for key, game in call.castle.games.items():
        topics[key] = _game_section(game)
    # A verb that two games have is explained for both, or for the one being played.
    verbs = [verb for game in call.games for verb in game.verbs]
    for verb in verbs:
        topics[verb.name] = [row for each in verbs if each.name == verb.name for row in _row(each)]
    for name, topic in _SHOWN_WITH.items():
        topics[name] = [*topics[name], *page(_TOPICS[topic])]
    return topics


def _complete_topic(call: Call, typed: Sequence[str]) -> Iterable[str]:
    return () if typed else (topic for topic in _topics(call) if len(topic) > 1)


@anywhere.group.command(
    "help [TOPIC]",
    "This list, or more on one thing.",
    "?",
    for_spectators=True,
    complete=_complete_topic,
)
async def show_help(call: Call) -> None:
    if call.rest:
        topics = _topics(call)
        call.person.reply(topics[choice("topic", call.rest, topics)])
        return
    table = call.castle.playing_at(call.person)
    rows = _game_section(table.game) if table else []
    for group in SPECIAL_GROUPS:
        rows += _section(group.heading, (each for each in group.commands if each.suits(call)))
    for group in GROUPS:
        if table and group not in (playing.group, talking.group):
            rows += _section(group.heading, (each for each in group.commands if each.suits(call)))
        elif table or group is not playing.group:
            usable = (c for c in group.commands if c.for_spectators or not call.person.only_watches)
            rows += _section(group.heading, usable)
    more = ", ".join(f"`help {topic}`" for topic in [*call.castle.games, *_TOPICS])
    call.person.reply([*rows, marked(f"More: {more}.", FAINT)])
