"""The data for printing the whole campaign as a book.

Each record appears once. Realms have a section of their own, and all else that a character holds is on that
character's pages.
"""

from collections.abc import Iterator, Sequence

from amber_sheet.exchange.secrecy.gate import for_the_screen
from amber_sheet.presentation.chronicle import all_pages
from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.diagrams.diagram import drawn_ties
from amber_sheet.presentation.pictures.diagrams.web import LABELS
from amber_sheet.presentation.pictures.looks import campaigns_landscape, campaigns_realm, ids_pictured_with
from amber_sheet.presentation.sentences.tie_text import tie_aside, title_of
from amber_sheet.printing.other_pages import page
from amber_sheet.printing.pictures import BANNER, Illustration, illustration
from amber_sheet.printing.sheets import Data, compact_sheet, history_data
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.kinds import Home
from amber_sheet.rules.model.records import SHEET_KINDS, Character, Land, NotePage, Place, Record, Shadow, Tie
from amber_sheet.rules.model.vocabulary import FAMILY_TIES
from amber_sheet.rules.plot.prep import session_pages
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.holdings import holder_of, is_readable_stub, places_with
from amber_sheet.text.grammar import capital

MOST_ON_COVER = 6
# Width over height.
PAGE_SHAPES = {"a4": 210 / 297, "letter": 8.5 / 11, "phone": 0.5}


def book(c: Campaign, paper: str) -> Iterator[Data]:
    """The story comes first, and the bookkeeping last."""
    chronicle = page(c, "chronicle", paper)
    yield page(c, "summary", paper)
    yield from [chronicle] if chronicle["items"] else []
    yield from _section_of(c, "The players' characters", player_characters(c))
    names = [name for name, bonds in (("family", FAMILY_TIES), ("web", LABELS)) if drawn_ties(c, bonds)]
    drawings = [page(c, name, paper) for name in (*names, *["map"] * bool(c.records.of_kind(Shadow)))]
    yield from (drawing for drawing in drawings if not drawing.get("turned"))
    if realms := c.records.every(Place):
        yield {"kind": "realms", "name": "Realms", "items": [_realm(c, place) for place in realms]}
    for heading, records in _unheld_sheets_by_heading(c).items():
        yield from _section_of(c, heading, records)
    known = [r for r in c.records if is_readable_stub(r) and r.declared.home is Home.OWN_SHEET]
    # A realm stands for the land that has its name.
    realms_known = {one.name for one in known if isinstance(one, Place)}
    known = [one for one in known if one.notes or not (isinstance(one, Land) and one.name in realms_known)]
    yield from _section_of(c, "Shared, or lent" if c.copy else "Who and what else", known)
    # The tree has the rest.
    if ties := [tie for tie in c.records.every(Tie) if tie.bond not in FAMILY_TIES or tie.notes]:
        rows = [[capital(title_of(c, tie)), tie_aside(c, tie, tie.start or tie.to or "")] for tie in ties]
        yield {"kind": "ties", "name": Tie.declared.heading, "items": rows}
    chapters = {
        one.id
        for n, one in session_pages(c).items()
        if n <= c.clock.number or not (one.notes or one.mc_notes)
    }
    yield from _section_of(
        c, NotePage.declared.heading, [one for one in all_pages(c) if one.id not in chapters]
    )
    yield from (part for name in ("ledger", "log") if (part := page(c, name, paper))["items"])
    # A page on its side would cut short the one before it.
    yield from (drawing for drawing in drawings if drawing.get("turned"))


def cover(c: Campaign, paper: str) -> Data:
    """Even the MC's cover has no secret on it."""
    public = for_the_screen(c, ids_pictured_with(c, campaigns_realm(c)))
    players = player_characters(public)[:MOST_ON_COVER]
    played = c.clock.session - (not c.clock.running)
    return {
        "picture": Illustration(Artwork(campaigns_landscape(public), public.title), PAGE_SHAPES[paper]),
        "cards": [illustration(public, who) for who in players],
        "sessions": {0: "", 1: "Session 1", 2: "Sessions 1 and 2"}.get(
            max(0, played), f"Sessions 1 to {played}"
        ),
    }


def _realm(c: Campaign, place: Place) -> Data:
    ruler = holder_of(c, place)
    card = illustration(c, ruler, small=True) if ruler else None
    return (
        compact_sheet(c, place)
        | {"picture": illustration(c, place, BANNER), "rulers_card": card}
        | history_data(c, place)
    )


def _without_realms(sheet: Data) -> Data:
    return sheet | {"places": [], "rules": [place["name"] for place in sheet.get("places", ())]}


def _unheld_sheets_by_heading(c: Campaign) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {kind.declared.heading: [] for kind in SHEET_KINDS.values()}
    for record in c.records.sheets():
        # In a player's copy, someone else may hold what is theirs to edit.
        is_held = (holder := holder_of(c, record)) and not holder.stub
        in_a_realm = not all(place.stub for place in places_with(c, record.id))
        is_player = isinstance(record, Character) and not record.npc
        if record.declared.home is Home.OWN_SHEET and not (
            is_held or in_a_realm or is_player or isinstance(record, Place)
        ):
            found[record.declared.heading].append(record)
    return found


def _section_of(c: Campaign, name: str, records: Sequence[Record]) -> Iterator[Data]:
    if records:
        yield {
            "kind": "shared",
            "name": name,
            "items": [_without_realms(compact_sheet(c, one)) for one in records],
        }
