"""Positions in text: where an edit made its change, and how Qt counts characters."""

from bisect import bisect_left
from collections.abc import Sequence


def shared_ends(old: Sequence[object], new: Sequence[object], most: int) -> tuple[int, int]:
    """The lengths of the common prefix and the common suffix, which never overlap.

    The suffix is measured first, and is at most `most` long.
    """
    shorter = min(len(old), len(new))
    tail = bisect_left(range(1, min(most, shorter) + 1), True, key=lambda n: old[-n:] != new[-n:])
    return bisect_left(range(1, shorter - tail + 1), True, key=lambda n: old[:n] != new[:n]), tail


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def index_from_utf16(text: str, position: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))
