"""The campaign in words and pictures, shared by the window, the PDF and the terminal. No Qt."""
