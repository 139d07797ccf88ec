"""Keeps the map's names clear: of each other, and of the lines between shadows.

Positions are given in the layout's cells. Boxes and lines are in units, of which a cell is `WIDE` by `TALL`.
"""

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, groupby, product
from math import cos, dist, inf, pi, sin, tau
from operator import itemgetter
from typing import TypeVar

from amber_sheet.presentation.pictures.svg import Box

WIDE, TALL = 170, 160
RADIUS, POLE_RADIUS = 38, 46
# From the middle of a shadow's picture: its name and caption below, and its realm's name above.
NAME, REALM_NAME = Box(-72, 47, 144, 40), Box(-80, -68, 160, 18)
STEP = 6
# How far a way may bow to either side. Longer ways than this keep their course, and pass behind names.
BOWS, LONGEST_ROUTED = (0, 30, -30, 65, -65, 100, -100, 135, -135, 180, -180), 1200
Point = tuple[float, float]
K = TypeVar("K", bound=Hashable)


def name_boxes(x: float, y: float, *, has_realm: bool) -> list[Box]:
    return [_moved(box, x, y) for box in ((NAME, REALM_NAME) if has_realm else (NAME,))]


def picture_box(x: float, y: float) -> Box:
    return _moved(Box(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS), x, y)


def _moved(box: Box, x: float, y: float) -> Box:
    return box._replace(left=box.left + x * WIDE, top=box.top + y * TALL)


class Boxes:
    """Holds boxes by the cells that they touch, so that those near a place are found at once."""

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
        near = self._by_cell.get((int(x // WIDE), int(y // TALL)), ())
        return any(left < x < left + width and top < y < top + height for left, top, width, height in near)


def _cells_under(box: Box) -> Iterator[tuple[int, int]]:
    columns = range(int(box.left // WIDE), int(box.right // WIDE) + 1)
    return product(columns, range(int(box.top // TALL), int(box.bottom // TALL) + 1))


def spaced_out(
    cells: Mapping[K, Point], dragged: Mapping[K, Point], size: Point, in_realms: Container[K]
) -> Mapping[K, Point]:
    """Return where each shadow stands: in its cell, or as near to where it was dragged as there is room.

    Those `in_realms` keep room for their realm's name. If a dragged one finds no room at all, every shadow
    stays in its cell, since cells never overlap.
    """
    if not dragged:
        return cells

    def footprint(key: K, place: Point) -> list[Box]:
        return [picture_box(*place), *name_boxes(*place, has_realm=key in in_realms)]

    at = {key: cell for key, cell in cells.items() if key not in dragged}
    taken = Boxes(box for key, cell in at.items() for box in footprint(key, cell))
    for key, wanted in dragged.items():
        for place in chain(_places_near(wanted, size), [cells[key]]):
            if not any(map(taken.overlap, footprint(key, place))):
                break
        else:
            return cells
        at[key] = place
        for box in footprint(key, place):
            taken.add(box)
    return at


def _places_near(wanted: Point, size: Point) -> Iterator[Point]:
    """Yield places on the map, starting with the one wanted and going out in rings."""
    x, y = max(0.5, min(size[0] - 0.5, wanted[0])), max(0.43, min(size[1] - 0.7, wanted[1]))
    yield x, y
    for ring in range(1, 26):
        for n in range(24):
            near = x + ring * cos(n * tau / 24) / 14, y + ring * sin(n * tau / 24) / 14
            if 0.5 <= near[0] <= size[0] - 0.5 and 0.43 <= near[1] <= size[1] - 0.7:
                yield near


class Router:
    """Works out the course of each way, when it is first asked for."""

    def __init__(self, names: Iterable[Box], pictures: Iterable[Box]) -> None:
        # With a margin, so that a line cannot cut a corner between two of its points.
        self._names = Boxes(Box(x - STEP, y - STEP, w + 2 * STEP, h + 2 * STEP) for x, y, w, h in names)
        self._pictures = Boxes(pictures)
        self.strokes = cache(self._strokes)

    def _strokes(self, start: Point, end: Point) -> list[list[Point]]:
        """Return the way between two cells, as lines through points.

        It bows round names and other pictures where it can. Where it cannot, it is broken at each name.
        """
        west, east = sorted((x * WIDE, y * TALL) for x, y in (start, end))
        best: tuple[float, list[Point]] = inf, []
        for curve in _courses(west, east):
            faults = self._faults(curve, enough=best[0])
            best = min(best, (faults, curve), key=itemgetter(0))
            if not faults:
                break
        return [
            list(run) for covered, run in groupby(best[1], lambda at: self._names.cover(*at)) if not covered
        ]

    def _faults(self, curve: list[Point], enough: float) -> int:
        """Score how much of a course lies on names and pictures, and stop counting at `enough`."""
        faults = 0
        for at in curve:
            if min(dist(at, curve[0]), dist(at, curve[-1])) > RADIUS * 1.42:
                faults += 3 * self._names.cover(*at) + self._pictures.cover(*at)
                if faults >= enough:
                    break
        return faults


def _courses(west: Point, east: Point) -> Iterator[list[Point]]:
    """Yield the courses that a way might take, the plainest first."""
    length = dist(west, east)
    for bow in BOWS if length < LONGEST_ROUTED else (0,):
        yield _arch(west, east, min(40, length * 0.1) + bow)
    for gutter in (west[0] + WIDE / 2, east[0] - WIDE / 2) if length < LONGEST_ROUTED else ():
        # Sideways to the gap between two columns of names, along that, and sideways again.
        middle = gutter, (west[1] + east[1]) / 2
        yield _corner(west, (gutter, west[1]), middle) + _corner(middle, (gutter, east[1]), east)


def _corner(start: Point, corner: Point, end: Point) -> list[Point]:
    """Return points at most `STEP` apart on a curve from start to end that cuts the corner."""
    count = int(2 * max(dist(start, corner), dist(corner, end)) / STEP) + 1

    def along(axis: int, share: float) -> float:
        return (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * corner[axis] + share**2 * end[axis]

    return [(along(0, n / count), along(1, n / count)) for n in range(count + 1)]


def _arch(start: Point, end: Point, bow: float) -> list[Point]:
    """Return points about `STEP` apart on an arch from start to end, which rises by `bow` at its middle."""
    length = max(1.0, dist(start, end))
    across, down = end[0] - start[0], end[1] - start[1]
    count = int((length + 3 * abs(bow)) / STEP) + 1
    # It leaves each end sideways, which takes it clear of the name under that end.
    steps = (
        ((1 - cos(n * pi / count)) / 4 + n / count / 2, bow * sin(n * pi / count) / length)
        for n in range(count + 1)
    )
    return [(start[0] + across * on + down * out, start[1] + down * on - across * out) for on, out in steps]


def zone_outline(start: int, end: int, size: Point, *, near_order: bool) -> Box:
    """Return the box of the ellipse that tints a zone's columns, and all between them and their pole."""
    width, height = size[0] * WIDE, size[1] * TALL
    back = height * 0.35
    across = (end * WIDE if near_order else width - start * WIDE) + back + 10
    down = across * 0.6 + height * 0.55
    return Box((-back if near_order else width + back) - across, height / 2 - down, 2 * across, 2 * down)
