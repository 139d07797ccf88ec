"""The session panel."""
