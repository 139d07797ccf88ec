"""Holds the graphical interface, which is the only part of the program that imports Qt."""
