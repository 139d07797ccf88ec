"""Puts the game's state into words for the window, the PDF and the terminal."""
