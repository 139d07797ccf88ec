"""A player's copy, and the merge by ancestry. No Qt and no files."""
