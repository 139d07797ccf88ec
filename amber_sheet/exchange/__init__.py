"""A player's copy, and the three-way merge. No Qt and no files."""
