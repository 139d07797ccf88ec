"""Making, changing, copying and deleting records."""

from collections.abc import Collection, Mapping
from typing import Any

from amber_sheet.rules.building.holdings import holder_of, places_with
from amber_sheet.rules.building.places import members_of
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign, Copy, Name
from amber_sheet.rules.model.record_store import R
from amber_sheet.rules.model.records import RECORD_KINDS, Character, Location, Object, Place, Record, Shadow
from amber_sheet.rules.model.values import MAX_TEXT, FrozenMap, new_id


def new_campaign() -> Campaign:
    return Campaign(id=new_id(), name="New campaign")


def lone_character() -> Campaign:
    """A player's file that belongs to no campaign yet."""
    who = Character(id=new_id(), name="New character")
    return Campaign(id=new_id(), copy=Copy(id=new_id(), character=who.id)).put(who)


def create(c: Campaign, kind: str, id: str, holder: str | None = None) -> Campaign:
    """A location or shadow made for a character comes with a place of its own."""
    if kind == "character" and c.copy:
        raise RuleError("A player's copy holds one character.")
    record = RECORD_KINDS[kind](id=id, name=f"New {kind}")
    c = c.put(record)
    return c if holder is None or kind == "character" else give(c, id, holder)


def is_untouched(record: Record) -> bool:
    return record.name == f"New {record.kind}"


def edit_campaign(c: Campaign, field: str, text: str) -> Campaign:
    if len(text) > MAX_TEXT:
        raise RuleError(f"That is longer than the limit of {MAX_TEXT:,} letters.")
    return c.but(**{field: text})


def edit(c: Campaign, id: str, **changes: Any) -> Campaign:
    record = c.the(Record, id)
    if "name" in changes:
        c = rename(c, id, changes["name"])
    if "hidden" in changes:
        # A place and its only member share a name, so hiding one alone would hide nothing.
        twins = [twin for twin in _namesakes(c, c.records[id]) if twin.hidden == record.hidden]
        c = c.put(*(twin.but(hidden=changes["hidden"]) for twin in twins))
    return c.put(record.but(**changes))


def rename(c: Campaign, id: str, name: str, since: Campaign | None = None) -> Campaign:
    """A place that only wraps one member goes by that member's name until it is given another.

    `since` is the campaign as the typing began, for a name may pass through the place's on the way.
    """
    record, since = c.the(Record, id), since or c
    wrappers = [c.records[place.id] for place in _wrappers(since, since.records[id])]
    return c.put(*(named.but(name=name) for named in (record, *wrappers)))


def give(c: Campaign, id: str, holder: str | None) -> Campaign:
    record = c.the(Record, id)
    if holder is not None:
        c.the(Character, holder)
    if isinstance(record, Object):
        return c.put(record.but(holder=holder))
    if isinstance(record, Place):
        return c.put(record.but(ruler=holder))
    if isinstance(record, Character):
        raise RuleError("A character cannot be given to anyone.")
    now = holder_of(c, record)
    if (now.id if now else None) == holder:
        return c
    places = places_with(c, id)
    if len(places) == 1 and places[0].members == (id,):
        return c.put(places[0].but(ruler=holder))
    c = c.put(*(unlinked(place, {id}) for place in places))
    return c if holder is None else c.put(own_place(record, holder))


def introduce_shadow(c: Campaign, location: str, id: str) -> Campaign:
    """A new shadow around a location. It is a member of no place until it is made one."""
    inside = c.the(Location, location)
    # Not named after the location, whose name may become a secret.
    return c.put(
        Shadow(id=id, name="New shadow", hidden=inside.hidden), inside.but(shadow=id, new_shadow=True)
    )


def own_place(member: Record, ruler: str | None) -> Place:
    return Place(id=new_id(), name=member.name, members=(member.id,), ruler=ruler, hidden=member.hidden)


def duplicate(c: Campaign, id: str, new: str) -> Campaign:
    """A place is copied with its members, since a member belongs to one place."""
    record = c.the(Record, id)
    if isinstance(record, Character) and c.copy:
        raise RuleError("A player's copy holds one character.")
    members = members_of(c, record) if isinstance(record, Place) else []
    ids = {id: new, **{member.id: new_id() for member in members}}
    c = c.put(*(relinked(old, ids).but(name=f"{old.title} (copy)") for old in (record, *members)))
    holder = holder_of(c, record)
    return give(c, new, holder.id) if holder and isinstance(record, Shadow | Location) else c


def delete(c: Campaign, id: str) -> Campaign:
    """What it held is left unclaimed, and its name stays readable in the history."""
    record = c.the(Record, id)
    if c.copy and c.copy.character == id:
        raise RuleError("This file is this character's own, so they cannot be deleted from it.")
    bare = [place for place in _wrappers(c, record) if not (place.notes or place.mc_notes or place.portrait)]
    return removed(c, [id, *(place.id for place in bare)])


def removed(c: Campaign, ids: Collection[str]) -> Campaign:
    gone = [c.records[id] for id in ids]
    names = {record.id: Name(id=record.id, name=record.title, hidden=record.hidden) for record in gone}
    referrers = [unlinked(other, ids) for id in ids for other in c.records.naming(id, Record)]
    return c.but(
        records=c.records.put(*referrers).without(*ids),
        names=FrozenMap({**c.names, **names}),
        waivers=tuple(waiver for waiver in c.waivers if waiver.record not in ids),
    )


def relinked(record: R, ids: Mapping[str, str | None]) -> R:
    """`record` with its id and references changed as `ids` says. None removes a reference."""
    changes: dict[str, Any] = {"id": ids.get(record.id) or record.id}
    for field in record.references:
        named = [new for old in record.named_in(field) if (new := ids.get(old, old)) is not None]
        many = isinstance(getattr(record, field), tuple)
        changes[field] = tuple(named) if many else next(iter(named), None)
    return record.but(**changes)


def unlinked(record: R, ids: Collection[str]) -> R:
    return relinked(record, dict.fromkeys(ids))


def _wrappers(c: Campaign, member: Record) -> list[Place]:
    return [p for p in places_with(c, member.id) if p.members == (member.id,) and p.name == member.name]


def _namesakes(c: Campaign, record: Record) -> list[Record]:
    members = members_of(c, record) if isinstance(record, Place) else []
    return [*_wrappers(c, record), *(member for member in members if record in _wrappers(c, member))]
