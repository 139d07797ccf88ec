"""Holds the sheet of a realm (worlds and locations that are ruled as one), and the model behind the sheet."""
