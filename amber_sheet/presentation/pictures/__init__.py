"""Holds the colours and layouts that the window and the PDF share."""
