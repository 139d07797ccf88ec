"""Decides which records are offered for a mention in notes, and which records count as the same one."""

from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import MENTION, mention
from amber_sheet.rules.model.records import Place, Record, Tie
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.rules.sheets.ties import is_unknown_person_stub


def mentionable(c: Campaign) -> list[Record]:
    """Return the named records that notes can mention. A realm stands in for its same-named first member."""
    led = {lead.id for place in c.records.every(Place) if (lead := lead_member(c, place))}
    named = (record for record in c.records if record.name and not isinstance(record, Tie))
    return [
        r
        for r in named
        if r.id not in led and not is_unknown_person_stub(r) and MENTION.fullmatch(mention(r.id))
    ]


def ids_sharing_realm_name(c: Campaign, record: Record) -> set[str]:
    """Return a record's id, with that of its realm or first member if the two share a name."""
    places = [record] if isinstance(record, Place) else places_with(c, record.id)
    pairs = [{place.id, lead.id} for place in places if (lead := lead_member(c, place))]
    return next((pair for pair in pairs if record.id in pair), {record.id})
