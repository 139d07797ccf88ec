"""The choices made in the Export dialog."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from PySide6.QtCore import Signal

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.printing.order import (
    KINDS_OF_PDF,
    PAGES,
    Order,
    PdfKind,
    attached_character,
    attachment_notice,
    cut_sheets_warning,
    has_card,
    printable,
    whole_deck,
)
from amber_sheet.printing.paper import PAPERS
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.permissions import McOnly, allowed, is_the_mcs
from amber_sheet.rules.sheets.holdings import character_behind, holder_of, is_held_by_a_player
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm, CampaignTable
from amber_sheet.ui.forms.binding.rows import Row, TickRow, one_of, remark
from amber_sheet.ui.forms.binding.table_model import Cell

ABOUT: dict[PdfKind, str] = {
    "sheets": "A character's sheet has all that they hold.",
    "fillable": "Its player fills it in on any screen and sends it back, for Take In.",
    "cards": "Tarot-sized, four to a page, with marks to cut by.",
    "book": "Every sheet, the map, the chronicle, the ledger and the log, with contents.",
    "screen": "Two sides: everyone in brief, and the moves. It shows hidden records.",
}


class OrderModel(CampaignForm):
    reordered = Signal()

    def __init__(self, document: Document, order: Order) -> None:
        super().__init__(document)
        self.order = self._wanted = order
        # Each kind keeps its own choice of records.
        self._chosen: dict[PdfKind, tuple[str, ...]] = {order.kind: order.records}

    def build(self, c: Campaign) -> Iterator[Row]:
        order, is_mc = self.order, allowed(c, McOnly.KEEP_SECRETS)
        for kind, label in KINDS_OF_PDF.items():
            tick = one_of(kind, label, order.kind == kind, partial(self.change, kind=kind, attach=None))
            yield replace(tick, shown=is_mc or kind != "screen")
        yield Row("about", ABOUT[order.kind])
        yield Row("which", "", shown=order.kind not in ("book", "screen"))
        for paper, label in PAPERS.items():
            yield one_of(paper, label, order.paper == paper, partial(self.change, paper=paper))
        yield TickRow(
            "ink", "Save ink", order.ink_saving, lambda on: self.change(ink_saving=on), help=term("save-ink")
        )
        free = is_mc and order.kind not in ("fillable", "screen")
        yield TickRow(
            "mc",
            "For the MC: with notes and hidden records",
            order.mc,
            lambda on: self.change(mc=on),
            shown=free,
        )
        yield remark("readers", _readers_phrase(c, order) if is_mc else "")
        notice = attachment_notice(c, order)
        yield TickRow(
            "attach",
            "Attach the data, so that it opens again",
            order.attaches,
            lambda on: self.change(attach=on),
            shown=bool(notice) and order.kind != "fillable",
        )
        yield remark(
            "notice",
            f"Attached: {notice}" if notice and order.attaches else "",
        )

    def change(self, **changes: Any) -> None:
        """Set fields of the order, then override whatever its kind of PDF does not allow."""
        c, wanted = self.document.campaign, replace(self._wanted, **changes)
        kind, self._wanted = wanted.kind, wanted
        mc = kind == "screen" or (wanted.mc and kind != "fillable")
        if "records" in changes:
            self._chosen[kind] = wanted.records
        may = {record.id for record in records_on_offer(c, kind, mc)}
        chosen = self._chosen[kind] if kind in self._chosen else self._default_records(kind, mc)
        self.order = replace(
            wanted,
            mc=mc,
            records=tuple(id for id in chosen if id in may),
            pages=wanted.pages if kind == "sheets" else (),
        )
        self.refresh()
        self.reordered.emit()

    def _default_records(self, kind: PdfKind, mc: bool) -> tuple[str, ...]:
        c = self.document.campaign
        if kind == "cards":
            return whole_deck(c, mc)
        in_view = [record for id in self._chosen.get("sheets", ()) if (record := c.records.get(id))]
        whose = [character_behind(c, one) for one in in_view]
        players = records_on_offer(c, "fillable", mc)
        return tuple(who.id for who in (*whose, *players) if who and who in players)[:1]


def _readers_phrase(c: Campaign, order: Order) -> str:
    if order.mc:
        return "For your eyes only."
    who = attached_character(c, order)
    if who and who.npc:
        return f"For a guest who plays {who.title}: it prints their schemes and ties. Keep it from the table."
    if order.kind in ("sheets", "fillable") and any(
        is_held_by_a_player(c, c.records[id]) for id in order.records
    ):
        return f"A player's sheet has their notes, so give it to them alone. {cut_sheets_warning(c, order)}"
    kept = len(printable(c, mc=True)) - len(printable(c, mc=False))
    left_out = f"It leaves out what is only yours, {kept} in all. Tick “For the MC” to get those." * bool(
        kept
    )
    return f"For the whole table. {cut_sheets_warning(c, order) or left_out}"


def records_on_offer(c: Campaign, kind: PdfKind, mc: bool) -> list[Record]:
    records = printable(c, mc) if kind not in ("book", "screen") else []
    if kind == "fillable":
        return sorted((who for who in records if isinstance(who, Character)), key=attrgetter("npc"))
    return [record for record in records if kind != "cards" or has_card(record)]


class Printable(NamedTuple):
    label: str
    # The field of the order that lists it, and its name or id there. A heading has neither.
    field: str = ""
    name: str = ""


class PrintablesModel(CampaignTable[Printable]):
    columns: ClassVar = {"Sheets": 1}

    def __init__(self, document: Document, choices: OrderModel) -> None:
        super().__init__(document)
        self._choices = choices
        choices.reordered.connect(self.refresh)

    def build(self, c: Campaign) -> Sequence[Printable]:
        order = self._choices.order
        own, players, mcs, others = "Yours", "Players", "The MC's characters", "Others"
        groups: dict[str, list[Printable]] = {
            title: []
            for title in (own, players, "The campaign", mcs, "What people hold", others, "Blank sheets")
        }
        records = sorted(
            records_on_offer(c, order.kind, order.mc), key=lambda record: not isinstance(record, Character)
        )
        for record, title in zip(records, distinct_titles(c, records), strict=True):
            if isinstance(record, Character):
                group, label = mcs if record.npc else players, title
            else:
                group = "What people hold" if holder_of(c, record) else others
                label = title if title.endswith(f"{record.noun})") else f"{title} · {record.noun}"
            groups[group if is_the_mcs(c) else own].append(Printable(label, "records", record.id))
        for name, label in PAGES.items() if order.kind == "sheets" else ():
            groups["Blank sheets" if name.startswith("blank-") else "The campaign"].append(
                Printable(label, "pages", name)
            )
        return [part for title, parts in groups.items() if parts for part in (Printable(title), *parts)]

    def cell(self, item: Printable, column: int) -> Cell:
        if not item.field:
            return Cell(item.label.upper(), colour="muted", spoken=item.label)
        return Cell(item.label, checked=item.name in getattr(self._choices.order, item.field))

    def write(self, item: Printable, column: int, value: Any) -> bool:
        order = self._choices.order
        if item.field:
            names = with_item(getattr(order, item.field), item.name, value)
            self._choices.change(**{item.field: (item.name,) if order.kind == "fillable" else names})
        return bool(item.field)
