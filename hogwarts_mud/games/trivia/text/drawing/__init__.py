"""The parts of trivia's panel: the board, the players, the spells and the question."""
