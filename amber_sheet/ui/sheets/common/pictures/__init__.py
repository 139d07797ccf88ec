"""Shows a record's picture on its sheet, and lets the user change it."""
