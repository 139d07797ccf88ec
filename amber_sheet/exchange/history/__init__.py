"""What a file has seen: its facts, its edits, and which of two files has the last word."""
