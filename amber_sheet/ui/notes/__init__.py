"""Edits notes, which can hold simple Markdown and mentions (links to records).

Also lists the notes that link to a given record.
"""
