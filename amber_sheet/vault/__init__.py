"""Bringing in and writing out a vault, which is Obsidian's word for a folder of Markdown notes."""
