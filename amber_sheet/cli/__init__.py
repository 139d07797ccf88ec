"""The command line."""

from amber_sheet.cli.arguments import main

__all__ = ["main"]
