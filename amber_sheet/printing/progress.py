"""How far a PDF has come."""

from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    doing: str
    done: int = 0
    of: int = 2


Progress = Callable[[Step], object]
