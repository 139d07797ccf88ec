"""Defines a diagram of cards joined by lines, and packs its unconnected parts together."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from math import atan2, cos, hypot, sin, sqrt
from typing import NamedTuple

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.looks import NOBODYS, artwork_of
from amber_sheet.presentation.pictures.map_geometry import Point
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Tie
from amber_sheet.rules.play.respect import balance
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import one_line

# A figure is a card with two lines of words under it. Its position is the middle of the card's top edge.
CARD_WIDE, CARD_TALL, WORDS_TALL = 90, 126, 42
CELL_WIDE, CELL_TALL = 156, 250
MARGIN = 40
# About how wide and tall a letter of a label is, at the usual size.
LABEL_LETTER = 8.6, 18.6


class Figure(NamedTuple):
    # A record's id, or for a plain name at the end of a tie, one made from that name.
    key: str
    x: float
    y: float
    words_wide: float = CELL_WIDE - 6
    words_tall: float = WORDS_TALL

    @property
    def card(self) -> Box:
        return Box(self.x - CARD_WIDE / 2, self.y, CARD_WIDE, CARD_TALL)

    @property
    def words(self) -> Box:
        return Box(self.x - self.words_wide / 2, self.y + CARD_TALL + 3, self.words_wide, self.words_tall - 3)


class Stroke(Enum):
    DESCENT = "descent"
    MARRIAGE = "marriage"
    TIE = "tie"


class Connection(NamedTuple):
    points: tuple[Point, ...]
    stroke: Stroke
    secret: bool = False
    label: str = ""
    # The index of the point at which the label is written, if not the middle one.
    label_point: int = 0
    arrow: bool = False
    # For a line with a label, the keys of the two figures that it joins. The label speaks of the first.
    ends: tuple[str, ...] = ()

    @property
    def arrowhead(self) -> tuple[Point, ...]:
        if not self.arrow:
            return ()
        (x0, y0), (x, y) = self.points[-2:]
        angle = atan2(y - y0, x - x0)
        return (x, y), *((x - 16 * cos(angle + side), y - 16 * sin(angle + side)) for side in (-0.4, 0.4))

    @property
    def label_at(self) -> Point:
        return self.points[self.label_point or len(self.points) // 2]

    def label_box(self, lettering: float) -> Box:
        (x, y), rows = self.label_at, self.label.split("\n")
        wide = lettering * LABEL_LETTER[0] * max(map(len, rows))
        tall = lettering * LABEL_LETTER[1] * len(rows)
        return Box(x - wide / 2, y - tall / 2, wide, tall)


class Diagram(NamedTuple):
    figures: tuple[Figure, ...] = ()
    connections: tuple[Connection, ...] = ()
    width: float = 0
    height: float = 0
    # How many times their usual size its words are written.
    lettering: float = 1


class FigureDetails(NamedTuple):
    name: str
    caption: str
    card: Artwork | None
    secret: bool = False


# Before a plain name, in the key of its figure. An id can have no line break.
NAMED = "\n"


def end_keys(tie: Tie) -> tuple[str, str]:
    """Return the keys of the figures at a tie's start and end. Ties to one plain name share a figure."""
    named = NAMED + one_line(tie.name).strip()
    return tie.start or named, tie.to or named


def drawn_ties(c: Campaign, bonds: Collection[str]) -> list[Tie]:
    """Return the ties of these kinds that have two distinct ends, each of which is there."""
    ties = (tie for tie in c.records.of_kind(Tie) if tie.bond in bonds and tie.start != tie.to)
    return [tie for tie in ties if all(id in c.records for id in tie.links())]


def details_of(c: Campaign, key: str) -> FigureDetails:
    if (record := c.records.get(key)) is None:
        name = isolated(key.removeprefix(NAMED)) or "Someone"
        return FigureDetails(name, "", Artwork(NOBODYS, name))
    caption = record.noun
    if isinstance(record, Character):
        respect = "" if record.npc or record.stub else balance(c, key).marks()
        caption = isolated(one_line(record.fate).strip()) or respect
    secret = secrecy_phrase(c, record)
    caption = " · ".join(filter(None, (caption, secret and "hidden")))
    return FigureDetails(record.title, caption, artwork_of(c, record), bool(secret))


def groups_of(keys: Iterable[str], pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """Return the keys in connected groups, each in the order in which a walk along the pairs meets them."""
    near: dict[str, list[str]] = {key: [] for key in keys}
    for one, other in pairs:
        near[one].append(other)
        near[other].append(one)
    groups, seen = [], set[str]()
    for first in near:
        group, waiting = [], [first]
        while waiting:
            if (key := waiting.pop()) not in seen:
                seen.add(key)
                group.append(key)
                waiting += reversed(near[key])
        groups += [group] if group else []
    return groups


def packed(parts: Sequence[Diagram], shelf: float = 17 * CELL_WIDE) -> Diagram:
    """Return the parts side by side in their order, wrapped onto shelves at least `shelf` wide."""
    area = sum(part.width * part.height for part in parts)
    room = max([shelf, sqrt(2.6 * area), *(part.width for part in parts)])
    figures, connections = list[Figure](), list[Connection]()
    left = top = right = bottom = 0.0
    for part in parts:
        if left + part.width > room:
            left, top = 0, bottom
        dx, dy = left + MARGIN / 2, top + MARGIN
        figures += [one._replace(x=one.x + dx, y=one.y + dy) for one in part.figures]
        connections += [
            one._replace(points=tuple((x + dx, y + dy) for x, y in one.points)) for one in part.connections
        ]
        left += part.width
        right, bottom = max(right, left), max(bottom, top + part.height)
    return Diagram(tuple(figures), tuple(connections), right + MARGIN, bottom + MARGIN)


def curve(start: Point, end: Point, bend: float) -> tuple[Point, ...]:
    """Return points along an arc whose middle lies `bend` to one side of the straight line."""
    (x0, y0), (x1, y1) = start, end
    length = hypot(x1 - x0, y1 - y0) or 1
    dx, dy = -(y1 - y0) / length * 4 * bend, (x1 - x0) / length * 4 * bend
    shares = (n / 20 for n in range(21))
    return tuple(
        (x0 + (x1 - x0) * t + dx * t * (1 - t), y0 + (y1 - y0) * t + dy * t * (1 - t)) for t in shares
    )
