"""The rules as `rules` gives them. docs/mystery.md has the finer points."""

from hogwarts_mud.games.mystery.events import DEDUCTIONS, ODDS, SEEN

BRIEFING = "Work out the four cards under the Trapdoor, then go and name them. See `rules`."
SPECTATORS_BRIEFING = "The players race to work out the four cards under the Trapdoor. See `rules`."
HELP_BRIEFINGS = {
    SEEN: "No help in this game: you `mark` your own sheet.",
    DEDUCTIONS: "The sheet helps you. For no help: `host mystery help=seen`.",
    ODDS: "The sheet helps you. For no help: `play mystery help=seen`.",
}

RULES = """
# Mystery at Hogwarts
A professor caught a culprit casting a spell on a victim. Those four cards are under Fluffy's \
Trapdoor, and the other 19 are in hands or in the Hint Deck. Any card that you see is not the \
answer. Find the four, get to the trapdoor first, and name them.

# Your turn
The dice roll themselves. Use the total for your hat (`move potions`, `move k7`) or for the Ghost \
(`ghost oak`). On doubles you may move both. Each crest plays a green card first; one that \
sends you to a classroom gives you a visit there before you move.
A move takes the whole roll, in any direction, never jumps a piece and never revisits a square. \
Entering a room ends it early, and so does being stopped in a passageway upstairs.

# In a classroom
Do one of two things. `draw` takes a card from the Hint Deck, while it lasts. \
`hunch` asks that room's professor whether they caught a culprit casting a spell on a victim. Pick \
the cards from lists, or type `hunch draco leviosa ron`. Each opponent who holds any of the four \
shows you one, in secret. A visit needs a fresh entry.

# Your sheet
Cards that you see are ticked off. With `help=seen`, as in rated games, the rest is up to you: \
`mark ron oak lacks` (or `has`, or `maybe`) notes what a player holds, and `mark ron no` rules a \
card out. End with `clear` to rub out. \
"Has none" is about a hand at that moment, so it says most once the deck is empty.
With `help=deductions` the sheet fills itself from everyone's answers, and `why CARD` explains it. \
`why CARD NAME` explains a sign in a player's column. \
`help=odds`, usual when you are alone with bots, adds `hint` and `odds`. After any game, `review` \
shows who was ahead in each round, and your best and costliest moves.

# Upstairs
The Library, Filch's Office, History of Magic and the trapdoor are shut until green cards open a \
way. Keys bridge the gaps in the passageways. Footsteps join two distant squares, one step apart.

# The Ghost
Peeves, the Ghost, bumps each opponent on his path to the Great Hall, and you see one random card \
of theirs. One green card makes its holder safe from him. \
He enters no room, but on a doorstep he blocks the door. If a turn finds you trapped in a \
classroom, move the Ghost or test another hunch there.

# Pointing the finger
When a roll reaches the trapdoor you may `accuse`, and name the four cards. Get all four right and \
you win. Otherwise you are expelled, and your cards are dealt to the others.
"""

HELP_PAGES = {
    "levels": """
In Mystery an `easy` bot ticks off the cards that it has seen, and a `normal` bot also reasons \
from who showed a card and who had none. A `hard` bot watches how you play, and may bluff.
""",
    "sheet": """
# How much help in Mystery
Add one to `play mystery` or `host mystery`, or `adjust` it before the start.
`help=seen`: you work it all out yourself, and `mark` your own sheet. Rated games have this, and \
there `auto` and stand-ins never accuse.
`help=deductions`: the sheet works it out for you, and the best option is listed first.
`help=odds`: the same, and you may ask for a `hint` or the `odds`.
""",
}
