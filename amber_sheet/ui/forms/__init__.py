"""Rows and the controls bound to them, with no knowledge of the game."""
