"""Lays out the family tree: cards by generation, with lines of marriage and descent."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, groupby, islice
from typing import NamedTuple

from amber_sheet.presentation.pictures.diagrams.diagram import (
    CELL_TALL,
    CELL_WIDE,
    Connection,
    Diagram,
    Figure,
    Stroke,
    drawn_ties,
    end_keys,
    groups_of,
    packed,
)
from amber_sheet.presentation.pictures.diagrams.generations import Pair, generations, without_loops
from amber_sheet.presentation.pictures.diagrams.households import households, places_across
from amber_sheet.presentation.pictures.diagrams.tree_lines import TreeLines, tops_of_rows
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Tie
from amber_sheet.rules.model.vocabulary import FAMILY_TIES
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.visibility import concealed

FIRST_FEW = 12


def family_tree(c: Campaign) -> Diagram:
    secrets = concealed(c)
    return packed([house_diagram(first, ties, secrets) for first, ties in houses_of(c).items()])


def houses_of(c: Campaign) -> dict[str, list[Tie]]:
    """The ties of each group of people who are joined by family, by the key of its first."""
    ties = drawn_ties(c, FAMILY_TIES)
    people = [*(key for tie in ties for key in end_keys(tie)), *(who.id for who in player_characters(c))]
    # A tree has to start with someone.
    people = people or [who.id for who in islice(c.records.of_kind(Character), FIRST_FEW)]
    first_of = {key: house[0] for house in groups_of(people, map(end_keys, ties)) for key in house}
    houses: dict[str, list[Tie]] = {first: [] for first in first_of.values()}
    for tie in ties:
        houses[first_of[end_keys(tie)[0]]].append(tie)
    return houses


class Brood(NamedTuple):
    """What the children who hang from one line have in common."""

    parents: tuple[str, ...]
    secret: bool
    foster: bool


def broods_of(ties: Sequence[Tie], secrets: Collection[str]) -> dict[Brood, list[str]]:
    """Those by open blood come first, and no line of descent makes a loop."""
    descents = sorted(
        (tie for tie in ties if tie.bond == "parent"), key=lambda tie: (tie.id in secrets, tie.foster)
    )
    kinds = {end_keys(tie): (tie.id in secrets, tie.foster) for tie in reversed(descents)}
    parents = defaultdict[tuple[str, tuple[bool, bool]], list[str]](list)
    for parent, child in without_loops(map(end_keys, descents)):
        parents[child, kinds[parent, child]].append(parent)
    broods = defaultdict[Brood, list[str]](list)
    couples = {frozenset(pair) for pair, is_secret in _marriages(ties, secrets).items() if not is_secret}
    for (child, kind), theirs in parents.items():
        # A child of more than two hangs from each married couple among them, as their other children do.
        for pair in combinations(tuple(theirs), 2):
            if len(theirs) > 2 and frozenset(pair) in couples and set(pair) <= set(theirs):
                broods[Brood(tuple(sorted(pair)), *kind)].append(child)
                theirs[:] = (one for one in theirs if one not in pair)
        broods[Brood(tuple(sorted(theirs)), *kind)].append(child)
    return broods


def _marriages(ties: Iterable[Tie], secrets: Collection[str]) -> dict[Pair, bool]:
    """Each couple once, with whether their marriage is a secret."""
    found: dict[Pair, bool] = {}
    for tie in (tie for tie in ties if tie.bond == "spouse"):
        one, other = end_keys(tie)
        pair = (other, one) if (other, one) in found else (one, other)
        found[pair] = found.get(pair, True) and tie.id in secrets
    return found


def house_diagram(first: str, ties: Sequence[Tie], secrets: Collection[str]) -> Diagram:
    people = list(dict.fromkeys([*(key for tie in ties for key in end_keys(tie)), first]))
    broods = broods_of(ties, secrets)
    marriages = _marriages(ties, secrets)
    descents = [
        (parent, child)
        for brood, children in broods.items()
        for child in children
        for parent in brood.parents
    ]
    rows = generations(people, descents, marriages)
    under: dict[str, Sequence[str]] = dict.fromkeys(people, ())
    under |= {child: brood.parents for brood, children in reversed(broods.items()) for child in children}
    partners: dict[str, dict[str, None]] = {one: {} for one in people}
    for one, other in (
        *marriages,
        *(brood.parents for brood in broods if len(brood.parents) == 2 and not brood.secret),
    ):
        partners[one][other] = partners[other][one] = None
    _, roots = households(rows, under, {one: list(others) for one, others in partners.items()})
    across, width = places_across(roots)

    def drawn(tops: Sequence[float]) -> tuple[Diagram, TreeLines]:
        at = {one: Figure(one, across[one] * CELL_WIDE, tops[rows[one]]) for one in people}
        router = TreeLines(at, rows, tops)
        # Couples who stand together get the plainest lines.
        # A marriage starts from whoever has more partners.
        in_turn = sorted(marriages, key=lambda pair: not router.stand_together(*pair))
        lines = [
            router.marriage(*sorted(pair, key=lambda one: -len(partners[one])), secret=marriages[pair])
            for pair in in_turn
        ]
        for brood, children in broods.items():
            for _, level in groupby(sorted(children, key=rows.__getitem__), rows.__getitem__):
                lines += router.descent(brood.parents, list(level), _look_of(brood, children[0]))
        return Diagram(
            tuple(at.values()), tuple(lines), (width + 0.3) * CELL_WIDE, tops[-1] + CELL_TALL
        ), router

    depth = max(rows.values()) + 1
    diagram, router = drawn(usual := tops_of_rows(depth, {}))
    # Only routing tells how many lanes each gap needs.
    return diagram if (tops := tops_of_rows(depth, router.lanes)) == usual else drawn(tops)[0]


def _look_of(brood: Brood, child: str) -> Connection:
    what = "fostered" if brood.foster else "true parent" if brood.secret else ""
    stroke = Stroke.FOSTERING if brood.foster else Stroke.DESCENT
    return Connection(
        (), stroke, brood.secret, what + ", hidden" * brood.secret, ends=(child, brood.parents[0])
    )
