"""Holds the rules of play at the table: dice, moves, Respect, the clock, and what is in force."""
