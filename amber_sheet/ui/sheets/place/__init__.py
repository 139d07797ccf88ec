"""The sheet of a realm."""
