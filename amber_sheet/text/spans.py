"""Measures positions in text: where an edit made its change, and how Qt counts characters."""

from bisect import bisect_left
from collections.abc import Sequence


def shared_ends(old: Sequence[object], new: Sequence[object], most: int) -> tuple[int, int]:
    """Return the lengths of the common prefix and the common suffix of two sequences.

    The suffix is measured first, and is limited to `most` items. The prefix never overlaps the suffix.
    """
    shorter = min(len(old), len(new))
    tail = bisect_left(range(1, min(most, shorter) + 1), True, key=lambda n: old[-n:] != new[-n:])
    return bisect_left(range(1, shorter - tail + 1), True, key=lambda n: old[:n] != new[:n]), tail


def utf16_length(text: str) -> int:
    """Return a text's length in UTF-16, which is how Qt counts."""
    return len(text.encode("utf-16-le")) // 2


def index_from_utf16(text: str, position: int) -> int:
    """Convert a position in UTF-16 code units, as Qt reports it, to an index into the Python string."""
    return len(text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))
