"""Each file's edits, and whose value wins where two files differ."""
