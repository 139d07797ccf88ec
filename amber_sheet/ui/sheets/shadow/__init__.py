"""Holds the sheet of a shadow (one of the game's many worlds)."""
