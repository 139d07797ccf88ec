"""A realm's sheets."""
