"""Removes secrets from all that players get, and makes each player's copy."""
