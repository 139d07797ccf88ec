"""Holds the base classes, models and controls that the sheets of several kinds share."""
