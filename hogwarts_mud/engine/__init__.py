"""Events, decisions, chance and the arbiter, and what a game must supply."""
