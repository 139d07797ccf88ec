"""Works out which sheets and pages a request to print (an `Order`) produces, and in what sequence."""

from collections.abc import Iterator
from typing import assert_never

from amber_sheet.exchange.secrecy.gate import without_secrets
from amber_sheet.printing.book import book
from amber_sheet.printing.cards import cards
from amber_sheet.printing.order import PAGES, Order
from amber_sheet.printing.other_pages import page
from amber_sheet.printing.screen import screen
from amber_sheet.printing.sheets import Data, sheet
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import SHEET_KINDS


def parts_of(whole: Campaign, order: Order, attached: Campaign | None) -> Iterator[Data]:
    """Yield the template data for each sheet or page that `order` prints from the campaign `whole`.

    Secrets are left out unless the order is for the MC. `attached` is the player's copy that goes into the
    PDF, if any. A player's sheets are built from that copy, so that they show the player's private records
    too.
    """
    c = whole if order.mc else without_secrets(whole).but(copy=whole.copy)
    own = attached if attached and not order.mc else c
    records = [
        record for id in order.records if (record := own.records.get(id)) and record.kind in SHEET_KINDS
    ]
    match order.kind:
        case "book":
            yield from book(c)
        case "screen":
            yield screen(c)
        case "cards":
            yield cards(c, records)
        case "fillable":
            yield sheet(own, records[0])
        case "sheets":
            pages = [name for name in PAGES if name in order.pages]
            front = [name for name in pages if name in ("summary", "map")]
            yield from (page(c, name) for name in front)
            yield from (sheet(own, record) for record in records)
            yield from (page(c, name) for name in pages if name not in front)
        case _:
            assert_never(order.kind)
