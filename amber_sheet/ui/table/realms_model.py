"""The table of realms."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any, ClassVar

from PySide6.QtCore import Qt

from amber_sheet.grammar import in_natural_order
from amber_sheet.presentation.place_text import because, proxy_name
from amber_sheet.presentation.respect_text import spoken_respect
from amber_sheet.presentation.thing_text import counts_phrase
from amber_sheet.rules.building import editing, places
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Place
from amber_sheet.ui.document.document import Document, Page
from amber_sheet.ui.document.models import CampaignTable
from amber_sheet.ui.forms.table_model import Cell


class Column(IntEnum):
    PLACE = 0
    RULER = auto()
    SECURE = auto()
    UNCHALLENGED = auto()
    YIELDS = auto()
    TRIBUTES = auto()


class RealmsModel(CampaignTable[str]):
    columns: ClassVar = {
        "Place": 3.6,
        "Ruler": 3.4,
        "Secure": 1.7,
        "Unchallenged": 2.9,
        "Yields": 3.6,
        "Tributes": 4.4,
    }
    FLAGS: ClassVar[dict[int, str]] = {Column.SECURE: "secure", Column.UNCHALLENGED: "unchallenged"}

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sorted_by, self.descending = 0, False

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sorted_by, self.descending = max(0, column), order == Qt.SortOrder.DescendingOrder
        self.layoutAboutToBeChanged.emit()
        old, self.items, self._cells = self.items, self._sorted(self.campaign, self.items), {}
        rows, held = {id: n for n, id in enumerate(self.items)}, self.persistentIndexList()
        self.changePersistentIndexList(held, [self.index(rows[old[at.row()]], at.column()) for at in held])
        self.layoutChanged.emit()

    def follow(self, changes: Changes) -> bool:
        """Rows keep their order through an edit, so that a tick does not move from under the mouse."""
        return changes.grouping

    def build(self, c: Campaign) -> Sequence[str]:
        return self._sorted(c, [place.id for place in c.records.every(Place)])

    def _sorted(self, c: Campaign, ids: Sequence[str]) -> list[str]:
        def key(id: str) -> tuple[Any, ...]:
            if self.sorted_by == Column.YIELDS:
                respect = places.respect_yield(c, c.the(Place, id)).respect
                return -sum(respect), -respect.real
            cell = self._cell(c, id, self.sorted_by)
            return bool(cell.checked), in_natural_order(cell.text)

        return sorted(ids, key=key, reverse=self.descending)

    def cell(self, item: str, column: int) -> Cell:
        return self._cell(self.campaign, item, column)

    def _cell(self, c: Campaign, item: str, column: int) -> Cell:
        place = c.the(Place, item)
        if flag := self.FLAGS.get(column):
            fine = getattr(place, flag)
            return Cell("" if fine else "no", colour="danger", checked=fine, spoken=f"{place.title}: {flag}")
        if column == Column.PLACE:
            return Cell(place.title, "hidden" if place.hidden else "")
        if column == Column.RULER:
            ruler = "unclaimed" if place.ruler is None else c.name_of(place.ruler)
            return Cell(ruler, "" if place.in_person else f"through {proxy_name(place)}")
        if column == Column.YIELDS:
            result = places.respect_yield(c, place)
            return Cell(
                str(result.respect),
                because(result),
                "amber",
                spoken=f"{spoken_respect(result.respect)}: {because(result)}",
            )
        return Cell(counts_phrase(places.tributes_of(c, place)))

    def write(self, item: str, column: int, value: Any) -> bool:
        flag = self.FLAGS.get(column)
        label = f"{self.campaign.name_of(item)}: {'' if value else 'not '}{flag}"
        return flag is not None and self.document.apply(
            label, lambda c: editing.edit(c, item, **{flag: value}), Page.OVERVIEW
        )

    def activate(self, item: str) -> None:
        self.document.wants_view.emit(item)
