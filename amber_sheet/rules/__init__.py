"""The game. No Qt, no saved files, no clock and no dice of its own."""
