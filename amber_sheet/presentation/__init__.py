"""Puts the campaign into words and pictures for the window, the PDF and the terminal, without Qt."""
