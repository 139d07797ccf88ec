"""Panning, zooming and selecting in the map, the family tree and the web of ties."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QStatusTipEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QSizePolicy, QWidget

from amber_sheet.presentation.pictures.drawing import Mark
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.rules.changes import Changes
from amber_sheet.text.explanation import Explanation
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import Follower
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.layout.help import status_tip
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.forms.layout.speech import announce
from amber_sheet.ui.forms.layout.timers import timer
from amber_sheet.ui.pictures.marks import paint_marks
from amber_sheet.ui.pictures.painting import SMOOTH

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
# The nearest zoom, and the furthest as a share of the one at which everything fits.
NEAREST, FURTHEST = 4, 0.3
USUAL_POINTS = 10
HOW = "Arrow keys select, and Enter opens. Plus and minus zoom."


class PanZoomView(QGraphicsView):
    """A subclass lays the picture out in `lay_out`, and says where its items are and what they are."""

    selected = Signal()

    def __init__(self, document: Document, name: str, largest: float, smallest: float = 0) -> None:
        """Until the user zooms, the picture is zoomed to fit, by a factor from `smallest` to `largest`."""
        super().__init__()
        self._document, self._largest, self._fitted = document, largest, True
        self._smallest = smallest
        # The index of the selected thing, among `positions`.
        self.current: int | None = None
        self.setScene(QGraphicsScene(self))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(120)
        self.setRenderHints(SMOOTH)
        # The scene has no items, which are all that Qt would repaint.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(name)
        self.setAccessibleDescription(HOW)
        # Laying out thousands of things would slow each click, so it waits for a pause.
        self._later = timer(self, 150, self.lay_out_now, once=True)
        self._follower = Follower(self, document, self._changed)

    def lay_out(self) -> None:
        raise NotImplementedError

    def is_outdated_by(self, changes: Changes) -> bool:
        raise NotImplementedError

    def marks(self, area: Box, zoom: float) -> Iterable[Mark]:
        raise NotImplementedError

    def drawBackground(self, painter: QPainter, area: QRectF | QRect) -> None:
        painter.fillRect(area, colour("card"))
        paint_marks(
            painter, self.marks(Box(area.x(), area.y(), area.width(), area.height()), self.transform().m11())
        )

    def positions(self) -> Sequence[QPointF]:
        raise NotImplementedError

    def index_at(self, point: QPointF) -> int | None:
        raise NotImplementedError

    def describe(self, index: int) -> Explanation:
        raise NotImplementedError

    def open(self, index: int) -> None:
        raise NotImplementedError

    def set_awake(self, awake: bool) -> None:
        self._follower.set_awake(awake)
        if self._later.isActive():
            self.lay_out_now()

    def _changed(self, changes: Changes) -> None:
        if self.is_outdated_by(changes) or not self.positions():
            self._later.start()

    def lay_out_now(self) -> None:
        self._later.stop()
        self.lay_out()
        self._keep_zoom()
        # What was said of the selected thing may be out of date, or a secret from whoever now looks.
        if self.statusTip():
            self._explain()
        self.viewport().update()

    def _explain(self) -> Explanation:
        about = (
            Explanation(self.accessibleName(), HOW) if self.current is None else self.describe(self.current)
        )
        self.setStatusTip(status_tip(about))
        if self.isVisible():
            QApplication.sendEvent(self, QStatusTipEvent(self.statusTip()))
        return about

    def select(self, index: int | None) -> None:
        self.current = index
        if index is not None:
            self.ensureVisible(QRectF(self.positions()[index], QSizeF(1, 1)), 60, 80)
            about = self._explain()
            announce(self, f"{about.title}. {about.text}")
        self.viewport().update()
        self.selected.emit()

    def zoom_by(self, factor: float) -> None:
        """Multiply the zoom by `factor`, within limits. A factor of 0 fits everything in."""
        room, size, now = self.viewport().size(), self.sceneRect().size(), self.transform().m11()
        if size.isEmpty() or room.isEmpty():
            return
        whole = min(self._largest, room.width() / (size.width() + 4), room.height() / (size.height() + 4))
        zoom = max(whole * FURTHEST, min(NEAREST, now * factor)) if factor else whole
        self._fitted = zoom == whole
        self.scale(zoom / now, zoom / now)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_zoom()

    def _keep_zoom(self) -> None:
        """Fit the picture again, unless the user has zoomed. Of one too large to read, show a part."""
        self.zoom_by(0 if self._fitted else 1)
        # Names grow with the window's text.
        least = self._smallest * self.font().pointSizeF() / USUAL_POINTS
        if self._fitted and (now := self.transform().m11()) < least and self.positions():
            self.scale(least / now, least / now)
            self.centerOn(self.positions()[self.current or 0])

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0015 ** event.angleDelta().y())

    def index_under(self, event: QMouseEvent) -> int | None:
        return self.index_at(self.mapToScene(event.position().toPoint())) if self.isInteractive() else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (under := self.index_under(event)) is None:
            super().mousePressEvent(event)
        else:
            self.select(under)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (under := self.index_under(event)) is None:
            event.ignore()
        else:
            self.open(under)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not event.buttons() and self.isInteractive():
            shapes, under = Qt.CursorShape, self.index_under(event)
            self.viewport().setCursor(shapes.OpenHandCursor if under is None else shapes.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS and self.positions():
            self.select(0 if self.current is None else self._neighbour(self.current, QPointF(*ARROWS[key])))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current is not None:
            self.open(self.current)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(0.8 if key == Qt.Key.Key_Minus else 1.25)
        else:
            event.ignore()

    def _neighbour(self, index: int, direction: QPointF) -> int:
        """The nearest item in a direction, favouring those in line, or `index` if there is none."""
        positions = self.positions()
        offsets = {n: point - positions[index] for n, point in enumerate(positions)}
        along = {n: QPointF.dotProduct(offset, direction) for n, offset in offsets.items()}
        ahead = (n for n in along if along[n] > 10)
        return min(ahead, key=lambda n: 3 * offsets[n].manhattanLength() - 2 * along[n], default=index)


def zoom_links(view: PanZoomView) -> list[QWidget]:
    zooms = {"Zoom in": 1.25, "Zoom out": 0.8, "Fit": 0}
    return [PushButton(text, partial(view.zoom_by, by), "small-link") for text, by in zooms.items()]
