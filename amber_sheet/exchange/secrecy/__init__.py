"""Cutting the secrets from all that players are given or shown."""
