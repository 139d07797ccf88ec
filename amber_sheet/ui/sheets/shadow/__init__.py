"""Holds the sheet of a shadow."""
