"""The grants that advances and schemes make to things."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance, Grant, with_part, without_part
from amber_sheet.rules.model.records import Character, Scheme, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.features import allowance_of, picked
from amber_sheet.rules.sheets.holdings import holder_of, places_with
from amber_sheet.rules.sheets.realm_yield import members_of


@dataclass(frozen=True)
class Gift:
    """A grant that is to be made. If `new` names a kind, the thing is first created and called `name`."""

    thing: str
    picks: int = 0
    extra: int = 0
    new: str = ""
    name: str = ""
    # The thing has just been made for it, as by an idea.
    made: bool = False
    # The id of its grant.
    id: str = field(default_factory=new_id)


def granted_by(c: Campaign, source: str) -> list[tuple[Thing, Grant]]:
    """Stubs are left out."""
    things = (c.records[id] for id in c.records.index.granted.get(source, ()))
    return [
        (thing, grant)
        for thing in things
        if isinstance(thing, Thing) and not thing.stub
        for grant in thing.grants
        if grant.source == source
    ]


def gifts_of(c: Campaign, source: str) -> list[Gift]:
    return [Gift(thing.id, grant.picks, grant.extra, id=grant.id) for thing, grant in granted_by(c, source)]


def source_of(c: Campaign, thing: Thing, grant: Grant) -> Advance | Scheme | None:
    """None if this file lacks the advance or scheme."""
    if scheme := c.records.find(Scheme, grant.source):
        return scheme
    # Most often it is the holder's, so they are asked first.
    everyone = (who for who in chain([holder_of(c, thing)], c.records) if isinstance(who, Character))
    return next((one for who in everyone for one in who.advances if one.id == grant.source), None)


def remove_grant(c: Campaign, thing: str, grant: str) -> Campaign:
    """The thing keeps its features, even if that leaves it with a problem."""
    held = c.thing(thing)
    left = without_part(held.grants, grant)
    # One that came before any feature was chosen counts too, since older files do not say what it made.
    gone = (one for one in held.grants if one.id == grant)
    paid = any(one.made or (one.picks and not one.covers) for one in gone)
    after = held.but(grants=left, unpaid=True)
    return c.put(after if (paid or held.unpaid) and is_unpaid(after) else held.but(grants=left))


def is_unpaid(thing: Thing) -> bool:
    is_granted = any(grant.picks or grant.made for grant in thing.grants)
    return thing.unpaid and not (is_granted or thing.allowance or thing.allowance_note)


def delete_leftover(c: Campaign, id: str) -> Campaign:
    """Delete a thing that nothing pays for, the unpaid members of its realm, and a realm left empty."""
    realms = places_with(c, id)
    gone = {id, *(one.id for realm in realms for one in members_of(c, realm) if is_unpaid(one))}
    return editing.removed(c, [*sorted(gone), *(realm.id for realm in realms if gone >= set(realm.members))])


def with_gifts(c: Campaign, source: str, to: str | None, gifts: Sequence[Gift]) -> Campaign:
    """Replace all the grants of `source`. A thing that a gift creates goes to the character `to`."""
    wanted = {(gift.thing, gift.id) for gift in gifts}
    for thing, grant in granted_by(c, source):
        if (thing.id, grant.id) not in wanted:
            c = remove_grant(c, thing.id, grant.id)
    for gift in gifts:
        if gift.new:
            c = editing.rename(editing.create(c, gift.new, gift.thing, to), gift.thing, gift.name)
        c = c.put(_with_grant(c, c.thing(gift.thing), source, gift))
    return c


def _with_grant(c: Campaign, thing: Thing, source: str, gift: Gift) -> Thing:
    covers = max((grant.covers for grant in thing.grants), default=0)
    if gift.picks and not allowance_of(thing):
        # It keeps a limit even if the grant is removed again.
        thing, covers = thing.but(allowance=0), len(picked(c, thing))
    grant = next((grant for grant in thing.grants if grant.id == gift.id), Grant(id=gift.id, source=source))
    grant = grant.but(
        picks=gift.picks, extra=gift.extra, covers=covers, made=grant.made or gift.made or bool(gift.new)
    )
    return thing.but(grants=with_part(thing.grants, grant), unpaid=thing.unpaid and not gift.picks)
