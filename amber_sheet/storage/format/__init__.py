"""Turns a file's bytes into a campaign, and back."""
