"""Works out who sees a record, which records are kept from players, and why."""

from collections.abc import Collection
from enum import Enum

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.kinds import Readers
from amber_sheet.rules.model.records import Location, NotePage, Place, Record, Shadow, Tie
from amber_sheet.rules.sheets.holdings import holder_of, is_a_players, places_with


class Audience(Enum):
    """Who sees a record. `NAMED` has neither of the file's flags, and its readers depend on the record."""

    HIDDEN = "Only you"
    NAMED = "Known by name"
    SHARED = "Shared"


def audience_of(c: Campaign, record: Record) -> Audience:
    """Return who does see a record, whatever its own flags say."""
    if hider_of(c, record):
        return Audience.HIDDEN
    if record.known and can_be_known(record):
        return Audience.SHARED
    is_addressed = isinstance(record, NotePage) and record.to is not None
    return Audience.NAMED if is_addressed or Audience.NAMED in audiences_for(c, record) else Audience.HIDDEN


def audiences_for(c: Campaign, record: Record) -> list[Audience]:
    """Return the audiences that the MC can choose, leaving out any that has no readers of its own."""
    seen_by = record.declared.seen_by
    has_readers = seen_by is Readers.TABLE or (
        seen_by is not Readers.NOBODY_UNTIL_KNOWN and is_a_players(c, record)
    )
    return [Audience.HIDDEN, *[Audience.NAMED] * has_readers, *[Audience.SHARED] * can_be_known(record)]


def can_be_known(record: Record) -> bool:
    """Say whether a record's kind can be made shared."""
    return record.declared.seen_by is not Readers.OWNERS


def hider_of(c: Campaign, record: Record) -> Record | None:
    """Return the hidden record that makes `record` secret from players, or None if `record` is not secret.

    The result is `record` itself if that is marked hidden, or else another, such as its hidden holder.
    """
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
    """Return the ids of all the records that are secret from players.

    They are the records marked hidden, and those secret through them, such as a hidden character's objects.
    """
    found = [record for record in c.records if record.is_hidden_itself]
    ids = {record.id for record in found}
    for secret in found:
        for other in (*c.records.referrers(secret.id), *map(c.records.get, secret.links())):
            if other and other.id not in ids and hider_of(c, other):
                found.append(other)
                ids.add(other.id)
    return ids


def secret_names(c: Campaign, ids: Collection[str] | None = None) -> list[str]:
    """Return the names of the records with these `ids`, including deleted records but not relationships.

    With no `ids`, return the names of all the records that are secret from players.
    """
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
    """Return `after`, marking as hidden each record that was secret in `before` and no longer would be.

    This stops an edit from giving away secrets by accident. `revealed` lists the ids being shown on purpose.
    """
    secret = concealed(before).difference(revealed)
    # Realms go first, since their members then stay secret with them.
    for kind in (Place, Record):
        exposed = (after.records.get(id) for id in sorted(secret - concealed(after))) if secret else ()
        after = after.put(*(record.but(hidden=True) for record in exposed if isinstance(record, kind)))
    return after


def is_personal(record: Record) -> bool:
    """Say whether only the MC and the players who own `record` may see it, rather than all the players."""
    return record.declared.seen_by is not Readers.TABLE and not (record.known and can_be_known(record))


def audience_to_show(c: Campaign, record: Record) -> Audience | None:
    """Return the audience that a record needs before the table can be shown it, or None if it has that."""
    if is_personal(record):
        return Audience.SHARED
    return Audience.NAMED if hider_of(c, record) else None


def scene_settings(c: Campaign) -> list[Record]:
    """Return the shadows and locations that the players' screen may show as the place of the scene."""
    secret = concealed(c)
    lands = (land for kind in (Shadow, Location) for land in c.records.every(kind) if land.id not in secret)
    return sorted(lands, key=lambda land: land.title.casefold())
