"""The file format, safe writing, backups, recovery and settings."""
