"""Holds the dialogs that give players their copies (Hand Out) and merge their edits back (Take In)."""
