"""A faction's sheets."""
