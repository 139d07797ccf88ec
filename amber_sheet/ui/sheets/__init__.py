"""A sheet for each kind of record."""
