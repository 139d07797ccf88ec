"""The pages and the tree of records at the window's left."""
