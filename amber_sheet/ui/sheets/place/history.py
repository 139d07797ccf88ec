"""A realm's history, the latest session first, with a total for each ruler."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.realm_history_text import (
    HISTORY_HEADINGS,
    HistoryRow,
    history_rows,
    history_totals,
)
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Place
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignTable
from amber_sheet.ui.forms.binding.table_model import Cell
from amber_sheet.ui.forms.controls.labels import section
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.layout.boxes import column


class HistoryModel(CampaignTable[HistoryRow]):
    columns: ClassVar = dict(zip(HISTORY_HEADINGS, (1.9, 3.8, 4.4, 1.7, 4.8), strict=True))

    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document)
        self.id = id

    def show(self, id: str) -> None:
        self.id = id
        self.refresh()

    def build(self, c: Campaign) -> Sequence[HistoryRow]:
        place = c.records.find(Place, self.id)
        return [*reversed(history_rows(c, place)), *history_totals(c, place)] if place else []

    def cell(self, item: HistoryRow, column: int) -> Cell:
        is_paid = HISTORY_HEADINGS[column] == "Paid"
        return Cell(item[column], colour="amber" if is_paid or not item.session else "ink")


def history_table(model: HistoryModel) -> QWidget:
    table = Table(model, "Session by session", "Each session will have a row here.", most_lines=24)
    return column(section("Session by session", help=term("paid")), table, spacing=0)
