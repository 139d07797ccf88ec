"""Draws cards, landscapes and dice in the window."""
