"""A record's picture on its sheet, and the ways to change it."""
