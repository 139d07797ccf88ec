"""Works out which ties a record can have, and makes a tie from either end."""

from collections.abc import Hashable
from typing import NamedTuple

from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import UNKNOWN_PERSON, Campaign
from amber_sheet.rules.model.records import Character, Faction, Record, Tie
from amber_sheet.rules.model.vocabulary import TIES
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.name_matching import plain_name

MUTUAL = ("kin", "ally", "rival", "other")
WITH_DUES = ("patron", "captor", "power", "standing")


class Role(NamedTuple):
    """A role is one end of a kind of tie."""

    bond: str
    at_start: bool


def roles_for(record: Record) -> list[Role]:
    """Return the roles that a record can take in a new tie."""
    if isinstance(record, Character):
        starts = [Role(bond, True) for bond in TIES]
        ends = [Role(bond, False) for bond in ("patron", "captor", "debt")]
        return sorted([*starts, *ends], key=lambda role: list(TIES).index(role.bond))
    if isinstance(record, Faction):
        return [
            Role(bond, bond in MUTUAL)
            for bond in ("member", "power", "standing", "debt", "ally", "rival", "other")
        ]
    return [Role("member", True)]


def role_in(tie: Tie, id: str) -> Role:
    return Role(tie.bond, tie.start == id)


def other_end(tie: Tie, id: str) -> str | None:
    """Return the id at the end of the tie opposite `id`, or None if that end is a plain name."""
    return tie.to if tie.start == id else tie.start


def candidates(c: Campaign, record: Record, role: Role) -> list[Record]:
    """Return the records that could be at the other end of a tie in which `record` has this role.

    In a player's copy, these are the records that the player knows of.
    """
    if role == Role("member", False):
        kinds: tuple[str, ...] = ("character", "object", "place")
    elif role.at_start and role.bond in ("member", "power", "standing"):
        kinds = ("faction",)
    else:
        kinds = ("character", "faction")
    return [
        other
        for other in c.records
        if other.kind in kinds and other is not record and not is_unknown_person_stub(other)
    ]


def is_unknown_person_stub(record: Record) -> bool:
    """Say whether a record is the stub that stands for every hidden character."""
    return record.stub and record.name == UNKNOWN_PERSON


def add_tie(c: Campaign, id: str, own: str, role: Role, other: str | None, name: str = "") -> Campaign:
    """Add a tie between the record `own` and the record `other`, or else the plain `name`.

    The tie is hidden if either end is secret.
    """
    if other not in c.records and not name.strip():
        raise RuleError("A tie needs someone at its other end.")
    start, to = (own, other) if role.at_start else (other, own)
    tie = Tie.of(id=id, bond=role.bond, start=start, to=to, name=name.strip(), since=c.clock.session)
    # So that it does not come to light with that end.
    return c.put(tie.but(hidden=hider_of(c, tie) is not None))


def twin_key(tie: Tie) -> Hashable:
    """Return a key that only duplicate ties share: those of one kind with dues, between the same ends."""
    if tie.bond not in WITH_DUES:
        return tie.id
    return (
        tie.bond,
        tie.start,
        tie.to,
        plain_name(tie.name) if None in (tie.start, tie.to) else "",
        tie.hidden,
    )


def twins_of(c: Campaign, tie: Tie) -> list[Tie]:
    """Return the other ties that duplicate this one."""
    others = (other for id in tie.links()[:1] for other in ties_of(c, id))
    return [other for other in others if other.id != tie.id and twin_key(other) == twin_key(tie)]
