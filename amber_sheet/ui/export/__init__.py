"""The dialog that exports a PDF or prints."""
