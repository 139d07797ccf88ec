"""Holds the dialog that exports a PDF or prints."""
