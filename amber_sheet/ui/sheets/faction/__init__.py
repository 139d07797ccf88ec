"""Holds the sheet of a faction."""
