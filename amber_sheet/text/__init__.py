"""Writes, compares and counts text, with no knowledge of the game."""
