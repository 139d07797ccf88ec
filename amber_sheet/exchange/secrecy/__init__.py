"""The one gate for all that players get, and a player's copy."""
