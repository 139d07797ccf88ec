"""Handles the file format, safe writing, backups, recovery and settings, without Qt."""
