"""Reading and editing notes, and listing those that mention a record."""
