"""Tracks a file's facts and edits, and decides which of two files has the last word on each fact."""
