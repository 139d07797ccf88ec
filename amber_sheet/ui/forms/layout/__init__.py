"""Arranging widgets, and giving them colours, help and a tab order."""
