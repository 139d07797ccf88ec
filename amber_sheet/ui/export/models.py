"""The choices of the Export dialog."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Signal

from amber_sheet.printing.order import PAGES, Order, attachment_notice, printable
from amber_sheet.printing.paper import PAPERS
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import SHEET_KINDS, Character
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm, CampaignTable
from amber_sheet.ui.document.records import items_for
from amber_sheet.ui.forms.rows import Row, TickRow, one_of
from amber_sheet.ui.forms.table_model import Cell

# The field of the order that lists it, and its name or id there.
Part = tuple[str, str]


class OrderModel(CampaignForm):
    reordered = Signal()

    def __init__(self, document: Document, order: Order) -> None:
        super().__init__(document)
        self.order = order

    def build(self, c: Campaign) -> Iterator[Row]:
        order = self.order
        yield one_of("book", "The whole book", order.book, partial(self.change, book=True))
        yield one_of("chosen", "Chosen sheets", not order.book, partial(self.change, book=False))
        for paper, label in PAPERS.items():
            yield one_of(paper, label, order.paper == paper, partial(self.change, paper=paper))
        yield TickRow("ink", "Save ink: black only", order.ink_saving, lambda on: self.change(ink_saving=on))
        yield TickRow(
            "mc",
            "For the MC: with notes and hidden records",
            order.mc,
            lambda on: self.change(mc=on),
            shown=allowed(c, McOnly.KEEP_SECRETS),
        )
        notice = attachment_notice(c, order)
        reason = (
            ""
            if notice
            else "Nothing is attached. Only one character's own PDF, or the MC's book, opens again."
        )
        ticked = order.attach and bool(notice)
        yield TickRow(
            "attach",
            "Attach the data, so that it opens again",
            ticked,
            lambda on: self.change(attach=on),
            reason=reason,
        )
        yield Row(
            "notice",
            reason or (f"Attached: {notice}" if ticked else "Nothing is attached: the PDF is pages only."),
        )

    def change(self, **changes: Any) -> None:
        order = replace(self.order, **changes)
        allowed = {record.id for record in printable(self.document.campaign, order.mc)}
        self.order = replace(order, records=tuple(id for id in order.records if id in allowed))
        self.refresh()
        self.reordered.emit()


class PartsModel(CampaignTable[Part]):
    columns: ClassVar = {"Sheets": 1}

    def __init__(self, document: Document, choices: OrderModel) -> None:
        super().__init__(document)
        self._choices = choices
        self._titles: dict[str, str] = {}
        choices.reordered.connect(self.refresh)

    def build(self, c: Campaign) -> Sequence[Part]:
        records = printable(c, self._choices.order.mc)
        for kind in SHEET_KINDS:
            self._titles |= {
                id: f"{title} ({kind})" for id, title in items_for(c, [r for r in records if r.kind == kind])
            }
        characters = [("records", record.id) for record in records if isinstance(record, Character)]
        others = [("records", record.id) for record in records if not isinstance(record, Character)]
        return [*characters, *(("pages", name) for name in PAGES), *others]

    def cell(self, item: Part, column: int) -> Cell:
        field, name = item
        order = self._choices.order
        text = PAGES[name] if field == "pages" else self._titles.get(name, "")
        return Cell(text, checked=not order.book and name in getattr(order, field))

    def write(self, item: Part, column: int, value: Any) -> bool:
        field, name = item
        order = self._choices.order
        order = replace(order, records=(), pages=()) if order.book else order
        self._choices.change(
            **{
                "records": order.records,
                "pages": order.pages,
                field: with_item(getattr(order, field), name, value),
            },
            book=False,
        )
        return True
