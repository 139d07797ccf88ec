"""Lays out the family tree: cards by generation, with lines of marriage and descent."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import filterfalse, islice, pairwise, permutations
from math import copysign

from amber_sheet.presentation.pictures.diagrams.diagram import (
    CARD_TALL,
    CARD_WIDE,
    CELL_TALL,
    CELL_WIDE,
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
from amber_sheet.presentation.pictures.diagrams.generations import Pair, generations, without_loops
from amber_sheet.presentation.pictures.diagrams.households import households, places_across
from amber_sheet.presentation.pictures.drawing import Point
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Tie
from amber_sheet.rules.model.vocabulary import FAMILY_TIES
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.visibility import concealed

# Lines between two rows run at one of several heights, so that those of different families stay apart.
LANES, LANE_GAP, FIRST_LANE = 5, 10, 24
FIRST_FEW = 12
FOOT = CARD_TALL + WORDS_TALL


def family_tree(c: Campaign) -> Diagram:
    ties = drawn_ties(c, FAMILY_TIES)
    people = [*(key for tie in ties for key in end_keys(tie)), *(who.id for who in player_characters(c))]
    # A tree has to start with someone.
    people = people or [who.id for who in islice(c.records.of_kind(Character), FIRST_FEW)]
    houses = groups_of(people, map(end_keys, ties))
    house_of = {key: n for n, house in enumerate(houses) for key in house}
    by_house: list[list[Tie]] = [[] for _ in houses]
    for tie in ties:
        by_house[house_of[end_keys(tie)[0]]].append(tie)
    secrets = concealed(c)
    return packed(
        [House(house[0], its, secrets).diagram() for house, its in zip(houses, by_house, strict=True)]
    )


class House:
    """The layout of one group of people who are joined by blood or marriage."""

    def __init__(self, first: str, ties: Sequence[Tie], secrets: Collection[str]) -> None:
        def pairs(bond: str, *, secret: bool) -> list[Pair]:
            found = (tie for tie in ties if tie.bond == bond and (tie.id in secrets) == secret)
            return list(dict.fromkeys(map(end_keys, found)))

        people = list(dict.fromkeys([*(key for tie in ties for key in end_keys(tie)), first]))
        believed = pairs("parent", secret=False)
        descents = without_loops([*believed, *pairs("parent", secret=True)])
        is_believed = set(believed).__contains__
        self._secret_descents = list(filterfalse(is_believed, descents))
        self._marriages = {
            pair: secret for secret in (True, False) for pair in pairs("spouse", secret=secret)
        }
        self._rows = generations(people, descents, self._marriages)
        self._parents: dict[str, list[str]] = {one: [] for one in people}
        for parent, child in filter(is_believed, descents):
            self._parents[child].append(parent)
        self._homes, roots = households(self._rows, self._standing_under(), self._partners(people))
        across, self._width = places_across(roots)
        self._at = {one: Figure(one, across[one] * CELL_WIDE, self._rows[one] * CELL_TALL) for one in people}
        self._lanes = defaultdict[tuple[float, int], list[tuple[float, float]]](list)

    def _standing_under(self) -> dict[str, list[str]]:
        """Each person's believed parents or, if they have none, their secret ones."""
        under = {child: list(parents) for child, parents in self._parents.items()}
        for parent, child in self._secret_descents:
            under[child] += [] if self._parents[child] else [parent]
        return under

    def _partners(self, people: Iterable[str]) -> dict[str, list[str]]:
        partners: dict[str, dict[str, None]] = {one: {} for one in people}
        shared = (pair for parents in self._parents.values() for pair in pairwise(parents))
        for one, other in (*self._marriages, *shared):
            partners[one][other] = partners[other][one] = None
        return {one: list(others) for one, others in partners.items()}

    def diagram(self) -> Diagram:
        broods = defaultdict[tuple[str, ...], list[str]](list)
        for child, parents in self._parents.items():
            broods[tuple(sorted(parents))].append(child)
        lines = [self._marriage(*pair, secret=secret) for pair, secret in self._marriages.items()]
        lines += [
            line
            for parents, children in broods.items()
            if parents
            for line in self._descent(parents, children)
        ]
        lines += [self._secret_descent(*pair) for pair in self._secret_descents]
        height = (max(self._rows.values()) + 1) * CELL_TALL
        return Diagram(tuple(self._at.values()), tuple(lines), (self._width + 0.3) * CELL_WIDE, height)

    def _are_side_by_side(self, one: str, other: str) -> bool:
        members = self._homes[one].members
        is_next = other in members and abs(members.index(one) - members.index(other)) == 1
        return is_next or (
            self._rows[one] == self._rows[other] and abs(self._at[one].x - self._at[other].x) <= CELL_WIDE
        )

    def _lane_above(self, y: float, left: float, right: float) -> float:
        """Take a lane above the row at `y`, a free one if there is any, and return its height."""

        def is_free(lane: int) -> bool:
            return all(right < start - 4 or left > end + 4 for start, end in self._lanes[y, lane])

        lane = next(filter(is_free, range(LANES)), len(self._lanes[y, 0]) % LANES)
        self._lanes[y, lane].append((left, right))
        return y - FIRST_LANE - lane * LANE_GAP

    def _marriage(self, one: str, other: str, *, secret: bool) -> Connection:
        left, right = sorted((self._at[one], self._at[other]), key=lambda figure: figure.x)
        points: tuple[Point, ...]
        if self._are_side_by_side(one, other):
            y = left.y + CARD_TALL / 2
            points = (left.x + CARD_WIDE / 2, y), (right.x - CARD_WIDE / 2, y)
        else:
            # It goes over the cards between, and for a marriage across generations, down between two cells.
            x0, x1, upper = (
                left.x + CARD_WIDE / 4,
                right.x - CARD_WIDE / 4,
                min(left, right, key=lambda one: one.y),
            )
            down = upper.x + (CELL_WIDE / 2 - 14) * (1 if upper is left else -1)
            y0, y1 = left.y - 12, right.y - 12
            points = (x0, left.y), (x0, y0), (down, y0), (down, y1), (x1, y1), (x1, right.y)
        return Connection(points, Stroke.MARRIAGE, secret)

    def _sources(self, parents: Sequence[str]) -> list[Point]:
        home = self._homes[parents[0]]
        if len(parents) == 2 and any(self._marriages.get(pair) is False for pair in permutations(parents, 2)):
            one, other = (self._at[parent] for parent in parents)
            if home.is_spread and home.head in parents and home is self._homes[parents[1]]:
                parents = [parent for parent in parents if parent != home.head]
            elif self._are_side_by_side(*parents):
                return [((one.x + other.x) / 2, one.y + CARD_TALL / 2)]
        return [(self._at[parent].x, self._at[parent].y + FOOT) for parent in parents]

    def _descent(self, parents: Sequence[str], children: Sequence[str]) -> Iterator[Connection]:
        sources, ends = self._sources(parents), [(self._at[child].x, self._at[child].y) for child in children]
        left, right = min(x for x, _ in (*sources, *ends)), max(x for x, _ in (*sources, *ends))
        bar = self._lane_above(min(y for _, y in ends), left, right)
        yield Connection(((left, bar), (right, bar)), Stroke.DESCENT)
        yield from (Connection(((x, y), (x, bar)), Stroke.DESCENT) for x, y in (*sources, *ends))

    def _secret_descent(self, parent: str, child: str) -> Connection:
        start, end = self._at[parent], self._at[child]
        x = end.x + copysign(CARD_WIDE / 4, start.x - end.x) if self._parents[child] else end.x
        bar = self._lane_above(end.y, min(start.x, x), max(start.x, x))
        foot = start.y + FOOT - 12
        points = (start.x, foot), (start.x, (foot + bar) / 2), (start.x, bar), (x, bar), (x, end.y)
        label = "true parent, hidden"
        return Connection(
            points, Stroke.DESCENT, secret=True, label=label, label_point=1, ends=(child, parent)
        )
