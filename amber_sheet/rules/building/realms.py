"""Joins, splits and rearranges places, and positions shadows (worlds) on the map.

A place, also called a realm, is a group of locations and shadows (its members) that are ruled together.
"""

from collections.abc import Callable
from functools import partial

from amber_sheet.rules.building.editing import (
    can_be_given,
    create,
    edit,
    own_place,
    removed,
    sole_member,
    starts_hidden,
)
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Location, Place, Shadow
from amber_sheet.rules.sheets.holdings import holder_of, places_with
from amber_sheet.rules.sheets.places import members_of
from amber_sheet.rules.sheets.visibility import hider_of, with_exposed_records_hidden


def move_member(c: Campaign, member: str, to: str) -> Campaign:
    """Move a location or shadow into the place `to`. If that empties its old place, merge that into `to`."""
    place = c.the(Place, to)
    if not isinstance(c.record(member), Shadow | Location):
        raise RuleError("Only locations and shadows make up a place.")
    sources = [other for other in places_with(c, member) if other.id != to]
    moved = c.put(_with_members(c, place, (member,)), *(other.unlinked({member}) for other in sources))
    c = with_exposed_records_hidden(c, moved, [] if any(other.hidden for other in sources) else [member])
    for source in sources:
        if source.members == (member,):
            c = join(c, source.id, to)
    return c


def split_off(c: Campaign, place: str, member: str) -> Campaign:
    """Move the location or shadow `member` out of `place` and into a new place of its own.

    The new place keeps the old place's ruler, its proxy (deputy), and whether it is secure, unchallenged and
    hidden.
    """
    old = c.the(Place, place)
    if member not in old.members or len(old.members) < 2:
        raise RuleError(f"{old.title} has no other member to split that from.")
    new = own_place(c.record(member), old.ruler)
    new = new.but(
        proxy=old.proxy, secure=old.secure, unchallenged=old.unchallenged, hidden=new.hidden or old.hidden
    )
    return with_exposed_records_hidden(c, c.put(old.unlinked({member}), new))


def join(c: Campaign, place: str, into: str) -> Campaign:
    """Merge `place` into the place `into`: move its locations, shadows and notes across, then delete it.

    If `place` is hidden from players and `into` is not, the moved notes become MC-only notes.
    """
    old, whole = c.the(Place, place), c.the(Place, into)
    if old is whole:
        raise RuleError("A place cannot be joined to itself.")
    open_notes, secret_notes = (old.notes, "") if whole.may_draw_on(old) else ("", old.notes)
    whole = _with_members(c, whole, old.members).but(
        notes="\n\n".join(filter(None, (whole.notes, open_notes))),
        mc_notes="\n\n".join(filter(None, (whole.mc_notes, secret_notes, old.mc_notes))),
        center=whole.center or (old.center if whole.may_draw_on(old) else None),
        portrait=whole.portrait or (old.portrait if whole.may_draw_on(old) else ""),
    )
    return removed(with_exposed_records_hidden(c, c.put(whole), () if old.hidden else old.members), [place])


def _with_members(c: Campaign, place: Place, members: tuple[str, ...]) -> Place:
    """Return `place` with the locations and shadows `members` added.

    If the place thereby extends into another shadow (world), its `connected` flag is cleared, so that the MC
    must confirm that people can travel between its parts. A location in no shadow counts as a separate world.
    """
    grown = place.but(members=(*place.members, *members))

    def lands(ids: tuple[str, ...]) -> set[str]:
        return {(at.shadow or id) if (at := c.records.find(Location, id)) else id for id in ids}

    return grown.but(connected=False) if place.members and lands(members) - lands(place.members) else grown


def add_location(c: Campaign, shadow: str, id: str) -> Campaign:
    """Create a nameless location in a shadow (a world), and add it to the place that contains the shadow.

    If no place contains the shadow, one is created.
    """
    land = c.the(Shadow, shadow)
    holder = holder_of(c, land)
    secret = land.hidden or starts_hidden(c, holder.id if holder else None)
    c = c.put(Location(id=id, name="", shadow=shadow, hidden=secret))
    if not places_with(c, shadow):
        c = with_exposed_records_hidden(
            c, c.put(own_place(land, None).but(hidden=hider_of(c, land) is not None))
        )
    return move_member(c, id, places_with(c, shadow)[0].id)


def move_location(c: Campaign, id: str, shadow: str | None) -> Campaign:
    """Put the location `id` in another shadow (world), or in no shadow if `shadow` is None.

    The location also moves to the place that contains the new shadow, if two things are true. Its old place
    contained either the location alone or its old shadow too; and the two places match in ruler, proxy, and
    being secure, unchallenged and hidden.
    """
    location = c.the(Location, id)
    c = edit(c, id, shadow=shadow, new_shadow=location.new_shadow and shadow == location.shadow)
    realm = next(iter(places_with(c, shadow)), None) if shadow else None
    here = places_with(c, id)
    if realm is None or realm.stub or realm in here:
        return c
    alone = all(place.members == (id,) or location.shadow in place.members for place in here)
    alike = all(_terms(place) == _terms(realm) for place in here)
    return move_member(c, id, realm.id) if alone and alike else c


def _terms(place: Place) -> tuple[object, ...]:
    return place.ruler, place.proxy, place.secure, place.unchallenged, place.hidden


def edit_for_drop(
    c: Campaign, id: str, onto: str, give: Callable[[Campaign, str, str], Campaign]
) -> Callable[[Campaign], Campaign] | None:
    """Return the edit made by dragging one record onto another, or None if the drop does nothing.

    The edit gives the record to a character, or puts a location in a shadow.
    """
    record, target = c.records.get(id), c.records.get(onto)
    if record is None or target is None or record is target:
        return None
    if isinstance(target, Character):
        return (
            (lambda c: give(c, id, onto)) if can_be_given(record) and holder_of(c, record) != target else None
        )
    location = sole_member(c, record) or record
    lands = members_of(c, target) if isinstance(target, Place) else [target]
    shadow = next((land for land in lands if isinstance(land, Shadow)), None)
    return (
        partial(move_location, id=location.id, shadow=shadow.id)
        if isinstance(location, Location) and shadow
        else None
    )


def place_on_map(c: Campaign, shadow: str, at: tuple[int, int]) -> Campaign:
    return edit(c, shadow, map_x=at[0], map_y=at[1])


def lay_map_out_again(c: Campaign) -> Campaign:
    """Clear every shadow's stored position, so that the map places them all automatically."""
    return c.put(*(shadow.but(map_x=None, map_y=None) for shadow in c.records.every(Shadow)))


def add_member(c: Campaign, place: str, kind: str, id: str) -> Campaign:
    """Add a blank shadow or location to a realm."""
    c = create(c, kind, id)
    return move_member(
        c.put(c.records[id].but(hidden=starts_hidden(c, c.the(Place, place).ruler))), id, place
    )
