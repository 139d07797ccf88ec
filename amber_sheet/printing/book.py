"""The whole campaign, with every record once. What a character holds is on that character's pages."""

from collections.abc import Iterator, Sequence

from amber_sheet.grammar import capital
from amber_sheet.presentation.chronicle import all_pages, session_pages
from amber_sheet.presentation.tie_text import tie_aside, title_of
from amber_sheet.printing.other_pages import page
from amber_sheet.printing.sheets import Data, brief, sheet
from amber_sheet.rules.building.holdings import holder_of, is_readable_stub, places_with
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Faction, NotePage, Place, Tie, WithSheet


def book(c: Campaign) -> Iterator[Data]:
    yield from (page(c, name) for name in ("summary", "map"))
    everyone = c.records.every(Character)
    yield from (sheet(c, who) for who in everyone if not who.npc)
    yield from _shared(c, "The MC's characters", [who for who in everyone if who.npc])
    yield from _shared(c, "Unclaimed", _unclaimed(c))
    yield from _shared(c, "Factions", c.records.every(Faction))
    known = [r for r in c.records if is_readable_stub(r) and not isinstance(r, NotePage | Tie)]
    yield from _shared(c, "Known to all, or lent", known if c.copy else [])
    if ties := c.records.every(Tie):
        rows = [[capital(title_of(c, tie)), tie_aside(c, tie, tie.start or tie.to or "")] for tie in ties]
        yield {"kind": "ties", "name": "Ties", "items": rows}
    of_sessions = {one.id for one in session_pages(c).values()}
    yield from _shared(c, "Pages", [one for one in all_pages(c) if one.id not in of_sessions])
    yield from (page(c, name) for name in ("chronicle", "ledger", "log"))


def _unclaimed(c: Campaign) -> list[WithSheet]:
    """A realm has its members with it. In a player's copy, someone else may hold what is theirs to edit."""
    found = [
        record
        for record in c.records.sheets()
        if not isinstance(record, Character | Faction | NotePage)
        and not ((holder := holder_of(c, record)) and not holder.stub)
        and all(place.stub for place in places_with(c, record.id))
    ]
    return sorted(found, key=lambda record: not isinstance(record, Place))


def _shared(c: Campaign, name: str, records: Sequence[WithSheet]) -> Iterator[Data]:
    if records:
        yield {"kind": "shared", "name": name, "items": [brief(c, record) for record in records]}
