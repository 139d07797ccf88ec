"""Ticks in several shapes. All are real QCheckBoxes, so screen readers know their state."""

from enum import Enum, auto

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QLabel, QSizePolicy, QWidget

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ItemRole, TickRow
from amber_sheet.ui.forms.controls.labels import breakable, tooltip
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.focus import ONE_STOP
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.forms.layout.speech import announce

WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
EDGE = 3
ARROW_STEPS = {Qt.Key.Key_Down: True, Qt.Key.Key_Right: True, Qt.Key.Key_Up: False, Qt.Key.Key_Left: False}


def paint_check(painter: QPainter, corner: QPointF, line: int, checked: bool, *, round: bool = False) -> None:
    """Paint a check box in the painter's pen and brush, level with text that starts at `corner`."""
    side = line * 0.78
    box = QRectF(corner.x(), corner.y() + (line - side) / 2, side, side)
    radius = side / 2 if round else 3
    painter.drawRoundedRect(box, radius, radius)
    if checked:
        painter.setPen(QPen(colour("card"), side / 8))
        painter.drawPolyline(
            [box.topLeft() + QPointF(x, y) * side for x, y in ((0.23, 0.52), (0.43, 0.72), (0.78, 0.3))]
        )


def under_tick(label: QLabel) -> QLabel:
    label.setContentsMargins(EDGE + int(1.2 * em(label)), 0, 0, 0)
    return label


class Shape(Enum):
    BOX = auto()
    PILL = auto()
    # A pill with a line to the rung before it.
    RUNG = auto()
    PIP = auto()
    SQUARE = auto()


def box_height(widget: QWidget) -> int:
    return widget.fontMetrics().boundingRect(QRect(), Qt.TextFlag.TextSingleLine, " ").height() + 2 * EDGE


class Tick(QCheckBox):
    def __init__(self, model: FormModel, key: str, shape: Shape = Shape.BOX, *, one_of: bool = False) -> None:
        super().__init__()
        self._one_of = one_of
        self._measured: tuple[object, int] = None, 0
        self._shape, self._label, self._look = shape, "", ""
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if shape is Shape.BOX:
            policy.setVerticalPolicy(QSizePolicy.Policy.Preferred)
            policy.setHeightForWidth(True)
        elif shape in (Shape.PIP, Shape.SQUARE):
            policy.setHorizontalPolicy(QSizePolicy.Policy.Fixed)
        self.setSizePolicy(policy)
        self.binding = Binding(self, model, key, TickRow, self._show)
        self.toggled.connect(self._toggled)

    def _toggled(self, on: bool) -> None:
        state = Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
        if state != self.binding.data(ItemRole.CheckStateRole):
            self.binding.write(state, ItemRole.CheckStateRole)

    def _show(self, row: RowState) -> None:
        self.setChecked(row.checked)
        self.setAccessibleName(row.spoken or row.text)
        self.setToolTip("" if row.help else tooltip(row.reason))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if row.writable else Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not (row.writable or row.reason))
        if (label := breakable(row.text)) != self._label:
            self._label = label
            self.updateGeometry()
        self._look = row.look
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (forward := ARROW_STEPS.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
        elif not self._step_in_row(forward):
            self.focusNextPrevChild(forward)

    def _step_in_row(self, forward: bool) -> bool:
        """Focus the next tick within a `one_stop`, or say why it is closed. False if there is none."""
        around = self.parentWidget()
        while around and not around.property(ONE_STOP):
            around = around.parentWidget()
        boxes = [one for one in around.findChildren(Tick) if one.isVisible()] if around else [self]
        at = boxes.index(self) + (1 if forward else -1)
        if not 0 <= at < len(boxes):
            return False
        if boxes[at].isEnabled():
            boxes[at].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            announce(self, f"{boxes[at].accessibleName()}, closed. {boxes[at].accessibleDescription()}")
        return True

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def outline(self) -> QRect:
        if self._shape is Shape.BOX:
            return QRect(0, 0, min(self.width(), self.sizeHint().width()), self.height())
        return self.rect().adjusted(self._indent(), 0, 0, 0)

    def _marked(self, mark: str) -> str:
        return f"{mark} {self._label}" if mark and self._look in ("rung", "passed") else self._label

    def _bold(self) -> QFont:
        font = self.font()
        font.setBold(True)
        return font

    def _indent(self) -> int:
        return {Shape.BOX: EDGE + int(em(self) * 1.2), Shape.RUNG: em(self) // 2}.get(self._shape, 0)

    def sizeHint(self) -> QSize:
        line = em(self)
        if self._shape is Shape.BOX:
            width = self._indent() + self.fontMetrics().horizontalAdvance(self._label) + 2 * EDGE
            return QSize(width, box_height(self))
        if self._shape in (Shape.PIP, Shape.SQUARE):
            side = line + (1 if self._shape is Shape.PIP else -1)
            return QSize(side, side)
        width = QFontMetrics(self._bold()).horizontalAdvance(self._marked("✓"))
        return QSize(self._indent() + width + line + 2 * EDGE, int(line * 1.35) + 2 * EDGE)

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(hint.width(), 5 * em(self)), hint.height())

    def heightForWidth(self, width: int) -> int:
        key = width, self._label, self.font().pointSizeF()
        if key != self._measured[0]:
            room = QRect(0, 0, max(1, width - self._indent() - EDGE), 0)
            self._measured = key, self.fontMetrics().boundingRect(room, WRAPPED, self._label or " ").height()
        return self._measured[1] + 2 * EDGE

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            on, passed = self.isChecked(), self._look == "passed"
            shade = "danger" if self._look == "danger" else "amber"
            line = QPen(colour(shade if on else "muted" if self.isEnabled() else "faint"), 1.2)
            if not self.isEnabled():
                line.setDashPattern([2.5, 2.5])
            painter.setPen(line)
            hovered = self.underMouse() and self.isEnabled()
            painter.setBrush(colour("tint" if passed or (hovered and not on) else shade if on else "card"))
            if self._shape is Shape.BOX:
                self._paint_box(painter)
            elif self._shape in (Shape.PIP, Shape.SQUARE):
                self._paint_mark(painter)
            else:
                self._paint_pill(painter, filled=on and not passed)

    def _paint_box(self, painter: QPainter) -> None:
        paint_check(painter, QPointF(EDGE, EDGE), em(self), self.isChecked(), round=self._one_of)
        hurts = self._look == "danger" and self.isChecked()
        painter.setPen(colour("danger" if hurts else "ink" if self.isEnabled() else "muted"))
        painter.drawText(self.rect().adjusted(self._indent(), EDGE, -EDGE, 0), WRAPPED, self._label)
        self._paint_focus(painter, QRectF(self.outline()), 4)

    def _paint_mark(self, painter: QPainter) -> None:
        whole = QRectF(0, 0, self.sizeHint().width(), self.sizeHint().height())
        radius = whole.width() / 2 if self._shape is Shape.PIP else 2
        painter.drawRoundedRect(whole.adjusted(2, 2, -2, -2), radius, radius)
        self._paint_focus(painter, whole, radius)

    def _paint_pill(self, painter: QPainter, *, filled: bool) -> None:
        whole = QRectF(self.rect()).adjusted(self._indent(), 0, 0, 0)
        pill = whole.adjusted(EDGE, EDGE, -EDGE, -EDGE)
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        if self._shape is Shape.RUNG:
            painter.setPen(QPen(colour("muted"), 1))
            painter.drawLine(QPointF(0, pill.center().y()), QPointF(pill.left() - 1, pill.center().y()))
        painter.setFont(self._bold() if filled else self.font())
        painter.setPen(colour("card" if filled else "ink" if self.isEnabled() else "muted"))
        label = self._marked("✓" if self.isChecked() else "○" if self.isEnabled() else "")
        text = painter.fontMetrics().elidedText(label, Qt.TextElideMode.ElideRight, int(pill.width()) - 6)
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
        self._paint_focus(painter, whole, whole.height() / 2)

    def _paint_focus(self, painter: QPainter, around: QRectF, radius: float) -> None:
        if self.hasFocus():
            painter.setPen(QPen(colour("amber"), 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(around.adjusted(0.6, 0.6, -0.6, -0.6), radius, radius)
