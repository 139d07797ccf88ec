"""The map of Shadow: zoom, pan, and click or press Enter to open."""

from math import hypot

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QSizePolicy

from amber_sheet.presentation.map_layout import MapLayout, Spot, map_layout
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import Follower
from amber_sheet.ui.forms.labels import announce, breakable, tooltip
from amber_sheet.ui.forms.layout import em
from amber_sheet.ui.forms.palette import colour, serif, smaller
from amber_sheet.ui.forms.timers import timer

# A cell's size, in lines of text.
NARROWEST, TALL, MOST_LINES = 4.6, 4.4, 64
WASHES = {
    "order": 0.16,
    "golden": 0.08,
    "open": 0,
    "black": 0.04,
    "influence": 0.07,
    "vicinity": 0.13,
    "chaos": 0.18,
}
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
CENTERED = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap


def _hue(zone: str) -> str:
    return "amber" if zone in ("order", "golden") else "muted" if zone == "open" else "chaos"


def _wash(zone: str) -> QColor:
    over, under, share = colour(_hue(zone)), colour("card"), WASHES[zone]
    parts = ((over.red(), under.red()), (over.green(), under.green()), (over.blue(), under.blue()))
    red, green, blue = (round(a * share + b * (1 - share)) for a, b in parts)
    return QColor(red, green, blue)


class ShadowMap(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.plan: MapLayout = map_layout(Campaign(id=""))
        self._zoom, self._pan = 1.0, QPointF()
        self._pressed: tuple[QPointF, QPointF] | None = None
        self._current = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Map of Shadow")
        self.setAccessibleDescription(
            "Arrow keys move between shadows, Enter opens one, plus and minus zoom."
        )
        # Laying out thousands of shadows would slow each click, so it waits for a pause.
        self._later = timer(self, 150, self._lay_out, once=True)
        self._follower = Follower(self, document, self._changed)

    def set_awake(self, awake: bool) -> None:
        self._follower.set_awake(awake)
        if self._later.isActive():
            self._lay_out()

    def _changed(self, changes: Changes) -> None:
        if changes.map:
            self._later.start()

    def _lay_out(self) -> None:
        self._later.stop()
        self.plan, self._current = map_layout(self._document.campaign), 0
        self.updateGeometry()
        self._move_to(self._pan)

    def sizeHint(self) -> QSize:
        return QSize(10 * em(self), int(em(self) * min(MOST_LINES, self.plan.rows * TALL + 1.2)))

    def _cell(self) -> tuple[float, float]:
        return max(self.width() / self.plan.columns, NARROWEST * em(self)), TALL * em(self)

    def position(self, x: float, y: float) -> QPointF:
        """Where a point of the layout is on the screen."""
        wide, tall = self._cell()
        return QPointF(x * wide, y * tall + em(self) / 2) * self._zoom + self._pan

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """0 shows the whole."""
        wide, tall = self._cell()
        whole = min(1.0, self.width() / (wide * self.plan.columns), self.height() / (tall * self.plan.rows))
        zoom = max(whole, min(3.0, self._zoom * factor))
        about = QPointF(self.rect().center()) if about is None else about
        pan, self._zoom = about - (about - self._pan) * (zoom / self._zoom), zoom
        self._move_to(pan)

    def _move_to(self, pan: QPointF) -> None:
        self._pan = QPointF()
        far = self.position(self.plan.columns, self.plan.rows)
        self._pan = QPointF(
            min(0, max(self.width() - far.x(), pan.x())), min(0, max(self.height() - far.y(), pan.y()))
        )
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._move_to(self._pan)

    def _spot_at(self, point: QPointF) -> Spot | None:
        def distance(spot: Spot) -> float:
            away = self.position(spot.x, spot.y + 0.2) - point
            return hypot(away.x(), away.y())

        nearest = min(self.plan.spots, key=distance)
        return nearest if distance(nearest) < 2 * em(self) * self._zoom else None

    def _open(self, spot: Spot | None) -> None:
        if spot and spot.record is not None:
            self._document.wants_view.emit(spot.record)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position(), self._pan

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            self._move_to(self._pressed[1] + event.position() - self._pressed[0])
            return
        spot = self._spot_at(event.position())
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if spot and spot.record else Qt.CursorShape.OpenHandCursor
        )
        self.setToolTip(tooltip(f"{spot.name}: {spot.caption}" if spot else ""))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and (event.position() - pressed[0]).manhattanLength() < 5:
            self._open(self._spot_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            self._step(*ARROWS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open(self.plan.spots[self._current])
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(0.8 if key == Qt.Key.Key_Minus else 1.25)
        else:
            event.ignore()

    def _step(self, dx: int, dy: int) -> None:
        spots, here = self.plan.spots, self.plan.spots[self._current]
        ahead = [n for n, s in enumerate(spots) if (s.x - here.x) * dx + (s.y - here.y) * dy > 0.5]
        self._current = min(
            ahead, key=lambda n: hypot(spots[n].x - here.x, spots[n].y - here.y), default=self._current
        )
        spot = spots[self._current]
        self._move_to(self._pan + QPointF(self.rect().center()) - self.position(spot.x, spot.y))
        announce(self, f"{spot.name}, {spot.caption}" + (", Real" if spot.real else ""))

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, colour("card"))
            painter.setClipPath(outline)
            self._paint_bands(painter)
            in_view = QRectF(event.rect()).adjusted(-250, -250, 250, 250)
            for way in self.plan.ways:
                ends = self.position(way.start.x, way.start.y), self.position(way.end.x, way.end.y)
                shade = colour(_hue(way.end.zone) if way.circle else "muted")
                shade.setAlpha(90 if way.circle else 150)
                if in_view.contains(ends[0]) or (not way.circle and in_view.contains(ends[1])):
                    painter.setPen(
                        QPen(shade, 1, Qt.PenStyle.DashLine if way.circle else Qt.PenStyle.SolidLine)
                    )
                    painter.drawLine(*ends)
            for n, spot in enumerate(self.plan.spots):
                if in_view.contains(self.position(spot.x, spot.y)):
                    self._paint_spot(painter, spot, self.hasFocus() and n == self._current)
            painter.setClipping(False)
            painter.strokePath(outline, QPen(colour("amber" if self.hasFocus() else "line")))

    def _paint_bands(self, painter: QPainter) -> None:
        painter.setFont(smaller(self.font()))
        for band in self.plan.bands:
            left, right = self.position(band.start, 0).x(), self.position(band.end, 0).x()
            area = QRectF(left, 0, right - left, self.height())
            painter.fillRect(area, _wash(band.zone))
            painter.setPen(colour("muted"))
            painter.drawText(
                area.intersected(QRectF(self.rect())).adjusted(2, 5, -2, 0), CENTERED, band.label
            )

    def _paint_spot(self, painter: QPainter, spot: Spot, focused: bool) -> None:
        line, wide = em(self), self._cell()[0] - 4
        radius, hue = line * 0.45, colour(_hue(spot.zone))
        painter.save()
        painter.translate(self.position(spot.x, spot.y))
        painter.scale(self._zoom, self._zoom)
        if focused:
            painter.setPen(QPen(colour("ink"), 1.5))
            painter.drawEllipse(QPointF(), radius + 4, radius + 4)
        painter.setPen(QPen(hue, 2))
        painter.setBrush(hue if spot.real else colour("card"))
        painter.drawEllipse(QPointF(), radius, radius)
        top = radius + 2
        for text, font, shade in (
            (spot.name, serif(self.font(), 0.95), "ink"),
            (spot.caption, smaller(self.font()), "muted"),
        ):
            painter.setFont(font)
            metrics = painter.fontMetrics()
            # The name may take two lines, and the caption what is left of three.
            lines = 2 if top < radius + 1.5 * line else 1
            text = metrics.elidedText(
                " ".join(text.split()), Qt.TextElideMode.ElideRight, int(wide * (1.6 if lines == 2 else 1))
            )
            room = painter.boundingRect(QRectF(-wide / 2, top, wide, 0), CENTERED, breakable(text))
            room = room.intersected(QRectF(-wide / 2, top, wide, lines * metrics.height()))
            # So that no way strikes through the words.
            painter.fillRect(room.adjusted(0, 2, 0, -1), _wash(spot.zone))
            painter.setPen(colour(shade))
            painter.drawText(room, CENTERED, breakable(text))
            top += room.height()
        painter.restore()
