"""Holds the open campaign with its undo history, and the Qt models that update when the campaign changes."""
