"""Removes secrets from everything that is given or shown to players, and makes each player's copy."""
