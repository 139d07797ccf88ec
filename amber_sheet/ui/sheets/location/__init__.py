"""The sheet of a location."""
