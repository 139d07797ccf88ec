"""Holds the parts shared by the sheets of objects, locations and shadows (worlds), together called things."""
