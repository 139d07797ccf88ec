"""Which sheets and pages an order prints, and in what sequence."""

from collections.abc import Iterator
from typing import assert_never

from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.exchange.secrecy.handout import cuts_for_sheets
from amber_sheet.printing.book import book
from amber_sheet.printing.cards import cards
from amber_sheet.printing.mcs_screen import screen
from amber_sheet.printing.order import PAGES, Order
from amber_sheet.printing.other_pages import page
from amber_sheet.printing.sheets import Data, sheet
from amber_sheet.rules.model.campaign import Campaign


def parts_of(whole: Campaign, order: Order, attached: Campaign | None) -> Iterator[Data]:
    """`attached` is the campaign that goes into the PDF. A fillable sheet must have one."""
    c = whole if order.mc else for_the_table(whole)
    match order.kind:
        case "book":
            yield from book(c, order.paper)
        case "screen":
            yield screen(c)
        case "cards":
            yield cards(c, filter(None, map(c.records.get, order.records)))
        case "fillable":
            assert attached
            yield sheet(attached, attached.records[order.records[0]])
        case "sheets":
            pages = [name for name in PAGES if name in order.pages]
            front = [name for name in pages if name in ("summary", "map")]
            yield from (page(c, name, order.paper) for name in front)
            files = dict.fromkeys(order.records, c) if order.mc else cuts_for_sheets(whole, c, order.records)
            yield from (sheet(file, file.records[id]) for id, file in files.items() if id in file.records)
            yield from (page(c, name, order.paper) for name in pages if name not in front)
        case _:
            assert_never(order.kind)
