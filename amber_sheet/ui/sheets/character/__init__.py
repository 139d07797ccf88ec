"""A character's sheets."""
