"""Holds the session panel, where the user advances game time and rolls dice during play."""
