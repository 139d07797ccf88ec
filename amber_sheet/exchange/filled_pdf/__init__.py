"""Reads a filled PDF sheet as a player's changes."""
