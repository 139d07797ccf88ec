"""Finds a course for a line that keeps clear of names and pictures, on the map and in the web of ties."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import cos, dist, inf, pi, sin

from amber_sheet.presentation.pictures.drawing import Point
from amber_sheet.presentation.pictures.svg import Box

# The distance between a course's points, and the side of a cell in which boxes are filed.
STEP, CELL = 6, 170
# How far a line may bow to either side, the plainest first.
BOWS = (0, 30, -30, 65, -65, 100, -100, 135, -135, 180, -180, 260, -260)
Course = list[Point]


class Boxes:
    """Boxes filed by the cells that they touch, so that those near a point are found at once."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        self._by_cell: dict[tuple[int, int], list[Box]] = {}
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for cell in _cells_under(box):
            self._by_cell.setdefault(cell, []).append(box)

    def overlap(self, box: Box) -> bool:
        return any(box.overlaps(other) for cell in _cells_under(box) for other in self._by_cell.get(cell, ()))

    def cover(self, x: float, y: float) -> bool:
        near = self._by_cell.get((int(x // CELL), int(y // CELL)), ())
        return any(left < x < left + width and top < y < top + height for left, top, width, height in near)


def _cells_under(box: Box) -> Iterator[tuple[int, int]]:
    columns = range(int(box.left // CELL), int(box.right // CELL) + 1)
    return product(columns, range(int(box.top // CELL), int(box.bottom // CELL) + 1))


def corner_cut(start: Point, corner: Point, end: Point) -> Course:
    """Points at most `STEP` apart on a curve from start to end that cuts the corner."""
    count = int(2 * max(dist(start, corner), dist(corner, end)) / STEP) + 1

    def along(axis: int, share: float) -> float:
        return (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * corner[axis] + share**2 * end[axis]

    return [(along(0, n / count), along(1, n / count)) for n in range(count + 1)]


def arch(start: Point, end: Point, bow: float) -> Course:
    """Points about `STEP` apart on an arch from start to end, which rises by `bow` at its middle."""
    length = max(1.0, dist(start, end))
    across, down = end[0] - start[0], end[1] - start[1]
    count = int((length + 3 * abs(bow)) / STEP) + 1
    # It leaves each end sideways, which takes it clear of the name under that end.
    steps = (
        ((1 - cos(n * pi / count)) / 4 + n / count / 2, bow * sin(n * pi / count) / length)
        for n in range(count + 1)
    )
    return [(start[0] + across * on + down * out, start[1] + down * on - across * out) for on, out in steps]


def clearest(courses: Iterable[Course], faults: Callable[[Course], Iterable[float]]) -> Course:
    """The first course with no fault, or else the one whose faults add up to the least."""
    least, best = inf, Course()
    for course in courses:
        total = 0.0
        for fault in faults(course):
            if (total := total + fault) >= least:
                break
        else:
            least, best = total, course
        if not least:
            break
    return best
