"""Manages grants: the bonuses that an advance or a completed scheme gives to an object, location or shadow.

A grant lets the thing have more features ("picks"), or more uses or tributes. It may also create the thing.
"""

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
from amber_sheet.rules.sheets.places import members_of


@dataclass(frozen=True)
class Gift:
    """Describes a bonus that an advance or scheme is to give to the object, location or shadow `thing`.

    `picks` is a number of extra features, and `extra` a number of extra uses or tributes. If `new` names a
    kind of record, the thing is first created as that kind and called `name`.
    """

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
    """Return a (thing, grant) pair for each bonus that the advance or scheme `source` has given.

    Stubs (the cut-down records of other people's things in a player's copy) are left out.
    """
    things = (c.records[id] for id in c.records.index.granted.get(source, ()))
    return [
        (thing, grant)
        for thing in things
        if isinstance(thing, Thing) and not thing.stub
        for grant in thing.grants
        if grant.source == source
    ]


def gifts_of(c: Campaign, source: str) -> list[Gift]:
    """Return the bonuses that the advance or scheme `source` has given, as Gift values ready for editing."""
    return [Gift(thing.id, grant.picks, grant.extra, id=grant.id) for thing, grant in granted_by(c, source)]


def source_of(c: Campaign, thing: Thing, grant: Grant) -> Advance | Scheme | None:
    """Return the advance or scheme that gave `thing` the bonus `grant`, or None if this file lacks it."""
    if scheme := c.records.find(Scheme, grant.source):
        return scheme
    # Most often it is the holder's, so they are asked first.
    everyone = (who for who in chain([holder_of(c, thing)], c.records) if isinstance(who, Character))
    return next((one for who in everyone for one in who.advances if one.id == grant.source), None)


def remove_grant(c: Campaign, thing: str, grant: str) -> Campaign:
    """Remove a grant. The thing keeps its features, even if that leaves it with a problem."""
    held = c.thing(thing)
    left = without_part(held.grants, grant)
    # One that came before any feature was chosen counts too, since older files do not say what it made.
    gone = (one for one in held.grants if one.id == grant)
    paid = any(one.made or (one.picks and not one.covers) for one in gone)
    after = held.but(grants=left, unpaid=True)
    return c.put(after if (paid or held.unpaid) and is_unpaid(after) else held.but(grants=left))


def is_unpaid(thing: Thing) -> bool:
    """Say whether the advance or scheme that paid for a thing is gone, with nothing in its place."""
    is_granted = any(grant.picks or grant.made for grant in thing.grants)
    return thing.unpaid and not (is_granted or thing.allowance or thing.allowance_note)


def delete_leftover(c: Campaign, id: str) -> Campaign:
    """Delete a thing that nothing pays for, with the like members of its realm, and a realm left empty."""
    realms = places_with(c, id)
    gone = {id, *(one.id for realm in realms for one in members_of(c, realm) if is_unpaid(one))}
    return editing.removed(c, [*sorted(gone), *(realm.id for realm in realms if gone >= set(realm.members))])


def with_gifts(c: Campaign, source: str, to: str | None, gifts: Sequence[Gift]) -> Campaign:
    """Replace all the bonuses given by the advance or scheme `source` with those described in `gifts`.

    Any object, location or shadow that a gift creates is given to the character `to`.
    """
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
