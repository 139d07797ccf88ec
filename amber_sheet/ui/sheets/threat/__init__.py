"""A threat's sheets."""
