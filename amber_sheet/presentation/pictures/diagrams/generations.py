"""Gives each person of a family a row: children below their parents, and spouses level where they can be."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from graphlib import TopologicalSorter

Pair = tuple[str, str]


def without_loops(descents: Iterable[Pair]) -> list[Pair]:
    """The (parent, child) pairs, less any that would make someone their own ancestor."""
    kept, parents = [], defaultdict[str, list[str]](list)
    for parent, child in dict.fromkeys(descents):
        ancestors, seen = [parent], {parent}
        for one in ancestors:
            ancestors += [other for other in parents[one] if other not in seen]
            seen.update(parents[one])
        if child not in seen:
            kept.append((parent, child))
            parents[child].append(parent)
    return kept


def generations(people: Sequence[str], descents: Sequence[Pair], marriages: Iterable[Pair]) -> dict[str, int]:
    """Each person's row, from 0. `descents` must have no loop."""
    rows, groups = dict.fromkeys(people, 0), {one: [one] for one in people}
    # Descent goes first, so that a marriage across generations gives way to it.
    for one, other, step in (*((*pair, 1) for pair in descents), *((*pair, 0) for pair in marriages)):
        if groups[one] is not groups[other]:
            shift = rows[one] + step - rows[other]
            stays, moves = groups[one], groups[other]
            if len(moves) > len(stays):
                stays, moves, shift = moves, stays, -shift
            for member in moves:
                rows[member] += shift
                groups[member] = stays
            stays += moves
    parents: dict[str, list[str]] = {one: [] for one in people}
    for parent, child in descents:
        parents[child].append(parent)
    for one in TopologicalSorter(parents).static_order():
        rows[one] = max([rows[one], *(rows[parent] + 1 for parent in parents[one])])
    top = min(rows.values(), default=0)
    return {one: row - top for one, row in rows.items()}
