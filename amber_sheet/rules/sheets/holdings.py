"""Which character holds which records."""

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
from amber_sheet.rules.sheets.realm_yield import members_of


def objects_of(c: Campaign, character: str) -> list[Object]:
    return [
        thing for thing in c.records.naming(character, Object) if thing.holder == character and not thing.stub
    ]


def lent_by(c: Campaign, character: str) -> list[Object]:
    return [
        thing for thing in c.records.naming(character, Object) if thing.owner == character != thing.holder
    ]


def proxy_of(c: Campaign, place: Place) -> Character | None:
    return c.records.find(Character, place.proxy)


def proxied_by(c: Campaign, character: str) -> list[Place]:
    return [place for place in c.records.every(Place) if place.proxy == character]


def ties_of(c: Campaign, id: str) -> list[Tie]:
    return c.records.naming(id, Tie)


def places_of(c: Campaign, character: str) -> list[Place]:
    return [p for p in c.records.naming(character, Place) if p.ruler == character and not p.stub]


def schemes_of(c: Campaign, character: str) -> list[Scheme]:
    return [scheme for scheme in c.records.naming(character, Scheme) if not scheme.stub]


def things_of(c: Campaign, character: str) -> list[Thing]:
    members = (member for place in places_of(c, character) for member in members_of(c, place))
    return [*objects_of(c, character), *(member for member in members if not member.stub)]


def places_with(c: Campaign, member: str) -> list[Place]:
    return [place for place in c.records.naming(member, Place) if member in place.members]


def realm_of(c: Campaign, member: str) -> Place | None:
    """The realm on whose sheet a shadow or a location is built."""
    return next((place for place in places_with(c, member) if not place.stub), None)


def is_one_thing(c: Campaign, realm: Place) -> bool:
    """Whether a realm stands for its only member. One that is hidden by itself must be told apart."""
    member = c.records.get(realm.members[0]) if len(realm.members) == 1 else None
    return member is not None and realm.may_draw_on(member)


def holder_of(c: Campaign, record: Record) -> Character | None:
    if (held_by := record.declared.held_by) is None:
        return None
    if held_by.field:
        return c.records.find(Character, getattr(record, held_by.field))
    return next(filter(None, (holder_of(c, place) for place in places_with(c, record.id))), None)


def character_behind(c: Campaign, record: Record) -> Character | None:
    """A character themselves, or else the record's holder."""
    return record if isinstance(record, Character) else holder_of(c, record)


def held_by(c: Campaign, character: str) -> list[Record]:
    """What a character holds directly, without stubs or the members of their realms."""
    naming = (record for record in c.records.referrers(character) if not record.stub)
    return [record for record in naming if (holder := holder_of(c, record)) and holder.id == character]


def belongings(c: Campaign, character: str) -> list[Record]:
    """What a character holds and the members of their realms, without stubs or hidden records."""
    held = [record for record in held_by(c, character) if not record.hidden]
    members = (member for place in held if isinstance(place, Place) for member in members_of(c, place))
    found = {record.id: record for record in (*held, *members)}
    return [record for record in found.values() if not record.hidden and not record.stub]


def is_readable_stub(record: Record) -> bool:
    return record.stub and (record.known or (isinstance(record, Object) and record.owner is not None))


def is_held_by_a_player(c: Campaign, record: Record) -> bool:
    """Whether it is a player's character, is held by one or is a tie of one, so a player can edit it."""
    ends = [c.records.get(id) for id in record.links()] if isinstance(record, Tie) else []
    return any(isinstance(who, Character) and not who.npc for who in (record, holder_of(c, record), *ends))


def awaited_events(c: Campaign, character: str) -> list[Location]:
    members = {member.id: member for place in places_of(c, character) for member in members_of(c, place)}
    locations = (member for member in members.values() if isinstance(member, Location) and not member.stub)
    return [location for location in locations if location.has_event and not location.happened]


def faction_behind(c: Campaign, record: Record) -> Faction | None:
    return c.records.find(Faction, record.schemer) if isinstance(record, Scheme) else None


def is_owned_by_a_player(c: Campaign, record: Record) -> bool:
    """Whether a record is a player's own, whoever has borrowed it."""
    owner = c.records.find(Character, record.owner) if isinstance(record, Object) else None
    return not owner.npc if owner else is_held_by_a_player(c, record)
