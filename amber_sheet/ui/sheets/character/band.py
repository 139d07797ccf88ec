"""The head of a character's sheet, in the colour of their card."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.pictures.views import ArtworkRow
from amber_sheet.ui.sheets.common.pictures.model import PictureModel


class ColouredHead(QFrame):
    def __init__(self, model: PictureModel, content: QWidget) -> None:
        super().__init__()
        self._colour = QColor()
        self.setProperty("look", "backdrop")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 16, 10)
        layout.addWidget(content)
        Binding(self, model, "portrait", ArtworkRow, self._show)
        self.setObjectName("")

    def _show(self, row: RowState) -> None:
        self._colour = QColor(row.value.painted.field_colour)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = QLinearGradient(0, 0, self.width(), self.height())
        shades.setColorAt(0, self._colour.darker(190))
        shades.setColorAt(1, self._colour)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(shades)
            painter.drawRoundedRect(self.rect(), 9, 9)
