"""A roll's two dice, which tumble briefly when the roll is new."""

from collections.abc import Sequence
from math import cos, radians, sin

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QLabel, QSizePolicy

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ValueRow
from amber_sheet.ui.forms.layout.boxes import em

TUMBLE_MS = 450
FACE, EDGE, PIP = QColor("#f9ebca"), QColor("#8a5200"), QColor("#2f2008")
CORNERS, OTHER_CORNERS, SIDES = ((-1, -1), (1, 1)), ((1, -1), (-1, 1)), ((-1, 0), (1, 0))
PIPS = {
    1: ((0, 0),),
    2: CORNERS,
    3: (*CORNERS, (0, 0)),
    4: (*CORNERS, *OTHER_CORNERS),
    5: (*CORNERS, *OTHER_CORNERS, (0, 0)),
    6: (*CORNERS, *OTHER_CORNERS, *SIDES),
}


class DiceRow(ValueRow[tuple[str, Sequence[int]]]):
    """A roll's id and its dice."""


def dice_row(key: str, roll: str, dice: Sequence[int]) -> DiceRow:
    return DiceRow(key, f"Dice: {' and '.join(map(str, dice))}", (roll, dice), shown=bool(dice))


class Dice(QLabel):
    """Even as they tumble, they show what was rolled."""

    def __init__(self, model: FormModel, key: str, lines: float) -> None:
        super().__init__()
        self._lines, self._roll = lines, ""
        self.faces: Sequence[int] = ()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.tumble = QVariantAnimation(self)
        self.tumble.setStartValue(1.0)
        self.tumble.setEndValue(0.0)
        self.tumble.setDuration(TUMBLE_MS)
        self.tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.tumble.valueChanged.connect(self._turned)
        Binding(self, model, key, DiceRow, self._show)

    def _turned(self) -> None:
        self.update()

    def _show(self, row: RowState) -> None:
        before, (self._roll, self.faces) = self._roll, row.value
        self.setAccessibleName(row.text)
        if self._roll != before and QApplication.isEffectEnabled(Qt.UIEffect.UI_General):
            self.tumble.stop()
            self.tumble.start()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(round(2.15 * self._lines * em(self)), round(self._lines * em(self)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.height()
        unsettled = (
            self.tumble.currentValue() if self.tumble.state() == QVariantAnimation.State.Running else 0
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for n, face in enumerate(self.faces[:2]):
                turn = unsettled * (270 if n else -360)
                # A square that is turned needs more room.
                scale = side / 100 / (abs(sin(radians(turn))) + abs(cos(radians(turn)))) ** 0.7
                painter.save()
                painter.translate(side * (0.5 + 1.15 * n), side / 2)
                painter.rotate(turn)
                painter.scale(scale, scale)
                _paint_face(painter, face)
                painter.restore()


def _paint_face(painter: QPainter, face: int) -> None:
    painter.setPen(QPen(EDGE, 4))
    painter.setBrush(FACE)
    painter.drawRoundedRect(QRectF(-47, -47, 94, 94), 20, 20)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(PIP)
    for x, y in PIPS.get(face, ()):
        painter.drawEllipse(QPointF(x * 24, y * 24), 9, 9)
