"""Holds the sheet of a scheme."""
