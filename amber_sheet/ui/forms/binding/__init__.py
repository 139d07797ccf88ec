"""Rows, the item models that hold them, and what ties a control to a row."""
