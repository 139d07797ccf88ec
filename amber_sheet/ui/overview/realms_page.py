"""Shows the table of realms, with filters for ruler, status (such as secure) and tribute given."""

from PySide6.QtCore import Qt

from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import MenuItem
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.labels import Label
from amber_sheet.ui.forms.controls.pickers import Picker, offer
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import flow, grows, paper
from amber_sheet.ui.overview.realms_model import RealmFilters, RealmsModel

HEADINGS = [MenuItem(n, heading) for n, heading in enumerate(RealmsModel.columns)]


class RealmsPage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.filters = filters = self.using(RealmFilters(document))
        self._realms = self.using(RealmsModel(document, filters))
        self._table = Table(
            self._realms,
            "Realms",
            "No realm fits. Give a character a location or a shadow, or widen the filters.",
        )
        self._table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self._table.setSortingEnabled(True)
        sort = PushButton("Sort by ▾", look="link")
        sort.clicked.connect(lambda: offer(sort, "Sort by", HEADINGS, self._sort))
        pickers = flow(Picker(filters, "ruler", "Ruler"), Picker(filters, "state", "State"), sort)
        tributes = flow(
            Label("Gives ", "muted"), *(Tick(filters, tribute, Shape.PILL) for tribute in TRIBUTES), spacing=0
        )
        self.fill(
            paper(
                flow(Label(Page.REALMS.value, "title"), pickers, apart=True),
                tributes,
                grows(self._table),
                name="Page of realms",
            )
        )

    def _sort(self, column: int) -> None:
        self._table.sortByColumn(column, Qt.SortOrder.AscendingOrder)
