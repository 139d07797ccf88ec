"""Checking that a window can be opened, and starting the application."""
