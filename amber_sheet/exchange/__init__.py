"""Makes players' copies and merges files by their edit history. Uses no Qt, and reads or writes no files."""
