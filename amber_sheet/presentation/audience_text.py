"""Who sees a record, in words."""

from amber_sheet.rules.building.holdings import holder_of
from amber_sheet.rules.building.visibility import Audience, audience_of, hider_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import AnyRecord, Character, NotePage, Scheme, Tie

QUESTION = "Who sees it"


def secrecy_phrase(c: Campaign, record: AnyRecord) -> str:
    """Return "hidden", or "hidden with" the record that keeps this one secret, or nothing."""
    hider = hider_of(c, record)
    return "" if hider is None else "hidden" if hider is record else f"hidden with {hider.title}"


def audience_phrase(c: Campaign, record: AnyRecord) -> str:
    """Return the short answer to who sees it."""
    if isinstance(record, NotePage) and record.author is None and not record.known:
        return secrecy_phrase(c, record) or "only you"
    known = audience_of(record) is Audience.KNOWN
    return secrecy_phrase(c, record) or ("known to all" if known else "ordinary")


def audience_line(c: Campaign, record: AnyRecord, audience: Audience) -> str:
    """Say in a line what choosing this audience would mean for this record."""
    meanings = {
        Audience.HIDDEN: "only you",
        Audience.ORDINARY: _ordinary_readers(c, record),
        Audience.KNOWN: "every player gets its name, notes and picture",
    }
    return f"{audience.value}: {meanings[audience]}"


def _ordinary_readers(c: Campaign, record: AnyRecord) -> str:
    holder = holder_of(c, record)
    if isinstance(record, Tie):
        return "you, and the players at its ends"
    if isinstance(record, Scheme | NotePage):
        return f"you and {holder.title}" if holder else "only you, until you share it"
    player = record if isinstance(record, Character) else holder
    if player and not player.npc:
        return f"in {player.title}'s copy, and in the players' book and on their screen"
    return "in the players' book and on their screen, but in nobody's copy"
