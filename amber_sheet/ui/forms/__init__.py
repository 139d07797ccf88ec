"""Rows, and the controls that are bound to them. It knows nothing of the game."""
