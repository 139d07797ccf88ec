"""Holds the open campaign with its undo history, and the models that follow it."""
