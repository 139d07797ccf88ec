"""Holds the sheet of an object."""
