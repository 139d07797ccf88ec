"""Brings a folder of Markdown notes (a vault, as Obsidian calls it) into a campaign, and writes one out."""
