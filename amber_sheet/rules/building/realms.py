"""Joining, splitting and rearranging realms, and placing shadows on the map."""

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
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.rules.sheets.visibility import hider_of, with_exposed_records_hidden


def move_member(c: Campaign, member: str, to: str) -> Campaign:
    """A realm that this empties is joined to `to`."""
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
    old = c.the(Place, place)
    if member not in old.members or len(old.members) < 2:
        raise RuleError(f"{old.title} has no other member to split that from.")
    new = own_place(c.record(member), old.ruler)
    new = new.but(
        proxy=old.proxy, secure=old.secure, unchallenged=old.unchallenged, hidden=new.hidden or old.hidden
    )
    return with_exposed_records_hidden(c, c.put(old.unlinked({member}), new))


def join(c: Campaign, place: str, into: str) -> Campaign:
    """Move a realm's members and notes to `into`, and delete it.

    If it is hidden and `into` is not, its notes become the MC's.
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
    """Reaching into another shadow clears `connected`, for the MC to confirm.

    A location in no shadow counts as a shadow of its own.
    """
    grown = place.but(members=(*place.members, *members))

    def lands(ids: tuple[str, ...]) -> set[str]:
        return {(at.shadow or id) if (at := c.records.find(Location, id)) else id for id in ids}

    return grown.but(connected=False) if place.members and lands(members) - lands(place.members) else grown


def add_location(c: Campaign, shadow: str, id: str) -> Campaign:
    land = c.the(Shadow, shadow)
    holder = holder_of(c, land)
    secret = land.hidden or starts_hidden(c, holder.id if holder else None)
    c = c.put(Location(id=id, name="", shadow=shadow, hidden=secret))
    if not places_with(c, shadow):
        c = in_own_realm(c, shadow)
    return move_member(c, id, places_with(c, shadow)[0].id)


def move_location(c: Campaign, id: str, shadow: str | None) -> Campaign:
    """Put a location in another shadow, or with None in no shadow.

    It also moves to the new shadow's realm, if it was alone in its old realm or with its old shadow, and the
    two realms match in `_terms`.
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
    """The verb for dropping a record on a character, or a location on a shadow. None if there is none."""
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
    return c.put(*(shadow.but(map_x=None, map_y=None) for shadow in c.records.every(Shadow)))


def add_member(c: Campaign, place: str, kind: str, id: str) -> Campaign:
    """The first member takes the realm's name, since the two are then one thing."""
    c, realm = create(c, kind, id), c.the(Place, place)
    name = "" if realm.members else realm.name
    return move_member(c.put(c.records[id].but(name=name, hidden=starts_hidden(c, realm.ruler))), id, place)


def in_own_realm(c: Campaign, member: str) -> Campaign:
    """Put a land that is in no realm into a new one, which nobody rules."""
    land = c.record(member)
    return with_exposed_records_hidden(
        c, c.put(own_place(land, None).but(hidden=hider_of(c, land) is not None))
    )
