"""The marks that the map, the tree and the web are drawn in. The window and the PDF each paint them in order.

A shade is one of the theme's names, such as "ink" or "amber", or a card's colour as "#rrggbb".
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import Literal, NamedTuple

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.svg import Box

Point = tuple[float, float]
Dash = Literal["", "dashed", "dotted"]
EVERYWHERE = Box(-1e9, -1e9, 2e9, 2e9)


class Detail(IntEnum):
    """How much can be made out, from far to near."""

    SHAPES = auto()
    NAMES = auto()
    PICTURES = auto()


class Polyline(NamedTuple):
    points: Sequence[Point]
    shade: str
    width: float
    dash: Dash = ""
    opacity: float = 1
    # Of its ends and corners.
    is_round: bool = False


class Patch(NamedTuple):
    points: Sequence[Point]
    shade: str


class Oval(NamedTuple):
    box: Box
    shade: str = ""
    opacity: float = 1
    rim: str = ""
    width: float = 0
    dash: Dash = ""


class Picture(NamedTuple):
    box: Box
    art: Artwork
    corner: float
    opacity: float = 1


class Words(NamedTuple):
    """Text in the middle of its box. One line is set smaller, and then cut short, until it fits."""

    box: Box
    text: str
    size: float
    shade: str = "ink"
    is_a_name: bool = False
    # It is a label on a line, and covers that line.
    is_backed: bool = False


DrawnShape = Polyline | Patch | Oval
Mark = DrawnShape | Picture | Words


def circle_around(x: float, y: float, radius: float) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius)


def bounds_of(points: Iterable[Point], margin: float = 0) -> Box:
    across, down = zip(*points, strict=True)
    left, top = min(across) - margin, min(down) - margin
    return Box(left, top, max(across) + margin - left, max(down) + margin - top)
