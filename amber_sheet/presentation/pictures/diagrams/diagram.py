"""Diagrams of cards joined by lines: what the tree and the web share in layout and drawing."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import groupby
from math import atan2, cos, sin, sqrt
from typing import NamedTuple

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.drawing import (
    EVERYWHERE,
    Dash,
    Detail,
    Mark,
    Patch,
    Picture,
    Point,
    Polyline,
    Words,
    bounds_of,
)
from amber_sheet.presentation.pictures.looks import NOBODYS, artwork_of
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
MARGIN, NAME_SIZE = 40, 18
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
    FOSTERING = "fostering"
    MARRIAGE = "marriage"
    TIE = "tie"


PENS = {
    Stroke.DESCENT: ("muted", 1.7),
    Stroke.FOSTERING: ("amber", 2.2),
    Stroke.MARRIAGE: ("ink", 5),
    Stroke.TIE: ("amber", 2.4),
}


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
    # In the tree, the lines that join one family share this. Where others cross them, one gives way.
    family: Hashable = None

    @property
    def arrowhead(self) -> tuple[Point, ...]:
        (x0, y0), (x, y) = self.points[-3:][0], self.points[-1]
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
    """The keys of the figures at a tie's start and end. Ties to one plain name share a figure."""
    named = NAMED + one_line(tie.name).strip()
    return tie.start or named, tie.to or named


def drawn_ties(c: Campaign, bonds: Collection[str]) -> list[Tie]:
    """The ties of these kinds that have two distinct ends, neither of them a missing record."""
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
    """The keys in connected groups, each in the order in which a walk along the pairs meets them."""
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
    """The parts side by side in their order, wrapped onto shelves at least `shelf` wide."""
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


def draw_diagram(
    diagram: Diagram,
    about: Callable[[str], FigureDetails],
    area: Box = EVERYWHERE,
    detail: Detail = Detail.PICTURES,
    selected: str | None = None,
) -> Iterator[Mark]:
    """Draw what lies in `area`. With someone selected, the ties between others are quiet."""

    def is_quiet(line: Connection) -> bool:
        return line.stroke is Stroke.TIE and selected not in (None, *line.ends)

    lettering = diagram.lettering
    lines = [line for line in diagram.connections if bounds_of(line.points, MARGIN).overlaps(area)]
    figures = [one for one in diagram.figures if one.card.overlaps(area) or one.words.overlaps(area)]
    for family, run in groupby(lines, lambda line: line.family):
        joined = list(run)
        yield from (Polyline(line.points, "card", 7) for line in joined if family)
        for line in joined:
            yield from _line_marks(line, 0.45 if is_quiet(line) else 1)
    yield from (Patch(one.card.corners(), "line") for one in figures if detail < Detail.PICTURES)
    for one in figures if detail >= Detail.PICTURES else ():
        if card := about(one.key).card:
            yield Picture(one.card, card, 6, 0.6 if about(one.key).secret else 1)
    for one in figures if detail >= Detail.NAMES else ():
        who, upper = about(one.key), one.words._replace(height=22 * lettering)
        yield Words(upper, who.name, NAME_SIZE * lettering, is_a_name=True)
        lower = upper.moved(0, 21 * lettering)._replace(height=18 * lettering)
        yield Words(lower, who.caption, 15 * lettering, "danger" if who.secret else "muted")
    # The selected person's labels come last, so that no other covers them.
    for line in sorted(lines, key=is_quiet, reverse=True) if detail >= Detail.NAMES else ():
        if line.label:
            shade = "danger" if line.secret else "muted" if is_quiet(line) else "amber"
            yield Words(line.label_box(lettering), line.label, 15 * lettering, shade, is_backed=True)


def _line_marks(line: Connection, opacity: float) -> Iterator[Mark]:
    shade, width = PENS[line.stroke]
    shade = "danger" if line.secret else shade
    dash: Dash = "dashed" if line.secret else "dotted" if line.stroke is Stroke.FOSTERING else ""
    yield Polyline(line.points, shade, width, dash, opacity)
    if line.stroke is Stroke.MARRIAGE:
        # A marriage is a double line.
        yield Polyline(line.points, "card", 2.4)
    if line.arrow:
        yield Patch(line.arrowhead, shade)
