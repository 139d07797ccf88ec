"""Changes who sees a record, so that nothing else comes to light unless the MC says so."""

from collections.abc import Collection

from amber_sheet.rules.building.editing import realm_wrappers
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Place, Record
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.rules.sheets.places import members_of
from amber_sheet.rules.sheets.visibility import (
    Audience,
    audiences_for,
    concealed,
    with_exposed_records_hidden,
)


def set_audience(c: Campaign, id: str, audience: Audience, also: Collection[str] = ()) -> Campaign:
    """Set who sees a record. Other records that this would reveal become hidden, except the ids in `also`."""
    after = _with_audience(c, id, audience)
    return with_exposed_records_hidden(c, after, {*_ids_revealed_together(c, c.record(id)), *also})


def would_come_to_light(c: Campaign, id: str, audience: Audience) -> list[list[Record]]:
    """Return what players would gain besides the record itself. A realm and its members are one group."""
    exposed = (
        concealed(c) - concealed(_with_audience(c, id, audience)) - _ids_revealed_together(c, c.record(id))
    )
    records = [record for record in c.records if record.id in exposed]
    return [
        [record, *(one for one in members_of(c, record) if one.id in exposed)]
        if isinstance(record, Place)
        else [record]
        for record in records
        if not any(place.id in exposed for place in places_with(c, record.id))
    ]


def members_coming_along(c: Campaign, id: str, audience: Audience) -> list[Record]:
    """Return the members of a realm that come to light with it, apart from one that goes by its name."""
    record, exposed = c.record(id), concealed(c) - concealed(_with_audience(c, id, audience))
    members = members_of(c, record) if isinstance(record, Place) else []
    return [member for member in members if member.id in exposed and member.name != record.name]


def _with_audience(c: Campaign, id: str, audience: Audience) -> Campaign:
    require(c, McOnly.KEEP_SECRETS)
    record, hidden = c.record(id), audience is Audience.HIDDEN
    if audience is Audience.KNOWN and audience not in audiences_for(record):
        raise RuleError(f"A {record.kind} cannot be known to all.")
    # A realm and its only member are one thing. Members that are all hidden were hidden with their realm.
    others = [c.records[other] for other in _ids_revealed_together(c, record) - {id}]
    if len(others) == 1 or not isinstance(record, Place) or all(other.hidden for other in others):
        c = c.put(*(other.but(hidden=hidden) for other in others if other.hidden == record.hidden))
    return c.put(record.but(hidden=hidden, known=audience is Audience.KNOWN))


def _ids_revealed_together(c: Campaign, record: Record) -> set[str]:
    """Return a record's id, with its members' ids or that of the same-named realm it alone makes up."""
    others = members_of(c, record) if isinstance(record, Place) else realm_wrappers(c, record)
    return {record.id, *(other.id for other in others)}


def staying_hidden(c: Campaign, id: str) -> list[Record]:
    """Return a record's holdings and ties that are hidden in their own right, so are not revealed with it."""
    return [other for other in c.records.referrers(id) if other.hidden]
