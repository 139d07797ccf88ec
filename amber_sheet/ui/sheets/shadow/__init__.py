"""The sheet of a shadow."""
