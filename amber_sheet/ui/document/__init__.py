"""The open campaign, its undo history, and the models that follow it."""
