"""Defines rows, the item models that hold them, and the binding that ties a control to a row."""
