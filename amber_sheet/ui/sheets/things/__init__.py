"""Holds the parts shared by the sheets of things: objects, locations and shadows."""
