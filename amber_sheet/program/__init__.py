"""Holds what concerns the program itself: its version, bundled files, licences and garbage collection."""
