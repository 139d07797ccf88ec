"""Edits notes with a little Markdown and mentions, and lists what links to a record."""
