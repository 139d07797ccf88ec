"""Holds the sheet of a location."""
