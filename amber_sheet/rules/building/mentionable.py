"""Which records are offered for a mention, and which count as one."""

from amber_sheet.rules.building.editing import lead_member
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import MENTION, mention
from amber_sheet.rules.model.records import Place, Record, Tie
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.rules.sheets.ties import is_nobody


def mentionable(c: Campaign) -> list[Record]:
    """A realm stands for the member whose name it goes by."""
    led = {lead.id for place in c.records.every(Place) if (lead := lead_member(c, place))}
    named = (record for record in c.records if record.name and not isinstance(record, Tie))
    return [r for r in named if r.id not in led and not is_nobody(r) and MENTION.fullmatch(mention(r.id))]


def one_with(c: Campaign, record: Record) -> set[str]:
    """Its id, and that of the realm or member that goes by the same name."""
    places = [record] if isinstance(record, Place) else places_with(c, record.id)
    pairs = [{place.id, lead.id} for place in places if (lead := lead_member(c, place))]
    return next((pair for pair in pairs if record.id in pair), {record.id})
