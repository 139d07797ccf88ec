"""Who is related to whom. Only ties of blood or marriage that are no secret count."""

from collections.abc import Callable, Iterable
from enum import Enum

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Tie
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.name_matching import plain_name

UNKNOWN_PARENT = "Unknown parent"


class Relation(Enum):
    """What one character can be to another, nearest first."""

    CHILD = "child"
    SPOUSE = "spouse"
    PARENT = "parent"
    SIBLING = "sibling"
    HALF_SIBLING = "half-sibling"
    GRANDCHILD = "grandchild"
    GRANDPARENT = "grandparent"
    SIBLINGS_CHILD = "child of a sibling"
    PARENTS_SIBLING = "sibling of a parent"
    COUSIN = "cousin"


def _open_ties(c: Campaign, id: str, bond: str) -> list[Tie]:
    ties = (tie for tie in ties_of(c, id) if tie.bond == bond and tie.start != tie.to and not tie.foster)
    return [tie for tie in ties if not hider_of(c, tie)]


def _people(c: Campaign, ids: Iterable[str | None]) -> list[str]:
    return [id for id in dict.fromkeys(ids) if id and c.records.find(Character, id)]


def parents_of(c: Campaign, id: str) -> list[str]:
    return _people(c, (tie.start for tie in _open_ties(c, id, "parent") if tie.to == id))


def children_of(c: Campaign, id: str) -> list[str]:
    return _people(c, (tie.to for tie in _open_ties(c, id, "parent") if tie.start == id))


def spouses_of(c: Campaign, id: str) -> list[str]:
    return _people(c, (tie.to if tie.start == id else tie.start for tie in _open_ties(c, id, "spouse")))


def siblings_of(c: Campaign, id: str) -> list[str]:
    """Half-siblings are included."""
    return _people(
        c, (child for parent in parents_of(c, id) for child in children_of(c, parent) if child != id)
    )


def relations_of(c: Campaign, id: str) -> dict[Relation, list[str]]:
    """Keyed by what this character is to the others, so `CHILD` lists their parents."""

    def of_all(relatives: Callable[[Campaign, str], list[str]], ids: Iterable[str]) -> list[str]:
        return _people(c, (other for one in ids for other in relatives(c, one)))

    parents, children, siblings = parents_of(c, id), children_of(c, id), siblings_of(c, id)
    halves = [one for one in siblings if _are_half_siblings(c, id, one)]
    elders = of_all(siblings_of, parents)
    found = {
        Relation.CHILD: parents,
        Relation.SPOUSE: spouses_of(c, id),
        Relation.PARENT: children,
        Relation.SIBLING: [one for one in siblings if one not in halves],
        Relation.HALF_SIBLING: halves,
        Relation.GRANDCHILD: of_all(parents_of, parents),
        Relation.GRANDPARENT: of_all(children_of, children),
        Relation.SIBLINGS_CHILD: [one for one in elders if one not in parents],
        Relation.PARENTS_SIBLING: [one for one in of_all(children_of, siblings) if one not in children],
        Relation.COUSIN: [one for one in of_all(children_of, elders) if one not in siblings],
    }
    return {
        relation: others for relation, ids in found.items() if (others := [one for one in ids if one != id])
    }


def _are_half_siblings(c: Campaign, one: str, other: str) -> bool:
    # A parent who is only a name still tells them apart.
    ones, others = (
        {tie.start or plain_name(tie.name) for tie in _open_ties(c, id, "parent") if tie.to == id}
        for id in (one, other)
    )
    return bool(ones - others and others - ones)


def lineage(c: Campaign, id: str, *, upward: bool) -> set[str]:
    """A character's id with those of all their ancestors, or descendants, by secret ties too."""
    found, seen = [id], {id}
    for one in found:
        for tie in ties_of(c, one):
            near, far = (tie.to, tie.start) if upward else (tie.start, tie.to)
            if tie.bond == "parent" and near == one and far and far not in seen:
                found.append(far)
                seen.add(far)
    return seen


def closes_a_loop(c: Campaign, tie: Tie) -> bool:
    return tie.bond == "parent" and tie.start is not None and tie.to in lineage(c, tie.start, upward=True)


def supposed_parents(c: Campaign, secret: Tie) -> list[Tie]:
    """The open ties of blood to the child whose true parent this secret tie names."""
    if secret.bond != "parent" or secret.foster or secret.to is None:
        return []
    return [
        tie for tie in _open_ties(c, secret.to, "parent") if tie.to == secret.to and tie.start != secret.start
    ]
