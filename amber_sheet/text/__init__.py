"""How we write, compare and count text. It knows nothing of the game."""
