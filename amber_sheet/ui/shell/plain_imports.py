"""Loads Qt without its hook into `import`."""

import builtins
from importlib import import_module


def load_qt() -> None:
    """The hook reads the source of each later module, to offer it snake_case names, which we do not use."""
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain
