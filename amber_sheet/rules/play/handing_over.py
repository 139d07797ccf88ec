"""Giving, lending and taking by force."""

from amber_sheet.rules.building import editing
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Handover
from amber_sheet.rules.model.records import Character, Location, Object, Place, Record, Scheme, Shadow
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.sheets.holdings import holder_of, places_with
from amber_sheet.rules.sheets.visibility import Audience


def give(c: Campaign, id: str, to: str | None) -> Campaign:
    """Give a record to the character `to`, or with None to nobody.

    A return to the owner is always logged. Any other handover is not logged before the first session, in a
    copy, or for a scheme.
    """
    record, after = c.record(id), _seen_by(editing.give(c, id, to), id, to)
    if isinstance(record, Object) and record.owner is not None and record.owner == to:
        return _with_handover_logged(c, after, id, "returned")
    told = c.clock.number and not c.copy and not isinstance(record, Scheme)
    return _with_handover_logged(c, after, id, "given") if told else after


def lend(c: Campaign, id: str, to: str) -> Campaign:
    require(c, McOnly.HAND_OVER)
    thing, borrower = c.the(Object, id), c.the(Character, to)
    owner = thing.owner or thing.holder
    if owner is None:
        raise RuleError(f"Nobody holds {thing.title}, so nobody can lend it.")
    if owner == borrower.id:
        return give(c, id, to)
    return _with_handover_logged(c, _seen_by(editing.edit(c, id, holder=to, owner=owner), id, to), id, "lent")


def take_by_force(c: Campaign, id: str, to: str, *, troubled: bool) -> Campaign:
    require(c, McOnly.HAND_OVER)
    after = _seen_by(editing.give(c, id, to), id, to)
    held = next(iter(places_with(after, id)), after.records[id])
    if isinstance(held, Place):
        held = held.but(proxy=None)
    if troubled and isinstance(held, Object | Place):
        held = held.but(secure=False, unchallenged=False)
    return _with_handover_logged(c, after.put(held), id, "taken")


def _seen_by(c: Campaign, id: str, holder: str | None) -> Campaign:
    """Stop hiding a thing that has just come to a player."""
    if editing.starts_hidden(c, holder) or c.copy or not c.records[id].hidden:
        return c
    return set_audience(c, id, Audience.NAMED, [place.id for place in places_with(c, id)])


def _with_handover_logged(before: Campaign, after: Campaign, id: str, how: str) -> Campaign:
    former, holder = (holder_of(c, c.records[id]) for c in (before, after))
    if former == holder:
        return after
    if holder is None:
        said = {"character": former and former.id, "how": "lost"}
    else:
        said = {"character": holder.id, "former": former and former.id, "how": how}
    clock, realm = after.clock, next(iter(places_with(after, id)), after.records[id])
    if clock.running and clock.unsettled is not None and isinstance(realm, Place):
        changed = dict.fromkeys(editing.ids_with_members(after, realm), "changed-hands")
        after = after.but(clock=clock.but(unsettled=clock.unsettled | changed))
    return after.logged(Handover.of(**after.clock.stamp(), kind="handover", thing=id, **said))


def conquerable(c: Campaign) -> list[Record]:
    """Each realm, and each land that is not one by itself."""
    lands = (land for kind in (Shadow, Location) for land in c.records.every(kind))
    alone = {place.members[0] for place in c.records.every(Place) if len(place.members) == 1}
    return [*c.records.every(Place), *(land for land in lands if land.id not in alone)]
