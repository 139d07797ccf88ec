"""Manages the grants of an advance or scheme: picks, extra uses or tributes, and new things."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance, Grant, with_part, without_part
from amber_sheet.rules.model.records import Character, Scheme, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.features import allowance_of, picked
from amber_sheet.rules.sheets.holdings import holder_of


@dataclass(frozen=True)
class Gift:
    """A gift is a grant to be made. If `new` names a kind, the thing is made too, and called `name`."""

    thing: str
    picks: int = 0
    extra: int = 0
    new: str = ""
    name: str = ""
    # The id of its grant.
    id: str = field(default_factory=new_id)


def granted_by(c: Campaign, source: str) -> list[tuple[Thing, Grant]]:
    """Return each grant of an advance or scheme, paired with the thing that has it. Stubs are left out."""
    things = (c.records[id] for id in c.records.index.granted.get(source, ()))
    return [
        (thing, grant)
        for thing in things
        if isinstance(thing, Thing) and not thing.stub
        for grant in thing.grants
        if grant.source == source
    ]


def gifts_of(c: Campaign, source: str) -> list[Gift]:
    """Return the existing grants of an advance or scheme as gifts."""
    return [Gift(thing.id, grant.picks, grant.extra, id=grant.id) for thing, grant in granted_by(c, source)]


def source_of(c: Campaign, thing: Thing, grant: Grant) -> Advance | Scheme | None:
    """Return the advance or scheme that made a grant, or None if it is not in this file."""
    if scheme := c.records.find(Scheme, grant.source):
        return scheme
    # Most often it is the holder's, so they are asked first.
    everyone = (who for who in chain([holder_of(c, thing)], c.records) if isinstance(who, Character))
    return next((one for who in everyone for one in who.advances if one.id == grant.source), None)


def remove_grant(c: Campaign, thing: str, grant: str) -> Campaign:
    """Remove a grant from a thing. Features over the allowance stay, and are reported as a problem."""
    held = c.thing(thing)
    return c.put(held.but(grants=without_part(held.grants, grant)))


def with_gifts(c: Campaign, source: str, to: str | None, gifts: Sequence[Gift]) -> Campaign:
    """Replace all the grants of `source` with `gifts`. Newly made things go to the character `to`."""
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
    """Return the thing with the gift's grant added or updated.

    A thing that gains picks and has no allowance first gets one equal to the picks it has made.
    """
    if gift.picks and allowance_of(thing) is None:
        thing = thing.but(allowance=len(picked(c, thing)))
    grant = next((grant for grant in thing.grants if grant.id == gift.id), Grant(id=gift.id, source=source))
    return thing.but(grants=with_part(thing.grants, grant.but(picks=gift.picks, extra=gift.extra)))
