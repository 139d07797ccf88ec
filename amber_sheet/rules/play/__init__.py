"""The rules of play: rolls, moves, Respect, the clock and what is in force."""
