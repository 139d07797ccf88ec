"""Who has what."""

from amber_sheet.rules.building.places import members_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Location, Object, Place, Record, Shadow


def objects_of(c: Campaign, character: str) -> list[Object]:
    return [thing for thing in c.records.naming(character, Object) if not thing.stub]


def places_of(c: Campaign, character: str) -> list[Place]:
    return [p for p in c.records.naming(character, Place) if p.ruler == character and not p.stub]


def places_with(c: Campaign, member: str) -> list[Place]:
    return [place for place in c.records.naming(member, Place) if member in place.members]


def holder_of(c: Campaign, record: Record) -> Character | None:
    """A location or shadow is held by whoever rules its place."""
    if isinstance(record, Shadow | Location):
        return next((ruler for place in places_with(c, record.id) if (ruler := holder_of(c, place))), None)
    id = record.holder if isinstance(record, Object) else record.ruler if isinstance(record, Place) else None
    return c.records.find(Character, id)


def belongings(c: Campaign, character: str) -> list[Record]:
    """A character's objects, places and those places' members, less any that are hidden from them."""
    found: dict[str, Record] = {thing.id: thing for thing in objects_of(c, character)}
    for place in places_of(c, character):
        if not place.hidden:
            found |= {record.id: record for record in (place, *members_of(c, place))}
    return [record for record in found.values() if not record.hidden and not record.stub]
