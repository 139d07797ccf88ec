"""Who has what."""

from typing import assert_never

from amber_sheet.rules.building.places import members_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    AnyRecord,
    AnyThing,
    Character,
    Faction,
    Location,
    NotePage,
    Object,
    Place,
    Scheme,
    Shadow,
    Tie,
)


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


def pages_of(c: Campaign, character: str) -> list[NotePage]:
    return c.records.naming(character, NotePage)


def things_of(c: Campaign, character: str) -> list[AnyThing]:
    """All that they hold that is built from features."""
    members = (member for place in places_of(c, character) for member in members_of(c, place))
    return [*objects_of(c, character), *(member for member in members if not member.stub)]


def places_with(c: Campaign, member: str) -> list[Place]:
    return [place for place in c.records.naming(member, Place) if member in place.members]


def holder_of(c: Campaign, record: AnyRecord) -> Character | None:
    """A location or shadow is held by whoever rules its place."""
    match record:
        case Object():
            return c.records.find(Character, record.holder)
        case Place():
            return c.records.find(Character, record.ruler)
        case Shadow() | Location():
            return next(
                (ruler for place in places_with(c, record.id) if (ruler := holder_of(c, place))), None
            )
        case Scheme():
            return c.records.find(Character, record.schemer)
        case NotePage():
            return c.records.find(Character, record.author)
        case Character() | Faction() | Tie():
            return None
        case _:
            assert_never(record)


def belongings(c: Campaign, character: str) -> list[AnyRecord]:
    """A character's objects, schemes, pages, places and their members, less any that are hidden from them."""
    found: dict[str, AnyRecord] = {thing.id: thing for thing in objects_of(c, character)}
    found |= {scheme.id: scheme for scheme in schemes_of(c, character)}
    found |= {page.id: page for page in pages_of(c, character)}
    for place in places_of(c, character):
        if not place.hidden:
            found |= {record.id: record for record in (place, *members_of(c, place))}
    return [record for record in found.values() if not record.hidden and not record.stub]


def is_readable_stub(record: AnyRecord) -> bool:
    """In a player's copy: what is known to all, and what they have lent."""
    return record.stub and (record.known or (isinstance(record, Object) and record.owner is not None))


def is_a_players(c: Campaign, record: AnyRecord) -> bool:
    """Say whether some player can write in it: their character, what that holds, or one of its ties."""
    ends = [c.records.get(id) for id in record.links()] if isinstance(record, Tie) else []
    return any(isinstance(who, Character) and not who.npc for who in (record, holder_of(c, record), *ends))
