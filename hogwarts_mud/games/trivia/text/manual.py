"""The rules as `rules` gives them. docs/trivia.md has the finer points."""

BRIEFING = "Answer questions to collect different charms, then race home. See `rules`."
SPECTATORS_BRIEFING = "The players answer questions for charms, then race home. See `rules`."

RULES = """
# The Sorcerer's Stone Trivia Game
Collect six different charms by answering questions on the first book. Then get into your house \
and answer a final question. `charms=N` and `final=off` change that when a table opens.

# Your turn
`cast` any spells, then `roll`. You leave the Entrance Hall by a spoke and go clockwise round the \
ring, using the whole roll; where there is a choice of way, you are asked. From a space that is \
taken you go on to the next. Each Spell space that you pass or land on gives you a spell. Stop in \
the Entrance Hall and you may `trade` a charm for a new one: a spare does not count.

# Questions
On a category space, just type your answer: spelling need not be perfect. If it is right you take \
two charms. Ask for the `choices` first and it earns one, as does a question that comes with \
them. If your answer is also a command, type `answer map`. A wrong answer brings a curse. If the \
judge is unfair, `appeal` to the other people at the table; `report` flags a bad question.

# Side answers
When a question is someone else's, type your own answer anyway. It stays secret, is marked when \
the answer is revealed, and scores a point on the side, which changes nothing on the board. Enter \
skips one, and `set side off` stops them.

# Spells and curses
Your spells are secret, and wait until you cast them. Curses, and spells that hurt their holder, \
are played at once. Detention holds you until you roll what `map` lists for it, cast your way \
out, or reach your third turn.

# Out of turn
When someone is asked a question, a player with the `hermione` card may call it. They must then \
answer without the choices, and if they are wrong the caller answers. A Counter Spell lets you \
`counter` a card that someone else sets off at you. So that a pause gives nothing away to other \
people, everyone who holds any spell is asked both times: press Enter, or let the few seconds go by.

# Winning
With enough charms you may turn in at your house's corner, with no exact roll. The player on your \
left picks a category. The question is a hard one, with no choices. If you are wrong, take a curse \
and try again next turn. Losing a charm does not put you out. Swapping places with a housemate \
who is inside gets you in with no charms at all.
"""

HELP_PAGES = {
    "levels": """
In trivia `easy`, `normal` and `hard` bots differ in how often they know an answer.
""",
    "handicaps": """
In trivia, `adjust charms=4` changes how many charms everyone needs, `adjust Ann charms=4` changes \
it for Ann, and `adjust final=off` drops the final question. `charms=4,6` goes seat by seat.
""",
}
