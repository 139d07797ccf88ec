"""Checks that a window can be opened, and starts the application."""
