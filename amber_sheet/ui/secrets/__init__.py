"""Setting who sees a record, and checking what players would learn."""
