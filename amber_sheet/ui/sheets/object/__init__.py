"""The sheet of an object."""
