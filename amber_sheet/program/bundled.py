"""Finds the files that ship with the program."""

from pathlib import Path


def resource(name: str, folder: str = "resources") -> Path:
    """A wheel keeps them inside the package; a checkout keeps them beside it."""
    package = Path(__file__).parents[1]
    inside = package / folder
    return (inside if inside.is_dir() else package.parent / folder) / name
