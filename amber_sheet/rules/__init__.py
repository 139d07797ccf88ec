"""Holds the rules of the game. This package never uses Qt or saved files, reads the time or rolls dice."""
