"""A shadow's sheets."""
