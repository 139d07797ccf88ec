"""Defines how typesetting reports its progress."""

from collections.abc import Callable
from typing import NamedTuple


class ProgressReport(NamedTuple):
    """One progress report: what is being done, how many steps are finished, and how many there are in all."""

    doing: str
    done: int = 0
    of: int = 2


Progress = Callable[[ProgressReport], object]
