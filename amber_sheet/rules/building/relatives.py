"""Adding a parent, spouse, child or sibling, and turning an old tie of kin into one of those."""

from typing import NamedTuple

from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import may_add_npc
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record, Tie
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.family import (
    UNKNOWN_PARENT,
    Relation,
    lineage,
    parents_of,
    spouses_of,
)
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.ties import Role, add_tie, candidates, starts_known, with_tie_placed
from amber_sheet.rules.sheets.visibility import hider_of


class NewRelative(NamedTuple):
    """`relation` is what the newcomer is to be to the character."""

    relation: Relation
    # For a child: the other parent, if one is to be tied too.
    other_parent: str | None = None
    secret: bool = False
    foster: bool = False

    @property
    def role(self) -> Role:
        """The character's role in the new tie. A sibling stands where a child would."""
        return Role(
            "spouse" if self.relation is Relation.SPOUSE else "parent", self.relation is not Relation.PARENT
        )


def relatives_on_offer(c: Campaign, who: Character) -> list[NewRelative]:
    direct = [NewRelative(relation) for relation in (Relation.PARENT, Relation.SPOUSE, Relation.CHILD)]
    foster = NewRelative(Relation.PARENT, foster=True)
    if c.copy:
        return [*direct, foster] if who.id == c.copy.character else []
    with_spouses = [NewRelative(Relation.CHILD, spouse) for spouse in spouses_of(c, who.id)]
    secret = NewRelative(Relation.PARENT, secret=True)
    return [*direct[:2], *with_spouses, direct[2], NewRelative(Relation.SIBLING), foster, secret]


def candidates_for(c: Campaign, who: Character, new: NewRelative) -> list[Record]:
    barred = lineage(c, new.other_parent, upward=True) if new.other_parent else set()
    if new.relation is Relation.SIBLING:
        barred = lineage(c, who.id, upward=False)
    return [one for one in candidates(c, who, new.role) if one.id not in barred]


def add_relative(
    c: Campaign, id: str, new: NewRelative, other: str | None, name: str = "", *, secret: bool = False
) -> Campaign:
    """Make `other` a relative of the character `id`.

    With None, the MC gets a new NPC called `name`, who is hidden if the tie is, or with `secret`. A player
    gets a plain name.
    """
    if other is None and may_add_npc(c):
        secret |= new.secret or hider_of(c, c.records[id]) is not None
        c = editing.create_npc(c, other := new_id(), name, secret=secret)
    if new.relation is Relation.SIBLING and other is not None:
        return _add_sibling(c, id, other)
    for one in filter(None, (id, new.other_parent)):
        c = add_tie(c, new_id(), one, new.role, other, name, secret=new.secret, foster=new.foster)
    return c


def _add_sibling(c: Campaign, id: str, other: str) -> Campaign:
    """One who has no parents gets the other's. If neither has any, they share an unknown one."""
    ours, theirs = _believed_parents(c, id), _believed_parents(c, other)
    if set(ours) & set(theirs):
        return c
    if ours and theirs:
        raise RuleError("Each of them has parents already. Give one of them a parent of the other's.")
    secret = any(hider_of(c, c.records[one]) for one in (id, other))
    if not (ours or theirs):
        c = editing.create_npc(c, unknown := new_id(), UNKNOWN_PARENT, secret=secret)
        pairs = [(unknown, id), (unknown, other)]
    else:
        pairs = [(parent, other) for parent in ours] + [(parent, id) for parent in theirs]
    for parent, child in pairs:
        c = add_tie(c, new_id(), parent, Role("parent", True), child, secret=secret)
    return c


def _believed_parents(c: Campaign, id: str) -> list[str]:
    """A character's open parents. Every tie of someone secret is secret, so for them all count."""
    if hider_of(c, c.records[id]) is None:
        return parents_of(c, id)
    ties = (tie for tie in ties_of(c, id) if tie.bond == "parent" and not tie.foster)
    return [tie.start for tie in ties if tie.to == id and tie.start]


def kinships_for(c: Campaign, tie: Tie) -> list[Relation]:
    """What the MC can turn an old tie of kin into, as what its start is to its other end."""
    if c.copy or tie.bond != "kin" or not all(c.records.find(Character, end) for end in tie.links()):
        return []
    siblings = [Relation.SIBLING] if len(tie.links()) == 2 and not tie.hidden else []
    return [Relation.PARENT, Relation.CHILD, Relation.SPOUSE, *siblings]


def retie_kin(c: Campaign, id: str, relation: Relation) -> Campaign:
    """Turn a tie of kin into family. `relation` is what the tie's start is to its other end.

    Siblings keep the old tie if it has notes, since no single new tie could take those. As with any tie
    that has private notes, the players at large are not told.
    """
    tie = c.the(Tie, id)
    if relation not in kinships_for(c, tie):
        raise RuleError(f"This tie cannot make one a {relation.value} of the other.")
    if relation is Relation.SIBLING:
        after = _add_sibling(c, *tie.links())
        if tie.notes.strip() and not tie.known:
            added = (one for one in after.records.of_kind(Tie) if one.id not in c.records)
            after = after.put(*(one.but(known=False) for one in added))
        return after if tie.notes or tie.mc_notes else editing.delete(after, id)
    start, to = (tie.to, tie.start) if relation is Relation.CHILD else (tie.start, tie.to)
    tie = tie.but(bond="spouse" if relation is Relation.SPOUSE else "parent", start=start, to=to)
    return with_tie_placed(c, tie.but(known=tie.known or starts_known(tie)))
