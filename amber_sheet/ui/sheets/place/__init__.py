"""Holds the sheet of a realm and its model."""
