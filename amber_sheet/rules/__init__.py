"""Holds the rules of the game, which use no Qt, saved files, clock or dice of their own."""
