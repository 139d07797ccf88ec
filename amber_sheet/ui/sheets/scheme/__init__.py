"""The sheet of a scheme."""
