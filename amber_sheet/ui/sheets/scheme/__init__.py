"""A scheme's sheets."""
