"""Finds the files that ship with the program."""

from pathlib import Path


def resource(name: str, folder: str = "resources") -> Path:
    """Inside the package in a wheel, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / folder
    return (inside if inside.is_dir() else package.parent / folder) / name
