"""Holds the session panel, where the clock is moved and dice are rolled during play."""
