"""Joining and splitting places."""

from amber_sheet.rules.building.editing import own_place, removed
from amber_sheet.rules.building.holdings import places_with
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Place, Shadow


def move_member(c: Campaign, member: str, to: str) -> Campaign:
    """A place that this leaves empty is folded into the one that the member went to."""
    place = c.the(Place, to)
    if not isinstance(c.record(member), Shadow | Location):
        raise RuleError("Only locations and shadows make up a place.")
    sources = [other for other in places_with(c, member) if other.id != to]
    c = c.put(_with_members(place, (member,)), *(other.unlinked({member}) for other in sources))
    for source in sources:
        if source.members == (member,):
            c = join(c, source.id, to)
    return c


def split_off(c: Campaign, place: str, member: str) -> Campaign:
    """The member becomes a place of its own, under the same ruler and on the same terms."""
    old = c.the(Place, place)
    if member not in old.members or len(old.members) < 2:
        raise RuleError(f"{old.title} has no other member to split that from.")
    new = own_place(c.record(member), old.ruler)
    new = new.but(
        proxy=old.proxy, secure=old.secure, unchallenged=old.unchallenged, hidden=new.hidden or old.hidden
    )
    return c.put(old.unlinked({member}), new)


def join(c: Campaign, place: str, into: str) -> Campaign:
    """The notes of both are kept; a hidden place's become the MC's."""
    old, whole = c.the(Place, place), c.the(Place, into)
    if old is whole:
        raise RuleError("A place cannot be joined to itself.")
    open_notes, secret_notes = (old.notes, "") if whole.sees(old) else ("", old.notes)
    whole = _with_members(whole, old.members).but(
        notes="\n\n".join(filter(None, (whole.notes, open_notes))),
        mc_notes="\n\n".join(filter(None, (whole.mc_notes, secret_notes, old.mc_notes))),
        center=whole.center or (old.center if whole.sees(old) else None),
        portrait=whole.portrait or (old.portrait if whole.sees(old) else ""),
    )
    return removed(c.put(whole), [place])


def _with_members(place: Place, members: tuple[str, ...]) -> Place:
    grown = place.but(members=(*place.members, *members))
    # Whether the inhabitants can reach the newcomer is for the MC to confirm afresh.
    return grown.but(connected=False) if len(grown.members) > max(1, len(place.members)) else grown
