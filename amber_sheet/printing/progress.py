"""How typesetting reports its progress."""

from collections.abc import Callable
from typing import NamedTuple


class ProgressReport(NamedTuple):
    doing: str
    done: int = 0
    of: int = 2


Progress = Callable[[ProgressReport], object]
