"""Lays out the web of ties that are not family, and draws one person's over the family tree."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import copysign, cos, pi, sin

from amber_sheet.presentation.pictures.diagrams.diagram import (
    CARD_TALL,
    CARD_WIDE,
    CELL_WIDE,
    MARGIN,
    WORDS_TALL,
    Connection,
    Diagram,
    Figure,
    Stroke,
    curve,
    drawn_ties,
    end_keys,
    groups_of,
    packed,
)
from amber_sheet.presentation.pictures.map_geometry import Point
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
# The distance between neighbours on a ring, and how much wider than tall a ring is.
SPACING, STRETCH_OF_RING = 300, 1.3
# Someone with so many ties stands in the middle of a ring.
HUB = 4


def web_of_ties(c: Campaign, bonds: Collection[str] = tuple(LABELS)) -> Diagram:
    """Return a ring for each group that these kinds of tie join, and then the factions that have none."""
    ties = drawn_ties(c, bonds)
    factions = [one.id for one in c.records.of_kind(Faction)] if "member" in bonds else []
    groups = groups_of([*(key for tie in ties for key in end_keys(tie)), *factions], map(end_keys, ties))
    group_of = {key: n for n, group in enumerate(groups) for key in group}
    by_group: list[list[Tie]] = [[] for _ in groups]
    for tie in ties:
        by_group[group_of[end_keys(tie)[0]]].append(tie)
    return packed([_ring(c, group, its) for group, its in zip(groups, by_group, strict=True)])


def _ring(c: Campaign, keys: Sequence[str], ties: Sequence[Tie]) -> Diagram:
    counts = Counter(key for pair in set(map(frozenset, map(end_keys, ties))) for key in pair)
    busiest = max(keys, key=counts.__getitem__)
    hub = [busiest] if counts[busiest] >= HUB else []
    around = [key for key in keys if key not in hub]
    radius = max(SPACING * len(hub), SPACING / 2 / sin(pi / len(around))) if len(around) > 1 else 0
    angles = (pi + 2 * pi * n / len(around) for n in range(len(around)))
    points = [(STRETCH_OF_RING * radius * cos(angle), radius * sin(angle)) for angle in angles] + [
        (0, 0)
    ] * len(hub)
    left, top = min(x for x, _ in points) - CELL_WIDE * 0.6, min(y for _, y in points)
    at = {key: Figure(key, x - left, y - top) for key, (x, y) in zip([*around, *hub], points, strict=True)}
    lines, so_far = [], Counter[frozenset[str]]()
    for tie in ties:
        start, end = (at[key] for key in end_keys(tie))
        nth = so_far[frozenset(end_keys(tie))]
        so_far[frozenset(end_keys(tie))] += 1
        # Further ties between the same two bend away on alternate sides.
        bend = 30 * ((nth + 1) // 2) * (-1) ** nth * (1 if start.key < end.key else -1)
        lines.append(_line(c, tie, curve(_edge_towards(start, end), _edge_towards(end, start), bend)))
    width, height = max(one.x for one in at.values()) + CELL_WIDE * 0.6, max(one.y for one in at.values())
    return Diagram(tuple(at.values()), tuple(lines), width, height + CARD_TALL + WORDS_TALL + MARGIN)


def _edge_towards(figure: Figure, other: Figure) -> Point:
    """Return where a line to another figure leaves this one, clear of its card and its words."""
    dx, dy = other.x - figure.x, other.y - figure.y
    reaches = [(CARD_WIDE / 2 + 8, dx), (CARD_TALL / 2 + 8, dy)]
    share = min(reach / abs(distance) for reach, distance in reaches if distance)
    if dy > 0 and abs(dx) * (CARD_TALL / 2) / dy < CELL_WIDE / 2:
        share = min((CARD_TALL / 2 + WORDS_TALL) / dy, CELL_WIDE / 2 / abs(dx) if dx else 1)
    return figure.x + dx * share, figure.y + CARD_TALL / 2 + dy * share


def _line(c: Campaign, tie: Tie, points: tuple[Point, ...]) -> Connection:
    secret = hider_of(c, tie) is not None
    label = LABELS[tie.bond] + (", hidden" if secret else "")
    return Connection(points, Stroke.TIE, secret, label, arrow=tie.bond not in MUTUAL)


def ties_over_tree(c: Campaign, tree: Diagram, key: str) -> list[Connection]:
    """Return an arc for each of one person's ties, other than family, to someone else in the tree."""
    at, arcs = {figure.key: figure for figure in tree.figures}, list[Connection]()
    for tie in ties_of(c, key):
        if tie.bond in LABELS and tie.start != tie.to and all(end in at for end in end_keys(tie)):
            start, end = (at[one] for one in end_keys(tie))
            if start.y == end.y:
                side, foot = copysign(1, end.x - start.x), start.y + CARD_TALL + WORDS_TALL
                points = curve(
                    (start.x + 12 * side, foot), (end.x - 12 * side, foot), side * (30 + 16 * (len(arcs) % 3))
                )
            else:
                points = curve(_edge_towards(start, end), _edge_towards(end, start), 24)
            arcs.append(_line(c, tie, points))
    return arcs


def figure_in_words(c: Campaign, key: str) -> str:
    """Say all of one figure's relations and ties, for the help line and for screen readers."""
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
