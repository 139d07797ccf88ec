"""Who sees a record, which records are kept from players, and why."""

from collections.abc import Collection
from enum import Enum

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.kinds import Readers
from amber_sheet.rules.model.records import Location, NotePage, Place, Record, Shadow, Tie
from amber_sheet.rules.sheets.holdings import holder_of, is_held_by_a_player, places_with


class Audience(Enum):
    """`NAMED` is neither `hidden` nor `known`, and its readers depend on the record."""

    HIDDEN = "Only you"
    NAMED = "Known by name"
    SHARED = "Shared"


def audience_of(c: Campaign, record: Record) -> Audience:
    """Who does see a record, whatever its own flags say."""
    if hider_of(c, record):
        return Audience.HIDDEN
    if record.known and can_be_known(record):
        return Audience.SHARED
    is_addressed = isinstance(record, NotePage) and record.to is not None
    return Audience.NAMED if is_addressed or Audience.NAMED in audiences_for(c, record) else Audience.HIDDEN


def audiences_for(c: Campaign, record: Record) -> list[Audience]:
    """Those that the MC can choose, leaving out any that has no readers of its own."""
    seen_by = record.declared.seen_by
    has_readers = seen_by is Readers.TABLE or (
        seen_by is not Readers.NOBODY_UNTIL_KNOWN and is_held_by_a_player(c, record)
    )
    return [Audience.HIDDEN, *[Audience.NAMED] * has_readers, *[Audience.SHARED] * can_be_known(record)]


def can_be_known(record: Record) -> bool:
    return record.declared.seen_by is not Readers.OWNERS


def hider_of(c: Campaign, record: Record) -> Record | None:
    """The record itself if it is hidden, or another that makes it secret, or None if it is no secret."""
    if record.is_hidden_itself:
        return record
    if isinstance(record, Tie):
        ends = (c.records.get(id) for id in record.links())
        return _first_hider(c, [end for end in ends if end and not isinstance(end, Tie)])
    if record.seen or (record.known and can_be_known(record)):
        return None
    if isinstance(record, Shadow | Location):
        return _hider_of_member(c, record)
    holder = holder_of(c, record)
    return holder if holder and holder.hidden else None


def _first_hider(c: Campaign, records: Collection[Record]) -> Record | None:
    return next(filter(None, (hider_of(c, record) for record in records)), None)


def _hider_of_member(c: Campaign, member: Shadow | Location) -> Record | None:
    places = places_with(c, member.id)
    # One that is in an open realm counts there, and a secret changes no number.
    if not all(hider_of(c, place) for place in places):
        return None
    inside = c.records.naming(member.id, Location) if isinstance(member, Shadow) else []
    return _first_hider(c, [*places, *(location for location in inside if location.new_shadow)])


def concealed(c: Campaign) -> set[str]:
    """The ids of the hidden records, and of those that are secret through them."""
    found = [c.records[id] for id in c.records.index.secrets.get("hidden", ())]
    ids = {record.id for record in found}
    for secret in found:
        for other in (*c.records.referrers(secret.id), *map(c.records.get, secret.links())):
            if other and other.id not in ids and hider_of(c, other):
                found.append(other)
                ids.add(other.id)
    return ids


def secret_names(c: Campaign, ids: Collection[str] | None = None) -> list[str]:
    """The names of `ids`, or by default of every secret. Deleted records count, and ties do not."""
    if ids is None:
        ids = {
            *concealed(c),
            *(name.id for name in c.names.values() if name.hidden and name.id not in c.records),
        }
    named = (c.records.get(id) or c.names.get(id) for id in ids)
    return [one.name for one in named if one and not isinstance(one, Tie)]


def with_exposed_records_hidden(
    before: Campaign, after: Campaign, revealed: Collection[str] = ()
) -> Campaign:
    """Hide each secret of `before` that `after` would give away, except those `revealed` on purpose."""
    secret = concealed(before).difference(revealed)
    # Realms go first, since their members then stay secret with them.
    for kind in (Place, Record):
        exposed = (after.records.get(id) for id in sorted(secret - concealed(after))) if secret else ()
        after = after.put(*(record.but(hidden=True) for record in exposed if isinstance(record, kind)))
    return after


def is_personal(record: Record) -> bool:
    """Whether only the MC and the record's own players may see it, rather than the table."""
    return record.declared.seen_by is not Readers.TABLE and not (record.known and can_be_known(record))


def audience_to_show(c: Campaign, record: Record) -> Audience | None:
    """The audience that a record needs before the table can be shown it, or None if it has that."""
    if is_personal(record):
        return Audience.SHARED
    return Audience.NAMED if hider_of(c, record) else None


def scene_settings(c: Campaign) -> list[Record]:
    secret = concealed(c)
    lands = (land for kind in (Shadow, Location) for land in c.records.every(kind) if land.id not in secret)
    return sorted(lands, key=lambda land: land.title.casefold())
