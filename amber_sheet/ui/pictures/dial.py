"""How far a threat has come, as a disc with a slice for each stage."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ValueRow
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour


class DialRow(ValueRow[tuple[bool, ...]]):
    """For each stage, whether it is done."""


class Dial(QLabel):
    def __init__(self, model: FormModel, key: str, lines: float) -> None:
        super().__init__()
        self._lines = lines
        self._done: tuple[bool, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        Binding(self, model, key, DialRow, self._show)

    def _show(self, row: RowState) -> None:
        self._done = row.value
        self.setAccessibleName(row.text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(round(self._lines * em(self)), round(self._lines * em(self)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        disc, whole = QRectF(self.rect()).adjusted(2, 2, -2, -2), 360 * 16
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("muted"), 1.3))
            painter.setBrush(colour("danger" if self._done == (True,) else "card"))
            painter.drawEllipse(disc)
            for n, done in enumerate(self._done if len(self._done) > 1 else ()):
                painter.setBrush(colour("danger" if done else "card"))
                painter.drawPie(disc, whole // 4 - n * whole // len(self._done), -whole // len(self._done))
