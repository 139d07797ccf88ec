"""Which ties a record can have, and the adding of them."""

from collections.abc import Hashable
from typing import NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import UNKNOWN_PERSON, Campaign
from amber_sheet.rules.model.records import Character, Faction, Record, Tie
from amber_sheet.rules.model.vocabulary import FAMILY_TIES, TIES
from amber_sheet.rules.sheets.family import closes_a_loop, lineage
from amber_sheet.rules.sheets.holdings import is_held_by_a_player, ties_of
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.name_matching import plain_name

MUTUAL = ("spouse", "kin", "ally", "rival", "other")
WITH_DUES = ("patron", "captor", "power", "standing")


class Role(NamedTuple):
    bond: str
    at_start: bool


def roles_for(record: Record) -> list[Role]:
    if isinstance(record, Character):
        starts = [Role(bond, True) for bond in TIES]
        ends = [Role(bond, False) for bond in ("parent", "patron", "captor", "debt")]
        return sorted([*ends[:1], *starts, *ends[1:]], key=lambda role: list(TIES).index(role.bond))
    if isinstance(record, Faction):
        return [
            Role(bond, bond in MUTUAL)
            for bond in ("member", "power", "standing", "debt", "ally", "rival", "other")
        ]
    return [Role("member", True)]


def role_in(tie: Tie, id: str) -> Role:
    return Role(tie.bond, tie.start == id)


def other_end(tie: Tie, id: str) -> str | None:
    """None if that end is only a name."""
    return tie.to if tie.start == id else tie.start


def kinds_for(role: Role) -> tuple[str, ...]:
    if role == Role("member", False):
        return "character", "object", "place", "threat"
    if role.bond in FAMILY_TIES:
        return ("character",)
    if role.at_start and role.bond in ("member", "power", "standing"):
        return ("faction",)
    return "character", "faction"


def candidates(c: Campaign, record: Record, role: Role) -> list[Record]:
    kinds = kinds_for(role)
    barred = lineage(c, record.id, upward=role.at_start) if role.bond == "parent" else ()
    return [
        other
        for other in c.records
        if other.kind in kinds
        and other is not record
        and other.id not in barred
        and not is_unknown_person_stub(other)
    ]


def is_unknown_person_stub(record: Record) -> bool:
    return record.stub and record.name == UNKNOWN_PERSON


def add_tie(
    c: Campaign,
    id: str,
    own: str,
    role: Role,
    other: str | None,
    name: str = "",
    *,
    secret: bool = False,
    foster: bool = False,
) -> Campaign:
    """Tie `own`, in `role`, to the record `other` or else to a plain `name`.

    The tie is hidden with `secret`, or if either end is secret.
    """
    if other not in c.records and not name.strip():
        raise RuleError("A tie needs someone at its other end.")
    start, to = (own, other) if role.at_start else (other, own)
    tie = Tie.of(id=id, bond=role.bond, start=start, to=to, name=name.strip(), since=c.clock.session)
    return with_tie_placed(c, tie.but(hidden=secret, foster=foster, known=starts_known(tie) and not c.copy))


def starts_known(tie: Tie) -> bool:
    """A family tie starts shared unless it has notes, which may be private."""
    return tie.bond in FAMILY_TIES and not tie.notes.strip()


def with_tie_placed(c: Campaign, tie: Tie) -> Campaign:
    """Put in a tie whose ends or kind are new: hidden if an end is secret.

    A family tie that says only what another already does is left out.
    """
    if closes_a_loop(c, tie):
        raise RuleError("Nobody can be their own ancestor.")
    # It is hidden in its own right, so that it does not come to light with that end.
    hidden = hider_of(c, tie) is not None
    tie = tie.but(hidden=hidden, known=not hidden and tie.known)
    is_said = tie.bond in FAMILY_TIES and not (tie.notes or tie.mc_notes) and twins_of(c, tie)
    return c.but(records=c.records.without(tie.id)) if is_said else c.put(tie)


def twin_key(tie: Tie) -> Hashable:
    """Equal only for duplicates. Only family ties and those with dues can be duplicates."""
    if tie.bond not in (*WITH_DUES, *FAMILY_TIES):
        return tie.id
    return (
        tie.bond,
        frozenset((tie.start, tie.to)) if tie.bond == "spouse" else (tie.start, tie.to),
        plain_name(tie.name) if None in (tie.start, tie.to) else "",
        tie.hidden,
        tie.foster,
    )


def twins_of(c: Campaign, tie: Tie) -> list[Tie]:
    others = (other for id in tie.links()[:1] for other in ties_of(c, id))
    return [other for other in others if other.id != tie.id and twin_key(other) == twin_key(tie)]


def can_have_dues(tie: Tie) -> bool:
    return tie.bond in WITH_DUES


def named_by(c: Campaign, tie: Tie) -> Record | None:
    """The record that has the plain name at one end of a tie, and could take its place."""
    if (
        len(tie.links()) != 1
        or not (own := c.records.get(tie.links()[0]))
        or not (name := plain_name(tie.name))
    ):
        return None
    return next(
        (one for one in candidates(c, own, role_in(tie, own.id)) if plain_name(one.name) == name), None
    )


def ties_naming(c: Campaign, record: Record) -> list[Tie]:
    name = plain_name(record.name)
    loose = (
        tie for tie in c.records.every(Tie) if None in (tie.start, tie.to) and plain_name(tie.name) == name
    )
    return [tie for tie in loose if named_by(c, tie) is record]


def join_tie(c: Campaign, id: str, other: str) -> Campaign:
    """Put `other` in place of the plain name at one end. The tie is hidden if `other` is secret."""
    tie = c.the(Tie, id)
    tie = tie.but(name="", **{"start" if tie.start is None else "to": other})
    return with_tie_placed(c, tie)


def is_read_by_players(c: Campaign, record: Record, role: Role) -> bool:
    return hider_of(c, record) is None and (is_held_by_a_player(c, record) or role.bond in FAMILY_TIES)


def debts_of(c: Campaign) -> list[Tie]:
    return [tie for tie in c.records.of_kind(Tie) if tie.bond == "debt"]
