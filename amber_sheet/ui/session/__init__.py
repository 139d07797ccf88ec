"""The session panel, with the clock and the dice."""
