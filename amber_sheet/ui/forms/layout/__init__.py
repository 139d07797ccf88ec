"""Arranges widgets, and gives them colours, help text and a tab order."""
