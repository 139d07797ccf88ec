"""Lays out the family tree and the web of ties, for the window and the PDF alike."""
