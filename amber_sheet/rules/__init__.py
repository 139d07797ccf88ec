"""The rules of the game, with no Qt, saved files, wall clock or dice of their own."""
