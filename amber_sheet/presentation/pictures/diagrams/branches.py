"""Cuts the family tree into branches that are each small enough to read on a page."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from amber_sheet.presentation.pictures.diagrams.diagram import CELL_TALL, CELL_WIDE, Diagram, end_keys, packed
from amber_sheet.presentation.pictures.diagrams.tree import broods_of, house_diagram, houses_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Tie
from amber_sheet.rules.sheets.visibility import concealed

MOST_ROWS = 5


class Branch(NamedTuple):
    diagram: Diagram
    # The key of the person with whom it starts, or "" for houses that are whole.
    head: str = ""


def branches_of(c: Campaign, most_across: int) -> list[Branch]:
    """Every tie is in at least one branch, and each is at most `most_across` people wide if it can be."""
    secrets, found, width = concealed(c), list[Branch](), (most_across + 0.31) * CELL_WIDE

    def fitting(first: str, ties: Sequence[Tie]) -> Diagram | None:
        diagram = house_diagram(first, ties, secrets)
        return diagram if diagram.width <= width and diagram.height <= MOST_ROWS * CELL_TALL + 60 else None

    shelves: list[list[Diagram]] = []
    for first, ties in houses_of(c).items():
        if (whole := fitting(first, ties)) is None:
            cut = _cut(ties, secrets, house_diagram(first, ties, secrets), fitting)
            found += (Branch(packed([house_diagram(head, some, secrets)]), head) for head, some in cut)
        elif shelves and sum(one.width for one in (*shelves[-1], whole)) <= width:
            shelves[-1].append(whole)
        else:
            shelves.append([whole])
    return [*found, *(Branch(packed(shelf)) for shelf in shelves)]


def _cut(
    ties: Sequence[Tie],
    secrets: Collection[str],
    whole: Diagram,
    fitting: Callable[[str, Sequence[Tie]], object],
) -> Iterator[tuple[str, list[Tie]]]:
    """Start each branch at the eldest family that is left, and grow it by whole families while they fit."""
    between = defaultdict[frozenset[str], list[Tie]](list)
    for tie in ties:
        between[frozenset(end_keys(tie))].append(tie)

    def ties_of_child(parents: Sequence[str], child: str) -> list[Tie]:
        pairs = (*((parent, child) for parent in parents), *combinations(parents, 2))
        return [tie for pair in pairs for tie in between[frozenset(pair)]]

    # A family is the ties of each of its children in turn, or else a marriage alone.
    families = [
        [ties_of_child(brood.parents, child) for child in children]
        for brood, children in broods_of(ties, secrets).items()
    ]
    drawn = {tie.id for family in families for child in family for tie in child}
    families += [[[tie]] for tie in ties if tie.id not in drawn and tie.bond == "spouse"]
    at = {figure.key: (figure.y, figure.x) for figure in whole.figures}
    families.sort(key=lambda family: at[end_keys(family[0][0])[0]])
    by_person = defaultdict[str, list[list[list[Tie]]]](list)
    for family in families:
        for key in {
            key
            for tie in family[0]
            for key in end_keys(tie)
            if key != end_keys(family[0][0])[1] or tie.bond == "spouse"
        }:
            by_person[key].append(family)

    def joined(branch: Sequence[Tie], *children: Sequence[Tie]) -> list[Tie]:
        return list({tie.id: tie for some in (branch, *children) for tie in some}.values())

    for family in families:
        while family:
            head, branch = end_keys(family[0][0])[0], joined(family.pop(0))
            while family and fitting(head, joined(branch, family[0])):
                branch = joined(branch, family.pop(0))
            people = list(dict.fromkeys(key for tie in branch for key in end_keys(tie)))
            for other in (other for person in people for other in by_person[person]):
                if other and other is not family and fitting(head, grown := joined(branch, *other)):
                    branch = grown
                    other.clear()
                    people += dict.fromkeys(
                        key for tie in grown for key in end_keys(tie) if key not in people
                    )
            # It is named for whichever of its first couple has more ties, such as a king with many wives.
            couple = (key for tie in branch[:2] for key in end_keys(tie)[:1])
            yield max(couple, key=lambda key: len(by_person[key])), branch
