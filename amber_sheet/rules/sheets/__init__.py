"""The rules for one record's sheet: its numbers, who holds and sees it, and the edits to it."""
