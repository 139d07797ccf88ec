"""Holds a character's two sheets, one for playing and one for editing."""
