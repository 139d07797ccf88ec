"""The whole realm at a glance."""

from functools import partial

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QWidget

from amber_sheet.rules.model.amounts import Respect
from amber_sheet.ui.document.document import Document, Page
from amber_sheet.ui.forms.binding import Binding, RowState, shown_with
from amber_sheet.ui.forms.buttons import Button, PushButton
from amber_sheet.ui.forms.fields import TextField, TitleField
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.groups import repeated
from amber_sheet.ui.forms.labels import Caption, Label, section, tooltip
from amber_sheet.ui.forms.layout import STRETCH, card, column, em, flow, grows, paper, row
from amber_sheet.ui.forms.palette import colour
from amber_sheet.ui.forms.panel import Panel
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.table import Table
from amber_sheet.ui.table.map import ShadowMap
from amber_sheet.ui.table.overview_model import CampaignModel, CourseRow, RespectCardsModel
from amber_sheet.ui.table.problems_model import ProblemsModel
from amber_sheet.ui.table.realms_model import RealmsModel


class Course(QLabel):
    """Respect as each session closed: a solid line for real, and a dotted one with the ephemeral on top."""

    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self._course: tuple[Respect, ...] = ()
        self.binding = Binding(self, model, key, CourseRow, self._show)

    def _show(self, row: RowState) -> None:
        self._course = row.value
        text = f"{row.text}: {', '.join(map(str, row.value[1:]))}"
        self.setAccessibleName(text)
        self.setToolTip(tooltip(text))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(3 * em(self), int(1.7 * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        real, whole = [respect.real for respect in self._course], [sum(respect) for respect in self._course]
        low, high = min(0, *real, *whole), max(3, *real, *whole)
        step, scale = (self.width() - 6) / max(1, len(real) - 1), (self.height() - 6) / (high - low)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for values, pen in (
                (whole, QPen(colour("muted"), 1.2, Qt.PenStyle.DotLine)),
                (real, QPen(colour("amber"), 2)),
            ):
                painter.setPen(pen)
                painter.drawPolyline(
                    [QPointF(3 + n * step, 3 + (high - value) * scale) for n, value in enumerate(values)]
                )


class Overview(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        realms = self.using(RealmsModel(document))
        campaign, cards = self.using(CampaignModel(document, realms)), self.using(RespectCardsModel(document))
        self.map = self.using(ShadowMap(document))
        self.name = TitleField(campaign, "Name of the campaign")

        def respect_card(key: str) -> QWidget:
            figures = row(
                Caption(cards, f"respect:{key}", "figure"), grows(Course(cards, f"course:{key}")), spacing=10
            )
            return card(Button(cards, key, "link"), figures, spacing=0)

        ledger = PushButton("Ledger", partial(document.wants_view.emit, Page.LEDGER), "link")
        zooms = {"Zoom in": 1.25, "Zoom out": 0.8, "Fit": 0}
        table = Table(
            realms, "Realms", "No places yet. Give a character a location or a shadow.", most_lines=30
        )
        table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        realms.layoutChanged.connect(partial(_show_sorting, table, realms))
        self.fill(
            paper(
                column(Caption(campaign, "kind", "muted"), self.name, spacing=0),
                section("Respect", flow(Label("◆ real, solid line · ◇ ephemeral, dotted", "muted"), ledger)),
                repeated(flow(cell=8, most=5, spacing=8), cards, "cards", respect_card),
                flow(Caption(cards, "more", "muted"), Button(campaign, "new-character", "link")),
                section(
                    "Shadow",
                    flow(
                        *(
                            PushButton(text, partial(self.map.zoom_by, by), "link")
                            for text, by in zooms.items()
                        )
                    ),
                ),
                self.map,
                Label(
                    "Filled: something of the Real. Solid lines are ways; "
                    "dashed, a Circle's way to its center. Drag to pan.",
                    "muted",
                ),
                section("Realms", Picker(campaign, "sort", "Sort the realms", "link")),
                table,
                section("Problems"),
                Table(
                    self.using(ProblemsModel(document)),
                    "Problems",
                    "None: every sheet keeps the rules.",
                    most_lines=20,
                ),
                section("Notes", Label("the players see these", "muted")),
                TextField(campaign, "notes"),
                shown_with(campaign, "mc_notes", section("For the MC", Label("never handed out", "muted"))),
                TextField(campaign, "mc_notes"),
                STRETCH,
                name="Overview",
            )
        )


def _show_sorting(table: Table, realms: RealmsModel, *hints: object) -> None:
    order = Qt.SortOrder.DescendingOrder if realms.descending else Qt.SortOrder.AscendingOrder
    with QSignalBlocker(header := table.horizontalHeader()):
        header.setSortIndicator(realms.sorted_by, order)
