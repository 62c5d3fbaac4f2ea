"""The pages of `help` that are not about one command. A game can add to any, or bring its own."""

from hogwarts_mud.tables.scoring import (
    FOR_EACH_RIVAL,
    FOR_FINISHING,
    FOR_WINNING,
    RATED_MEETINGS_A_DAY,
)

TOPICS = {
    "keys": """
# Keys and the mouse
Tab completes what is legal now, or opens a menu. Tab, Shift-Tab and the arrows step through it, \
and Esc closes it.
Up and Down recall earlier lines. Right or End takes the grey rest of one.
Ctrl-R searches them, and again goes further back. Enter runs what it found, Esc keeps that to \
edit, and Ctrl-G gives up.
PageUp and PageDown scroll the log. Enter turns a page, and Esc closes it.
Left and Right on an empty line, or F2, change the tab under a board.
Click a square, a room, an option or a highlighted command; the wheel scrolls the log. To select \
text, hold Shift, or `set mouse off`.
Home and End, or Ctrl-A and E, go to the ends of the line. Alt-B and F go by words.
Ctrl-W and Alt-D cut the word before and after the cursor; Ctrl-U and K, all before and after. \
Ctrl-Y pastes, and Alt-Y then swaps that for an older cut.
Ctrl-T swaps two letters. Ctrl-Z or Ctrl-_ undoes. Ctrl-C clears the line.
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
Before the start, the host can `adjust pace=slow`. `adjust` alone lists a game's own options, \
some of which can be set for one seat. `play` and `host` take the same options.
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
the usual options, no pack, teams of one size, and no mix of people and programs. \
Two accounts can play {RATED_MEETINGS_A_DAY} \
rated games of each kind together in 24 hours. Finishing any game earns your house \
{FOR_FINISHING} points, and winning {FOR_WINNING} more, with {FOR_EACH_RIVAL} for each rival in a \
rated one. You gain nothing if you leave, if `auto`, a stand-in or the clock made \
most of your decisions, or if no opposing account really played. A loss always counts.
""",
    "programs": """
# Programs
If a computer plays your account, mark it with `program on`. Only an operator can undo that. It is \
then labelled wherever it goes, and is rated afresh, against other programs: see \
`leaderboard programs`. It earns no house points, and is on no daily board. A game with both \
people's accounts and programs is not rated.
""",
    "private": """
# Private tables
`host trivia private` opens a table that is not listed and cannot be watched. Friends need its \
code, or an `invite`. `watch=on` or `watch=off` decides for any table whether it can be watched.
""",
    "levels": """
# Levels
`level=L` chooses how well the bots play. No bot sees more than its own seat does.
""",
}
