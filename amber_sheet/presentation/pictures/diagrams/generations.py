"""Gives each person of a family a row: children below their parents, and spouses level where they can be."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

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


def generations(
    people: Sequence[str], descents: Sequence[Pair], marriages: Collection[Pair]
) -> dict[str, int]:
    """Each person's row, from 0. `descents` must have no loop."""
    rows, groups = dict.fromkeys(people, 0), {one: [one] for one in people}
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
    # Spouses are levelled by moving the higher one down, unless one of them must stay above the other.
    level = {one: one for one in people}
    rows = _pushed_down(rows, descents, level)
    for one, other in sorted(marriages, key=lambda pair: abs(rows[pair[0]] - rows[pair[1]])):
        joined = {who: level[one] if head == level[other] else head for who, head in level.items()}
        with suppress(CycleError):
            rows = rows if rows[one] == rows[other] else _pushed_down(rows, descents, joined)
            level = joined
    used = {row: n for n, row in enumerate(sorted(set(rows.values())))}
    return {one: used[row] for one, row in rows.items()}


def _pushed_down(
    rows: Mapping[str, int], descents: Iterable[Pair], level: Mapping[str, str]
) -> dict[str, int]:
    """Put everyone below their parents, and those with the same key in `level` on one row.

    Raises CycleError if both cannot be.
    """
    lowest: dict[str, int] = {}
    for one, key in level.items():
        lowest[key] = max(rows[one], lowest.get(key, rows[one]))
    above: dict[str, list[str]] = {key: [] for key in lowest}
    for parent, child in descents:
        above[level[child]].append(level[parent])
    for key in TopologicalSorter(above).static_order():
        lowest[key] = max([lowest[key], *(lowest[other] + 1 for other in above[key])])
    return {one: lowest[key] for one, key in level.items()}
