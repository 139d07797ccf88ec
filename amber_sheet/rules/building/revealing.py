"""Changes which players can see a record, without revealing other secret records by accident."""

from collections.abc import Collection

from amber_sheet.rules.building.editing import realm_wrappers
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Place, Record, Threat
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
    """Return the other secret records that players would see if the record `id` were shown to `audience`.

    The records come in groups: a place is grouped with the locations and shadows in it, and any other record
    is a group by itself.
    """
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
    """Return the locations and shadows in the place `id` that showing it to `audience` would also reveal.

    Any that have the same name as the place are left out.
    """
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
    """Return the ids of `record` and of the records that are hidden and revealed together with it.

    For a place, those are the locations and shadows in it. For a location or shadow, they are the places that
    have the same name and contain nothing else.
    """
    others = members_of(c, record) if isinstance(record, Place) else realm_wrappers(c, record)
    return {record.id, *(other.id for other in others)}


def staying_hidden(c: Campaign, id: str) -> list[Record]:
    """Return the records that link to the record `id` but would stay hidden if it were revealed.

    These are the records, such as possessions and relationships, that are themselves marked as hidden.
    """
    return [other for other in c.records.referrers(id) if other.hidden]


def stages_coming_along(c: Campaign, id: str, audience: Audience) -> list[str]:
    """Return the texts of the done stages that players would get if a threat were shown to `audience`."""
    threat = c.records.find(Threat, id)
    is_new = threat is not None and threat.is_hidden_itself and audience is Audience.KNOWN
    return [stage.text for stage in threat.as_far_as_told().stages] if threat and is_new else []
