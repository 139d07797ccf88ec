"""Lays out the web of ties that are not family, and one person's ties over the family tree."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, starmap
from math import copysign, cos, dist, hypot, sin, tau
from textwrap import fill

from amber_sheet.presentation.pictures.diagrams.diagram import (
    CARD_TALL,
    CARD_WIDE,
    MARGIN,
    WORDS_TALL,
    Connection,
    Diagram,
    Figure,
    Stroke,
    drawn_ties,
    end_keys,
    groups_of,
    packed,
)
from amber_sheet.presentation.pictures.drawing import Point
from amber_sheet.presentation.pictures.routing import BOWS, Boxes, Course, arch, clearest
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.presentation.sentences.tie_text import relations_phrase, tie_phrase, title_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Faction, Tie
from amber_sheet.rules.model.vocabulary import FAMILY_TIES, TIES
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.ties import MUTUAL
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.grammar import capital

# What is written on each kind's line. Those that run one way are read along the arrow.
LABELS = {
    "debt": "owes",
    "patron": "is patron of",
    "captor": "holds",
    "member": "belongs to",
    "power": "is a power behind",
    "standing": "has standing at",
    "rival": "rivals",
    "ally": "allies",
    "kin": "kin",
    "other": "tied",
}
# A label must fit between two cards.
WRAPPED_LABELS = {bond: fill(label, 12) for bond, label in LABELS.items()}
# The distance between neighbours, and how much wider than tall a ring is.
SPACING, STRETCH_OF_RING = 290, 2
# Someone with so many ties stands in the middle of a ring.
HUB = 4
# A chain of up to so many stands in a row.
LONGEST_ROW = 6
# The web's cards stand further apart than the tree's, so it is seen from further away and needs larger words.
LETTERING = 1.4
# The room for a name: for each of its letters, at least, and at most.
LETTER_WIDE, NARROWEST_NAME, WIDEST_NAME = 17, 150, 270
# In a group with more ties, only the labels are kept clear.
MOST_ROUTED = 100


def web_of_ties(c: Campaign, bonds: Collection[str] = tuple(LABELS)) -> Diagram:
    ties = drawn_ties(c, bonds)
    factions = [one.id for one in c.records.of_kind(Faction)] if "member" in bonds else []
    groups = groups_of([*(key for tie in ties for key in end_keys(tie)), *factions], map(end_keys, ties))
    group_of = {key: n for n, group in enumerate(groups) for key in group}
    by_group: list[list[Tie]] = [[] for _ in groups]
    for tie in ties:
        by_group[group_of[end_keys(tie)[0]]].append(tie)
    parts = [_group(c, group, its) for group, its in zip(groups, by_group, strict=True)]
    return packed(parts, LONGEST_ROW * SPACING)._replace(lettering=LETTERING)


def _group(c: Campaign, keys: Sequence[str], ties: Sequence[Tie]) -> Diagram:
    places = _places(keys, list(map(end_keys, ties)))
    left, top = min(x for x, _ in places.values()) - SPACING / 2, min(y for _, y in places.values())
    at = {key: _figure(c, key, x - left, y - top) for key, (x, y) in places.items()}
    right, foot = max(one.x for one in at.values()), max(one.words.bottom for one in at.values())
    page = Box(0, -MARGIN / 2, right + SPACING / 2, foot + 2 * MARGIN)
    return Diagram(tuple(at.values()), tuple(_routed(c, at, ties, page)), page.width, page.height)


def _routed(c: Campaign, at: Mapping[str, Figure], ties: Sequence[Tie], page: Box) -> Iterator[Connection]:
    figures, labels = Boxes(box for one in at.values() for box in (one.card, one.words)), Boxes(())

    def faults(tie: Tie, course: Course) -> Iterator[float]:
        line = _line(c, tie, course)
        label = line.label_box(LETTERING)
        yield 8 * (not page.overlaps(Box(*line.label_at, 0, 0))) + 4 * labels.overlap(label)
        yield 2 * figures.overlap(label)
        yield len(ties) <= MOST_ROUTED and any(starmap(figures.cover, course[1:-1]))

    for tie in ties:
        start, end = (at[key] for key in end_keys(tie))
        line = _line(c, tie, clearest((_way(start, end, bow) for bow in BOWS), partial(faults, tie)))
        labels.add(line.label_box(LETTERING))
        yield line


def _way(start: Figure, end: Figure, bow: float) -> Course:
    length = hypot(dx := end.x - start.x, dy := end.y - start.y)
    # Each end leaves on the side to which the arc bows.
    aside_x, aside_y = -dy / length * 2 * bow, dx / length * 2 * bow
    ends = _edge(start, dx + aside_x, dy + aside_y), _edge(end, aside_x - dx, aside_y - dy)
    return arch(*ends, -bow / 2)


def _places(keys: Sequence[str], pairs: Sequence[tuple[str, str]]) -> dict[str, Point]:
    joined = set(map(frozenset, pairs))
    counts = Counter(key for pair in joined for key in pair)
    busiest = max(keys, key=counts.__getitem__)
    if len(joined) < len(keys) <= LONGEST_ROW and counts[busiest] <= 2:
        [from_one_end] = groups_of(sorted(keys, key=counts.__getitem__), pairs)
        return {key: (n * SPACING, 0) for n, key in enumerate(from_one_end)}
    hub = [busiest] if counts[busiest] >= HUB else []
    around = [key for key in keys if key not in hub]
    ring = _oval(len(around))
    scale = SPACING * max(len(hub), 1.15 / min(map(dist, ring, [*ring[1:], ring[0]])))
    places = {key: (x * scale, y * scale) for key, (x, y) in zip(around, ring, strict=True)}
    return places | dict.fromkeys(hub, (0, 0))


def _oval(count: int) -> list[Point]:
    """Points evenly spaced round an oval whose half height is 1, from its left end."""
    steps = 12 * count
    outline = [(-STRETCH_OF_RING * cos(tau * n / steps), -sin(tau * n / steps)) for n in range(steps + 1)]
    along = list(accumulate(map(dist, outline, outline[1:]), initial=0))
    return [outline[bisect_left(along, along[-1] * (n - 0.01) / count)] for n in range(count)]


def _figure(c: Campaign, key: str, x: float, y: float) -> Figure:
    name = record.title if (record := c.records.get(key)) else key
    wide = max(NARROWEST_NAME, min(WIDEST_NAME, LETTER_WIDE * len(name)))
    return Figure(key, x, y, wide, WORDS_TALL * LETTERING)


def _edge(figure: Figure, dx: float, dy: float) -> Point:
    reaches = [(CARD_WIDE / 2 + 8, dx), (CARD_TALL / 2 + 8, dy)]
    share = min(reach / abs(distance) for reach, distance in reaches if distance)
    if dy > 0 and abs(dx) * (CARD_TALL / 2) / dy < figure.words_wide / 2:
        share = min((CARD_TALL / 2 + figure.words_tall) / dy, figure.words_wide / 2 / abs(dx) if dx else 1)
    return figure.x + dx * share, figure.y + CARD_TALL / 2 + dy * share


def _line(c: Campaign, tie: Tie, points: Course) -> Connection:
    secret = hider_of(c, tie) is not None
    label = WRAPPED_LABELS[tie.bond] + "\n(hidden)" * secret
    return Connection(
        tuple(points), Stroke.TIE, secret, label, arrow=tie.bond not in MUTUAL, ends=end_keys(tie)
    )


def ties_over_tree(c: Campaign, tree: Diagram, key: str) -> list[Connection]:
    at, arcs = {figure.key: figure for figure in tree.figures}, list[Connection]()
    for tie in ties_of(c, key):
        if tie.bond in LABELS and tie.start != tie.to and all(end in at for end in end_keys(tie)):
            start, end = (at[one] for one in end_keys(tie))
            if start.y == end.y:
                side, foot = copysign(1, end.x - start.x), start.y + CARD_TALL + WORDS_TALL
                points = arch(
                    (start.x + 12 * side, foot),
                    (end.x - 12 * side, foot),
                    -side * (30 + 16 * (len(arcs) % 3)),
                )
            else:
                points = _way(start, end, 40)
            arcs.append(_line(c, tie, points))
    return arcs


def figure_in_words(c: Campaign, key: str) -> str:
    if key not in c.records:
        return " ".join(
            f"{capital(title_of(c, tie))}." for tie in drawn_ties(c, TIES) if key in end_keys(tie)
        )
    unsaid = (
        tie
        for tie in ties_of(c, key)
        if tie.bond not in FAMILY_TIES or hider_of(c, tie) or len(tie.links()) < 2
    )
    others = (tie_phrase(c, tie, key) + (" (hidden)" if hider_of(c, tie) else "") for tie in unsaid)
    return " ".join(f"{part}." for part in (relations_phrase(c, key), *others) if part) or "No ties yet."
