"""Keeps the map's names clear: of each other, and of the lines between shadows.

Positions are given in the layout's cells. Boxes and lines are in units, of which a cell is `WIDE` by `TALL`.
"""

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, groupby
from math import cos, dist, sin, tau
from typing import TypeVar

from amber_sheet.presentation.pictures.drawing import Point, circle_around
from amber_sheet.presentation.pictures.routing import BOWS, STEP, Boxes, Course, arch, clearest, corner_cut
from amber_sheet.presentation.pictures.svg import Box

WIDE, TALL = 170, 160
RADIUS, POLE_RADIUS = 38, 46
# From the middle of a shadow's picture: its name and caption below, and its realm's name above.
NAME, REALM_NAME = Box(-72, 47, 144, 40), Box(-80, -68, 160, 18)
# Longer ways than this keep their course, and pass behind names.
LONGEST_ROUTED = 1200
K = TypeVar("K", bound=Hashable)


def name_boxes(x: float, y: float, *, has_realm: bool) -> list[Box]:
    return [box.moved(x * WIDE, y * TALL) for box in ((NAME, REALM_NAME) if has_realm else (NAME,))]


def picture_box(x: float, y: float) -> Box:
    return circle_around(x * WIDE, y * TALL, RADIUS)


def spaced_out(
    cells: Mapping[K, Point], dragged: Mapping[K, Point], size: Point, in_realms: Container[K]
) -> Mapping[K, Point]:
    """Where each shadow stands: in its cell, or as near to where it was dragged as there is room.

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
    x, y = max(0.5, min(size[0] - 0.5, wanted[0])), max(0.43, min(size[1] - 0.7, wanted[1]))
    yield x, y
    for ring in range(1, 26):
        for n in range(24):
            near = x + ring * cos(n * tau / 24) / 14, y + ring * sin(n * tau / 24) / 14
            if 0.5 <= near[0] <= size[0] - 0.5 and 0.43 <= near[1] <= size[1] - 0.7:
                yield near


class Router:
    def __init__(self, names: Iterable[Box], pictures: Iterable[Box]) -> None:
        # With a margin, so that a line cannot cut a corner between two of its points.
        self._names = Boxes(Box(x - STEP, y - STEP, w + 2 * STEP, h + 2 * STEP) for x, y, w, h in names)
        self._pictures = Boxes(pictures)
        self.strokes = cache(self._strokes)

    def _strokes(self, start: Point, end: Point) -> list[list[Point]]:
        """A way bows round names and pictures where it can. Otherwise it is broken at each name."""
        west, east = sorted((x * WIDE, y * TALL) for x, y in (start, end))
        course = clearest(_courses(west, east), self._faults)
        return [
            list(run) for covered, run in groupby(course, lambda at: self._names.cover(*at)) if not covered
        ]

    def _faults(self, course: Course) -> Iterator[int]:
        for at in course:
            if min(dist(at, course[0]), dist(at, course[-1])) > RADIUS * 1.42:
                yield 3 * self._names.cover(*at) + self._pictures.cover(*at)


def _courses(west: Point, east: Point) -> Iterator[list[Point]]:
    """The courses that a way might take, the plainest first."""
    length = dist(west, east)
    for bow in BOWS[:-2] if length < LONGEST_ROUTED else (0,):
        yield arch(west, east, min(40, length * 0.1) + bow)
    for gutter in (west[0] + WIDE / 2, east[0] - WIDE / 2) if length < LONGEST_ROUTED else ():
        # Sideways to the gap between two columns of names, along that, and sideways again.
        middle = gutter, (west[1] + east[1]) / 2
        yield corner_cut(west, (gutter, west[1]), middle) + corner_cut(middle, (gutter, east[1]), east)
