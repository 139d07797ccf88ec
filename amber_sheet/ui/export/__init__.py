"""Exporting a PDF, and printing."""
