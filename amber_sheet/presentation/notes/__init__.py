"""Reads and edits the small subset of Markdown that notes use."""
