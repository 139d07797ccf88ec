"""The game's state in words."""
