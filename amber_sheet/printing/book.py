"""Gathers the data for printing the whole campaign as a book.

Each record appears once. The places and objects that a character holds appear on that character's pages.
"""

from collections.abc import Iterator, Sequence

from amber_sheet.presentation.chronicle import all_pages, session_pages
from amber_sheet.presentation.sentences.tie_text import tie_aside, title_of
from amber_sheet.printing.other_pages import page
from amber_sheet.printing.sheets import Data, compact_sheet, sheet
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.kinds import Home
from amber_sheet.rules.model.records import SHEET_KINDS, Character, NotePage, Place, Record, Tie
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.holdings import holder_of, is_readable_stub, places_with
from amber_sheet.text.grammar import capital


def book(c: Campaign) -> Iterator[Data]:
    yield from (page(c, name) for name in ("summary", "map"))
    yield from (sheet(c, who) for who in player_characters(c))
    for heading, records in _unheld_sheets_by_heading(c).items():
        yield from _section_of(c, heading, records)
    known = [r for r in c.records if is_readable_stub(r) and r.declared.home is Home.OWN_SHEET]
    yield from _section_of(c, "Known to all, or lent", known if c.copy else [])
    if ties := c.records.every(Tie):
        rows = [[capital(title_of(c, tie)), tie_aside(c, tie, tie.start or tie.to or "")] for tie in ties]
        yield {"kind": "ties", "name": Tie.declared.heading, "items": rows}
    of_sessions = {one.id for one in session_pages(c).values()}
    yield from _section_of(
        c, NotePage.declared.heading, [one for one in all_pages(c) if one.id not in of_sessions]
    )
    yield from (page(c, name) for name in ("chronicle", "ledger", "log"))


def _unheld_sheets_by_heading(c: Campaign) -> dict[str, list[Record]]:
    """Return the records that get their own entry in the book, grouped by the heading of their kind.

    Players' characters are left out, and so is any record that is printed with its holder or with its place.
    """
    found: dict[str, list[Record]] = {kind.declared.heading: [] for kind in SHEET_KINDS.values()}
    for record in c.records.sheets():
        # In a player's copy, someone else may hold what is theirs to edit.
        is_held = (holder := holder_of(c, record)) and not holder.stub
        in_a_realm = not all(place.stub for place in places_with(c, record.id))
        is_player = isinstance(record, Character) and not record.npc
        if record.declared.home is Home.OWN_SHEET and not (is_held or in_a_realm or is_player):
            found[record.declared.heading].append(record)
    return {
        heading: sorted(some, key=lambda one: not isinstance(one, Place)) for heading, some in found.items()
    }


def _section_of(c: Campaign, name: str, records: Sequence[Record]) -> Iterator[Data]:
    """Yield the template data for a section titled `name`, in which `records` follow on without page breaks.

    Nothing is yielded if `records` is empty.
    """
    if records:
        yield {"kind": "shared", "name": name, "items": [compact_sheet(c, record) for record in records]}
