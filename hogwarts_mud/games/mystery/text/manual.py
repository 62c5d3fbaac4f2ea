"""The rules as `rules` gives them. docs/mystery.md has the finer points."""

BRIEFING = (
    "A professor, culprit, spell and victim are hidden under the Trapdoor. Visit classrooms to "
    "rule out the rest, then be first there to name them. See `rules`."
)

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
`hunch draco leviosa ron` names three cards along with that room's professor, and each opponent \
who holds any of the four shows you one, in secret. A visit needs a fresh entry.
Your checklist fills itself, from the cards you see and from everyone's answers. "Has none" is \
about a hand at that moment, so it says most once the deck is empty. `why CARD` explains a mark. \
Alone with bots you may also ask for a `hint` or the `odds`, and after any game for a `review`.

# Upstairs
The Library, Filch's Office, History of Magic and the trapdoor are shut until green cards open a \
way. Keys bridge the gaps in the passageways. Footsteps join two distant squares, one step apart.

# The Ghost
Peeves, the Ghost, bumps each opponent on his path to the Great Hall, and you see one random card \
of theirs. One green card makes its holder safe from him. \
He enters no room, but on a doorstep he blocks the door. If a turn finds you trapped in a \
classroom, move the Ghost or test another hunch there.

# Pointing the finger
When a roll reaches the trapdoor you may `accuse snape draco leviosa ron`. Get all four right and \
you win. Otherwise you are expelled, and your cards are dealt to the others.
"""

HELP_PAGES = {
    "levels": """
In Mystery an `easy` bot ticks off the cards that it has seen, and a `normal` bot also reasons \
from who showed a card and who had none. A `hard` bot works out the odds, and may gamble.
""",
}
