"""The campaign in words and pictures, for the window, the PDF and the terminal. No Qt."""
