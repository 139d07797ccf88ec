"""Works out which character holds which records."""

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    Character,
    Faction,
    Location,
    Object,
    Place,
    Record,
    Scheme,
    Thing,
    Tie,
)
from amber_sheet.rules.sheets.places import members_of


def objects_of(c: Campaign, character: str) -> list[Object]:
    return [
        thing for thing in c.records.naming(character, Object) if thing.holder == character and not thing.stub
    ]


def lent_by(c: Campaign, character: str) -> list[Object]:
    """Return the objects that a character has lent out: those they own but do not currently hold."""
    return [
        thing for thing in c.records.naming(character, Object) if thing.owner == character != thing.holder
    ]


def proxy_of(c: Campaign, place: Place) -> Character | None:
    return c.records.find(Character, place.proxy)


def proxied_by(c: Campaign, character: str) -> list[Place]:
    """Return the realms that this character governs as a deputy (`proxy`) for the ruler."""
    return [place for place in c.records.every(Place) if place.proxy == character]


def ties_of(c: Campaign, id: str) -> list[Tie]:
    return c.records.naming(id, Tie)


def places_of(c: Campaign, character: str) -> list[Place]:
    """Return the realms that a character rules, except stubs (cut-down records of other people's things)."""
    return [p for p in c.records.naming(character, Place) if p.ruler == character and not p.stub]


def schemes_of(c: Campaign, character: str) -> list[Scheme]:
    return [scheme for scheme in c.records.naming(character, Scheme) if not scheme.stub]


def things_of(c: Campaign, character: str) -> list[Thing]:
    """Return a character's objects, and the shadows (worlds) and locations in the realms they rule.

    Stubs (cut-down records of other people's things) are left out.
    """
    members = (member for place in places_of(c, character) for member in members_of(c, place))
    return [*objects_of(c, character), *(member for member in members if not member.stub)]


def places_with(c: Campaign, member: str) -> list[Place]:
    """Return the realms that have this shadow or location as a member."""
    return [place for place in c.records.naming(member, Place) if member in place.members]


def holder_of(c: Campaign, record: Record) -> Character | None:
    """Return the character who holds `record`, or None.

    A location or shadow is held by the ruler of the realm that contains it.
    """
    if (held_by := record.declared.held_by) is None:
        return None
    if held_by.field:
        return c.records.find(Character, getattr(record, held_by.field))
    return next(filter(None, (holder_of(c, place) for place in places_with(c, record.id))), None)


def held_by(c: Campaign, character: str) -> list[Record]:
    """Return the records that a character holds directly, such as objects, realms and schemes.

    The shadows and locations inside those realms are not included.
    """
    naming = (record for record in c.records.referrers(character) if not record.stub)
    return [record for record in naming if (holder := holder_of(c, record)) and holder.id == character]


def belongings(c: Campaign, character: str) -> list[Record]:
    """Return the records that a character holds, plus the shadows and locations inside their realms.

    Hidden records and stubs (cut-down records of other people's things) are left out.
    """
    held = [record for record in held_by(c, character) if not record.hidden]
    members = (member for place in held if isinstance(place, Place) for member in members_of(c, place))
    found = {record.id: record for record in (*held, *members)}
    return [record for record in found.values() if not record.hidden and not record.stub]


def is_readable_stub(record: Record) -> bool:
    """Say whether `record` is a stub (a cut-down record of someone else's thing) that the player may read.

    The player may read a stub that is marked as shared, or is an object that they lent out.
    """
    return record.stub and (record.known or (isinstance(record, Object) and record.owner is not None))


def is_a_players(c: Campaign, record: Record) -> bool:
    """Say whether `record` belongs to some player, who can therefore edit it.

    It does if it is a player character, is held by one, or is a relationship that involves one.
    """
    ends = [c.records.get(id) for id in record.links()] if isinstance(record, Tie) else []
    return any(isinstance(who, Character) and not who.npc for who in (record, holder_of(c, record), *ends))


def awaited_events(c: Campaign, character: str) -> list[Location]:
    """Return the locations in a character's realms whose fortuitous event has yet to happen."""
    members = {member.id: member for place in places_of(c, character) for member in members_of(c, place)}
    locations = (member for member in members.values() if isinstance(member, Location) and not member.stub)
    return [location for location in locations if location.has_event and not location.happened]


def faction_behind(c: Campaign, record: Record) -> Faction | None:
    """Return the faction whose scheme this is, or None for any other record."""
    return c.records.find(Faction, record.schemer) if isinstance(record, Scheme) else None


def is_owned_by_a_player(c: Campaign, record: Record) -> bool:
    """Say whether a record is a player's own, whoever has borrowed it."""
    owner = c.records.find(Character, record.owner) if isinstance(record, Object) else None
    return not owner.npc if owner else is_a_players(c, record)
