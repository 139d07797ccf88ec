"""Shows the tree of pages and records at the window's left."""
