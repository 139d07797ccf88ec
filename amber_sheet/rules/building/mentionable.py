"""Which records can be mentioned, and when two count as one."""

from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import MENTION, mention
from amber_sheet.rules.model.records import Place, Record, Tie
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.rules.sheets.ties import is_unknown_person_stub


def mentionable(c: Campaign) -> list[Record]:
    """A realm stands for its first member if they share a name."""
    led = {lead.id for place in c.records.every(Place) if (lead := lead_member(c, place))}
    named = (record for record in c.records if record.name and not isinstance(record, Tie))
    return [
        r
        for r in named
        if r.id not in led and not is_unknown_person_stub(r) and MENTION.fullmatch(mention(r.id))
    ]


def ids_sharing_realm_name(c: Campaign, record: Record) -> set[str]:
    places = [record] if isinstance(record, Place) else places_with(c, record.id)
    pairs = [{place.id, lead.id} for place in places if (lead := lead_member(c, place))]
    return next((pair for pair in pairs if record.id in pair), {record.id})
