"""Defines form rows (the data that each control shows), their Qt models, and the row-to-control binding."""
