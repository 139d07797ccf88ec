"""Routes the tree's lines so that no two families ever share a stretch of one.

Heights are counted in bands: the cards of row `r` are band `2r`, and the gap above them is band `2r - 1`.
"""

from bisect import bisect, bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, count

from amber_sheet.presentation.pictures.diagrams.diagram import (
    CARD_TALL,
    CARD_WIDE,
    CELL_TALL,
    CELL_WIDE,
    WORDS_TALL,
    Connection,
    Figure,
    Stroke,
)
from amber_sheet.presentation.pictures.drawing import Point

FIRST_LANE, LANE_GAP, LANES_IN_A_GAP = 24, 11, 4
FOOT = CARD_TALL + WORDS_TALL
# How far to either side an upright line may be moved, the plainest first. The last are for a crowd.
NUDGES = (0, 22, -22, 33, -33, 11, -11, *(side * (n + 0.5) for n in range(38) for side in (1, -1)))


class TreeLines:
    def __init__(self, at: Mapping[str, Figure], rows: Mapping[str, int], tops: Sequence[float]) -> None:
        self._at, self._rows, self._tops = at, rows, tops
        self._cards = defaultdict[int, list[float]](list)
        for key, figure in at.items():
            insort(self._cards[rows[key]], figure.x)
        # By band: the places of upright lines, in order, each with its family.
        self._uprights = defaultdict[int, list[tuple[float, int]]](list)
        # By row: the stretches that are taken in each lane of the gap above it.
        self.lanes = defaultdict[int, list[list[tuple[float, float]]]](list)
        self._gutters = Counter[tuple[int, int]]()
        # Where the children of each couple hang from, with its row.
        self._knots: dict[frozenset[str], tuple[float, float, int]] = {}
        self._family = 0

    def _upright(self, x: float, bands: Iterable[int], most: float = 40) -> float:
        """Take the free place nearest to `x` in all these bands."""
        taken = [self._uprights[band] for band in bands]

        def room(at: float) -> float:
            near = (
                one for line in taken for one in line[bisect(line, (at - 11,)) : bisect(line, (at + 11,))]
            )
            return min((abs(at - other) for other, family in near if family != self._family), default=11)

        tries = [x + nudge for nudge in NUDGES if abs(nudge) <= most]
        found = next((at for at in tries if room(at) >= 10), None) or max(tries, key=room)
        for line in taken:
            insort(line, (found, self._family))
        return found

    def _lane(self, row: int, across: Collection[float]) -> float:
        """Take a free lane above a row for the stretch that spans these places, and return its height."""
        left, right, lanes = min(across), max(across), self.lanes[row]
        free = (
            n
            for n, lane in enumerate(lanes)
            if all(right < start - 9 or left > end + 9 for start, end in lane)
        )
        if (n := next(free, len(lanes))) == len(lanes):
            lanes.append([])
        lanes[n].append((left, right))
        return self._tops[row] - FIRST_LANE - n * LANE_GAP

    def _is_clear(self, row: int, left: float, right: float) -> bool:
        """Whether no card of a row has its middle between these places."""
        return bisect(self._cards[row], left) >= bisect_left(self._cards[row], right)

    def _down(self, x: float, y: float, row: int, to: int, *, from_knot: bool = False) -> list[Point]:
        """A course from a point in `row` to the gap above the row `to`, round any cards between."""
        x = self._upright(x, [2 * row + 1, *[2 * row] * from_knot], 11 if from_knot else 40)
        if to == row + 1:
            return [(x, y)]
        places = (x + side * step for step in count(0, 13) for side in (1, -1))
        reach = CARD_WIDE / 2 + 14
        gutter = next(
            at
            for at in places
            if at > 0 and all(self._is_clear(r, at - reach, at + reach) for r in range(row + 1, to))
        )
        gutter = self._upright(gutter, range(2 * row + 1, 2 * to), 11)
        lane = self._lane(row + 1, (x, gutter))
        return [(x, y), (x, lane), (gutter, lane)]

    def _beside(self, key: str, side: int) -> float:
        """A free height for a line that leaves one side of a card."""
        figure, row = self._at[key], self._rows[key]
        gutter = row, bisect_left(self._cards[row], figure.x) + (side > 0)
        self._gutters[gutter] += 1
        return figure.y + CARD_TALL / 2 - 55 * (1 - 0.75 ** (self._gutters[gutter] - 1))

    def stand_together(self, one: str, other: str) -> bool:
        left, right = sorted(self._at[key].x for key in (one, other))
        return self._rows[one] == self._rows[other] and self._is_clear(self._rows[one], left, right)

    def marriage(self, one: str, other: str, *, secret: bool) -> Connection:
        """If they stand apart, it comes in at the side of `other`, and their children hang from there."""
        self._family += 1
        one, other = sorted((one, other), key=self._rows.__getitem__)
        start, end, row = self._at[one], self._at[other], self._rows[other]
        side = 1 if start.x > end.x else -1
        edge, y = end.x + side * CARD_WIDE / 2, self._beside(other, side)
        if self.stand_together(one, other):
            points = [(start.x - side * CARD_WIDE / 2, y), (edge, y)]
            knot = end.x + side * CELL_WIDE / 2
        else:
            if self._rows[one] == row:
                points = [(self._upright(start.x - side * 22, [2 * row - 1], 20), start.y)]
            else:
                points = self._down(start.x, start.y + FOOT, self._rows[one], row)
            turn = self._upright(edge + side * 44, [2 * row - 1, 2 * row], 11)
            lane = self._lane(row, (points[-1][0], turn))
            points += [(points[-1][0], lane), (turn, lane), (turn, y), (edge, y)]
            knot = edge + side * 17
        if not secret:
            self._knots[frozenset((one, other))] = knot, y + 3, row
        return Connection(tuple(points), Stroke.MARRIAGE, secret, family=self._family)

    def descent(
        self, parents: Sequence[str], children: Sequence[str], look: Connection
    ) -> Iterator[Connection]:
        """The lines of one brood, in the stroke of `look`, whose label goes above the first child."""
        self._family += 1
        look, row = look._replace(family=self._family), min(map(self._rows.__getitem__, children))
        ends = [(self._upright(self._at[child].x, [2 * row - 1]), self._at[child].y) for child in children]
        if knot := self._knots.get(frozenset(parents)):
            sources = [self._down(*knot, row, from_knot=True)]
        else:
            sources = [
                self._down(self._at[one].x, self._at[one].y + FOOT, self._rows[one], row) for one in parents
            ]
        across = [x for x, _ in (*(source[-1] for source in sources), *ends)]
        bar, plain = self._lane(row, across), look._replace(label="")
        yield plain._replace(points=((min(across), bar), (max(across), bar)))
        yield from (plain._replace(points=((x, y), (x, bar))) for x, y in ends)
        for n, source in enumerate(sources):
            x, y = source[-1]
            points = (*source, (x, max(y, bar - 14)), (x, bar))
            yield (plain if n else look)._replace(points=points, label_point=len(source))


def tops_of_rows(rows: int, lanes: Mapping[int, Sequence[object]]) -> list[float]:
    """Each row's height on the page, with gaps that are deep enough for their lanes."""
    first = FIRST_LANE + LANE_GAP * len(lanes[0]) if lanes.get(0) else 0
    steps = (
        CELL_TALL + LANE_GAP * max(0, len(lanes.get(row, ())) - LANES_IN_A_GAP) for row in range(1, rows)
    )
    return list(accumulate(steps, initial=float(first)))
