"""Making copies, and merging files by their history. Uses no Qt, and reads or writes no files."""
