"""The sheet of a faction."""
