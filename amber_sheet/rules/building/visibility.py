"""Who sees a record: what is kept from players, and why."""

from collections.abc import Collection
from enum import Enum

from amber_sheet.rules.building.holdings import holder_of, places_with
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import AnyRecord, Location, NotePage, Place, Record, Scheme, Shadow, Tie


class Audience(Enum):
    """The three answers to "Who sees it"."""

    HIDDEN = "Hidden"
    ORDINARY = "Ordinary"
    KNOWN = "Known"


def audience_of(record: AnyRecord) -> Audience:
    return Audience.HIDDEN if record.hidden else Audience.KNOWN if record.known else Audience.ORDINARY


def audiences_for(record: AnyRecord) -> list[Audience]:
    """Return the audiences that a record can have. The MC's own page is theirs alone without being hidden."""
    if isinstance(record, NotePage) and record.author is None and not record.hidden:
        return [Audience.ORDINARY, Audience.KNOWN]
    return [Audience.HIDDEN, Audience.ORDINARY] if isinstance(record, Scheme | Tie) else list(Audience)


def hider_of(c: Campaign, record: AnyRecord) -> AnyRecord | None:
    """Return the hidden record that keeps this one from players: itself, another, or None if none does."""
    if record.hidden:
        return record
    if isinstance(record, Tie):
        ends = (c.records.get(id) for id in record.links())
        return _first_hider(c, [end for end in ends if end and not isinstance(end, Tie)])
    if record.known and not isinstance(record, Scheme):
        return None
    if isinstance(record, Shadow | Location):
        return _hider_of_member(c, record)
    holder = holder_of(c, record)
    return holder if holder and holder.hidden else None


def _first_hider(c: Campaign, records: Collection[AnyRecord]) -> AnyRecord | None:
    return next(filter(None, (hider_of(c, record) for record in records)), None)


def _hider_of_member(c: Campaign, member: Shadow | Location) -> AnyRecord | None:
    places = places_with(c, member.id)
    # One that is in an open realm counts there, and a secret changes no number.
    if not all(hider_of(c, place) for place in places):
        return None
    inside = c.records.naming(member.id, Location) if isinstance(member, Shadow) else []
    return _first_hider(c, [*places, *(location for location in inside if location.new_shadow)])


def concealed(c: Campaign) -> set[str]:
    """Return the ids of the records that are hidden, and of those that are secret because of one."""
    found = [record for record in c.records if record.hidden]
    ids = {record.id for record in found}
    for secret in found:
        for other in (*c.records.referrers(secret.id), *map(c.records.get, secret.links())):
            if other and other.id not in ids and hider_of(c, other):
                found.append(other)
                ids.add(other.id)
    return ids


def secret_names(c: Campaign, ids: Collection[str] | None = None) -> list[str]:
    """Return the names of these records, deleted or not; by default, of all that are kept from players."""
    if ids is None:
        ids = {
            *concealed(c),
            *(name.id for name in c.names.values() if name.hidden and name.id not in c.records),
        }
    named = (c.records.get(id) or c.names.get(id) for id in ids)
    return [one.name for one in named if one and not isinstance(one, Tie)]


def kept_secret(before: Campaign, after: Campaign, revealed: Collection[str] = ()) -> Campaign:
    """Hide, in its own right, whatever a change would bring to light besides the `revealed` records."""
    secret = concealed(before).difference(revealed)
    # Realms go first, since their members then stay secret with them.
    for kind in (Place, Record):
        exposed = (after.records.get(id) for id in sorted(secret - concealed(after))) if secret else ()
        after = after.put(*(record.but(hidden=True) for record in exposed if isinstance(record, kind)))
    return after


def is_personal(record: AnyRecord) -> bool:
    """Say whether it is for the MC and those whose it is, and not for the table."""
    return isinstance(record, Scheme | Tie) or (isinstance(record, NotePage) and not record.known)


def why_not_shown(c: Campaign, record: AnyRecord) -> str:
    """Say why a record cannot go on the players' screen, or return nothing if it can."""
    if hider_of(c, record):
        return f"{record.title} is hidden from the players, so it cannot be shown"
    return f"Make {record.title} known to all players first" if is_personal(record) else ""
