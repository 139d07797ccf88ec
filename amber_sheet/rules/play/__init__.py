"""Holds the rules of play: dice rolls, moves, Respect (a currency), game time and temporary effects."""
