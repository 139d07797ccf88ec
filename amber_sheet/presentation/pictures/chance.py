"""The painter's choices, the same on every run and machine."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A fixed run of choices for one part of one picture, so that no part disturbs another.

    It uses only `Random.random`, the one method whose results Python promises to keep.
    """

    def __init__(self, seed: str, part: str) -> None:
        self._next = Random(f"{seed} {part}").random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[int(self._next() * len(choices))]

    def happens(self, likelihood: float) -> bool:
        return self._next() < likelihood
