"""The game's state in words, for the window, the PDF and the terminal."""
