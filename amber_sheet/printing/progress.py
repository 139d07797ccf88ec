"""Defines how typesetting reports its progress."""

from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    """A step says what is being done, and how many steps are done out of how many."""

    doing: str
    done: int = 0
    of: int = 2


Progress = Callable[[Step], object]
