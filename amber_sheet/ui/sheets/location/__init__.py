"""A location's sheets."""
