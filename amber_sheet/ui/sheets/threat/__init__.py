"""Holds a threat's sheet."""
