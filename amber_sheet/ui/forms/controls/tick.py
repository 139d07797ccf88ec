"""Ticks in several shapes. All are real QCheckBoxes, so screen readers know their state."""

from enum import Enum, auto

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QLabel, QSizePolicy, QWidget

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ItemRole, TickRow
from amber_sheet.ui.forms.controls.labels import breakable, fitted_in, shortened, tooltip
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.focus import ONE_STOP
from amber_sheet.ui.forms.layout.palette import colour, smaller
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
        _paint_check_in(painter, box)


def _paint_check_in(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(colour("card"), box.width() / 8))
    corners = (0.25, 0.52), (0.43, 0.7), (0.76, 0.32)
    painter.drawPolyline([box.topLeft() + QPointF(x, y) * box.width() for x, y in corners])


def under_tick(label: QLabel) -> QLabel:
    label.setContentsMargins(EDGE + int(1.2 * em(label)), 0, 0, 0)
    return label


class Shape(Enum):
    BOX = auto()
    PILL = auto()
    # A stop on a track, with its name under it.
    RUNG = auto()
    # A card, with its note under its name.
    TILE = auto()
    PIP = auto()
    SQUARE = auto()


def box_height(widget: QWidget) -> int:
    return widget.fontMetrics().boundingRect(QRect(), Qt.TextFlag.TextSingleLine, " ").height() + 2 * EDGE


class Tick(QCheckBox):
    def __init__(self, model: FormModel, key: str, shape: Shape = Shape.BOX, *, one_of: bool = False) -> None:
        super().__init__()
        self._one_of = one_of
        self._measured: tuple[object, int] = None, 0
        self._shape, self._label, self._look, self._note = shape, "", "", ""
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if shape is Shape.BOX:
            policy.setVerticalPolicy(QSizePolicy.Policy.Preferred)
            policy.setHeightForWidth(True)
        elif shape in (Shape.PIP, Shape.SQUARE, Shape.RUNG):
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
        self._look, self._note = row.look, row.note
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

    def _bold(self) -> QFont:
        font = self.font()
        font.setBold(True)
        return font

    def _indent(self) -> int:
        return EDGE + int(em(self) * 1.2)

    def disc(self) -> QRectF:
        """Where a pip, a square or a rung's mark is drawn, with its focus ring."""
        side = em(self) + (1 if self._shape is not Shape.SQUARE else -1)
        top = 1 if self._shape is Shape.RUNG else (self.height() - side) / 2
        return QRectF((self.width() - side) / 2, top, side, side)

    def paint_focus(self, painter: QPainter) -> None:
        around, radius = QRectF(self.rect()), 6.0
        if self._shape is Shape.BOX:
            around.setWidth(min(self.width(), self.sizeHint().width()))
        elif self._shape in (Shape.PIP, Shape.SQUARE):
            around, radius = self.disc(), self.disc().width() / 2 if self._shape is Shape.PIP else 2
        elif self._shape is Shape.PILL:
            radius = around.height() / 2
        painter.setPen(QPen(colour("ink"), 1.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(around.adjusted(0.7, 0.7, -0.7, -0.7), radius, radius)

    def sizeHint(self) -> QSize:
        line = em(self)
        if self._shape is Shape.BOX:
            width = self._indent() + self.fontMetrics().horizontalAdvance(self._label) + 2 * EDGE
            return QSize(width, box_height(self))
        if self._shape in (Shape.PIP, Shape.SQUARE):
            side = line + (1 if self._shape is Shape.PIP else -1)
            return QSize(side, side)
        if self._shape is Shape.TILE:
            return QSize(9 * line, 2 * line + 8)
        if self._shape is Shape.RUNG:
            width = QFontMetrics(smaller(self._bold())).horizontalAdvance(shortened(self._label, 18))
            return QSize(
                max(int((3.9 if len(self._label) > 2 else 2.6) * line), width + line // 3), 2 * line + 2
            )
        width = QFontMetrics(self._bold()).horizontalAdvance(self._label)
        return QSize(width + line + 2 * EDGE, int(line * 1.35) + 2 * EDGE)

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return hint if self._shape is Shape.RUNG else QSize(min(hint.width(), 5 * em(self)), hint.height())

    def heightForWidth(self, width: int) -> int:
        key = width, self._label, self.font().pointSizeF()
        if key != self._measured[0]:
            room = QRect(0, 0, max(1, width - self._indent() - EDGE), 0)
            self._measured = key, self.fontMetrics().boundingRect(room, WRAPPED, self._label or " ").height()
        return self._measured[1] + 2 * EDGE

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            on, shade = self.isChecked(), "danger" if self._look == "danger" else "amber"
            painter.setPen(QPen(colour(shade if on else "muted" if self.isEnabled() else "faint"), 1.2))
            hovered = self.underMouse() and self.isEnabled()
            painter.setBrush(
                colour(shade if on else "tint" if hovered else "card" if self.isEnabled() else "paper")
            )
            paint = {
                Shape.BOX: self._paint_box,
                Shape.PILL: self._paint_pill,
                Shape.RUNG: self._paint_rung,
                Shape.TILE: self._paint_tile,
            }
            paint.get(self._shape, self._paint_mark)(painter)
            if self.hasFocus():
                self.paint_focus(painter)

    def _paint_box(self, painter: QPainter) -> None:
        paint_check(painter, QPointF(EDGE, EDGE), em(self), self.isChecked(), round=self._one_of)
        hurts = self._look == "danger" and self.isChecked()
        painter.setPen(colour("danger" if hurts else "ink" if self.isEnabled() else "muted"))
        painter.drawText(self.rect().adjusted(self._indent(), EDGE, -EDGE, 0), WRAPPED, self._label)

    def _paint_mark(self, painter: QPainter) -> None:
        mark = self.disc().adjusted(2.5, 2.5, -2.5, -2.5)
        if self._shape is Shape.SQUARE:
            painter.drawRoundedRect(mark, 2, 2)
        elif self.isEnabled() or self.isChecked():
            painter.drawEllipse(mark)
        else:
            painter.setBrush(colour("faint"))
            painter.drawEllipse(mark.center(), mark.width() / 6, mark.width() / 6)

    def _paint_rung(self, painter: QPainter) -> None:
        """Held is a full disc with a check, open a ring with a plus, and closed a small dot."""
        disc, on = self.disc().adjusted(1, 1, -1, -1), self.isChecked()
        middle, arm = disc.center(), disc.width() / 4.5
        if on or self.isEnabled():
            painter.setPen(QPen(colour("amber"), 1.3))
            painter.drawEllipse(disc)
        else:
            painter.setBrush(colour("faint"))
            painter.drawEllipse(middle, arm * 0.7, arm * 0.7)
        if on:
            _paint_check_in(painter, disc)
        for across in (QPointF(arm, 0), QPointF(0, arm)) if self.isEnabled() and not on else ():
            painter.drawLine(middle - across, middle + across)
        painter.setFont(smaller(self._bold() if on and self._look != "passed" else self.font()))
        painter.setPen(colour("ink" if on or self.isEnabled() else "muted"))
        under = self.rect().adjusted(0, int(disc.bottom()), 0, 0)
        painter.drawText(under, Qt.AlignmentFlag.AlignCenter, shortened(self._label, 18))

    def _paint_tile(self, painter: QPainter) -> None:
        """Held is tinted, open has a border and a box, and closed has neither, and a struck ring."""
        line, on, is_open = em(self), self.isChecked(), self.isEnabled()
        painter.save()
        painter.setPen(QPen(colour("amber" if on else "line"), 1.1))
        painter.setBrush(colour("tint" if on or (is_open and self.underMouse()) else "card"))
        if on or is_open:
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.6, 0.6, -0.6, -0.6), 7, 7)
        painter.restore()
        if on or is_open:
            paint_check(painter, QPointF(7, 4), line, on)
        else:
            ring = QRectF(8, 4 + line * 0.2, line * 0.6, line * 0.6)
            painter.drawEllipse(ring)
            painter.drawLine(ring.bottomLeft(), ring.topRight())
        left = 7 + int(line * 1.05)
        lines = (
            (self._label, self._bold(), "ink" if on or is_open else "muted"),
            (self._note, smaller(self.font()), "muted"),
        )
        for n, (text, font, shade) in enumerate(lines):
            room = QRect(left, 4 + n * line, self.width() - left - 3, line)
            font, text = fitted_in(room.width(), font, text)
            painter.setFont(font)
            painter.setPen(colour(shade))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)

    def _paint_pill(self, painter: QPainter) -> None:
        pill, on = QRectF(self.rect()).adjusted(EDGE, EDGE, -EDGE, -EDGE), self.isChecked()
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        painter.setFont(self._bold() if on else self.font())
        painter.setPen(colour("card" if on else "ink" if self.isEnabled() else "muted"))
        text = painter.fontMetrics().elidedText(
            self._label, Qt.TextElideMode.ElideRight, int(pill.width()) - 6
        )
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
