"""Decides where each person of a family stands across the page, in cells.

A household is someone with their partners. Each stands over its children's households, in the
order in which the ties were made, so one more person shifts the others and never reshuffles them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

# With more partners than these, each stands over their own children, and not close beside the head.
MOST_CLOSE = 2


@dataclass(eq=False)
class Household:
    head: str
    # Each of the head's partners, followed by that one's own further partners.
    wings: list[list[str]] = field(default_factory=list)
    # By the partner who is their other parent, or by the head if there is none here.
    broods: dict[str, list["Household"]] = field(default_factory=dict)
    width: float = 1

    @property
    def members(self) -> list[str]:
        left, right = ([one for wing in self.wings[side::2] for one in wing] for side in (0, 1))
        return [self.head, *left] if len(self.wings) == 1 else [*reversed(left), self.head, *right]

    @property
    def partners(self) -> list[str]:
        return [one for wing in self.wings for one in wing]

    @property
    def is_spread(self) -> bool:
        return len(self.wings) > MOST_CLOSE

    def brood_width(self, member: str) -> float:
        return sum(child.width for child in self.broods.get(member, ()))


def households(
    rows: Mapping[str, int], parents: Mapping[str, Sequence[str]], partners: Mapping[str, Sequence[str]]
) -> tuple[dict[str, Household], list[Household]]:
    """Each person's household, and the households that stand under no other."""
    homes: dict[str, Household] = {}
    # Whoever has the most partners heads a household.
    for head in sorted(rows, key=lambda one: -len(partners[one])):
        if head not in homes:
            homes[head] = home = Household(head)
            firsts = [one for one in partners[head] if one not in homes and rows[one] == rows[head]]
            homes |= dict.fromkeys(firsts, home)
            home.wings = [[one] for one in firsts]
            for wing in home.wings:
                for member in wing:
                    further = [
                        one for one in partners[member] if one not in homes and rows[one] == rows[head]
                    ]
                    homes |= dict.fromkeys(further, home)
                    wing += further
    # A household stands under the parents of its first member who has any.
    anchors = {homes[one]: one for one in reversed(list(rows)) if parents[one]}
    roots = [homes[one] for one in rows if homes[one].head == one and homes[one] not in anchors]
    for one in (one for one in rows if anchors.get(homes[one]) == one):
        above = homes[max(parents[one], key=rows.__getitem__)]
        other_parent = next(
            (other for other in reversed(above.partners) if other in parents[one]), above.head
        )
        above.broods.setdefault(other_parent, []).append(homes[one])
    return homes, roots


def places_across(roots: Sequence[Household]) -> tuple[dict[str, float], float]:
    """The middle of each person's cell, and the width of them all."""
    downward = list(roots)
    for home in downward:
        downward += [child for member in home.members for child in home.broods.get(member, ())]
    for home in reversed(downward):
        widths = [home.brood_width(member) for member in home.members]
        home.width = sum(max(1, one) for one in widths) if home.is_spread else max(len(widths), sum(widths))
    lefts = dict(zip(roots, accumulate((root.width for root in roots), initial=0.0), strict=False))
    across = {}
    for home in downward:
        members, middle = home.members, lefts[home] + home.width / 2
        left = lefts[home] if home.is_spread else middle - sum(map(home.brood_width, members)) / 2
        for n, member in enumerate(members):
            width = max(float(home.is_spread), home.brood_width(member))
            across[member] = left + width / 2 if home.is_spread else middle + n - (len(members) - 1) / 2
            children = home.broods.get(member, [])
            lefts |= zip(
                children, accumulate((child.width for child in children), initial=left), strict=False
            )
            left += width
    return across, sum(root.width for root in roots)
