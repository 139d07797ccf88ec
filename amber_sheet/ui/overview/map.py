"""Shows the map of the game's worlds, which are called shadows.

The user can zoom, pan, open a world's sheet, or drag a world to a new position.
"""

from math import hypot

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QSizePolicy, QToolTip

from amber_sheet.presentation.pictures.map_geometry import TALL, WIDE
from amber_sheet.presentation.pictures.map_layout import PARTS, MapLayout, map_layout
from amber_sheet.rules.building.realms import place_on_map
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Shadow
from amber_sheet.rules.permissions import may_edit
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import Follower
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.controls.labels import announce, tooltip
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.forms.layout.timers import timer
from amber_sheet.ui.overview.map_items import (
    ShadowItem,
    paint_realms,
    paint_threat_cards,
    paint_trails,
    paint_ways,
    paint_zones,
    point_of,
    shadow_items,
)
from amber_sheet.ui.pictures.painting import SMOOTH

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
STEP, DIMMED = 20, 0.4
# The zooms from which names are shown, from which pictures are, and the nearest.
READABLE, PICTURED, NEAREST = 0.3, 0.4, 4
# The furthest zoom, as a share of the one at which the whole map fits.
FURTHEST = 0.3


class ShadowMap(QGraphicsView):
    def __init__(self, document: Document, *, largest: float = 1.2) -> None:
        """Make a map that zooms automatically to fit the widget, up to a zoom factor of `largest`."""
        super().__init__()
        self._document, self._largest, self._fitted = document, largest, True
        self.plan: MapLayout = map_layout(Campaign(id=""))
        self.shadows: list[ShadowItem] = []
        self._tribute, self._current = "", 0
        self._pressed: tuple[ShadowItem, QPointF] | None = None
        self.setScene(QGraphicsScene(self))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(120)
        self.setRenderHints(SMOOTH)
        # The words lie outside the items, which is all that Qt would repaint.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Map of Shadow")
        self.setAccessibleDescription(
            "Arrow keys go between shadows, and with Shift move one. Enter opens it. Plus and minus zoom."
        )
        # Laying out thousands of shadows would slow each click, so it waits for a pause.
        self._later = timer(self, 150, self._lay_out, once=True)
        self._follower = Follower(self, document, self._changed)

    def set_awake(self, awake: bool) -> None:
        """Resume or pause updating the map when the document changes, according to `awake`.

        If a new layout of the map was scheduled, lay the map out immediately.
        """
        self._follower.set_awake(awake)
        if self._later.isActive():
            self._lay_out()

    def _changed(self, changes: Changes) -> None:
        if changes.map or not self.shadows:
            self._later.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.shadows:
            self._later.start()

    def _lay_out(self) -> None:
        self._later.stop()
        self.plan, scene = map_layout(self._document.campaign, wide=True), self.scene()
        self.shadows, self._pressed = [], None
        scene.clear()
        self.shadows = shadow_items(self.plan.spots)
        for item in self.shadows:
            scene.addItem(item)
        scene.setSceneRect(0, 0, self.plan.columns * WIDE, self.plan.rows * TALL)
        self._current = min(self._current, len(self.shadows) - 1)
        self._update_highlights()
        self.zoom_by(0 if self._fitted else 1)

    def highlight_tribute(self, tribute: str) -> None:
        """Draw a ring round each shadow (world) that gives this kind of tribute, and dim the others.

        An empty string removes the highlighting.
        """
        self._tribute = tribute
        self._update_highlights()

    def _update_highlights(self) -> None:
        """Update which shadows (worlds) on the map are ringed and which are dimmed.

        If a kind of tribute is chosen, the shadows that give it are ringed and the rest are dimmed. The
        shadow with the keyboard focus is ringed too.
        """
        for n, item in enumerate(self.shadows):
            gives = bool(self._tribute) and self._tribute in item.spot.about.tributes
            item.setOpacity(1 if gives or not self._tribute else DIMMED)
            item.ringed = gives or (self.hasFocus() and n == self._current)
        self.viewport().update()

    def drawBackground(self, painter: QPainter, area: QRectF | QRect) -> None:
        painter.fillRect(area, colour("paper"))
        paint_zones(painter, self.plan)
        paint_realms(painter, self.plan)
        paint_ways(painter, self.plan, QRectF(area), routed=self.transform().m11() >= READABLE)
        paint_trails(painter, self.plan, routed=self.transform().m11() >= READABLE)

    def drawForeground(self, painter: QPainter, area: QRectF | QRect) -> None:
        zoom = self.transform().m11()
        for item in (item for item in self.shadows if item.ringed):
            item.paint_ring(painter, pictured=zoom >= PICTURED)
        for item in self._shadows_in(QRectF(area).adjusted(0, 0, 0, TALL)) if zoom >= READABLE else ():
            if zoom >= PICTURED:
                item.paint_picture(painter)
            item.paint_words(painter)
        if zoom >= PICTURED:
            paint_threat_cards(painter, self.plan, QRectF(area))

    def _shadows_in(self, area: QRectF) -> list[ShadowItem]:
        near = self.scene().items(area.adjusted(-WIDE, -TALL, WIDE, TALL))
        return [item for item in near if isinstance(item, ShadowItem) and item.area().intersects(area)]

    def _shadow_under(self, point: QPoint) -> ShadowItem | None:
        return next(iter(self._shadows_in(QRectF(self.mapToScene(point), QSizeF(1, 1)))), None)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            item = self._shadow_under(event.pos())
            QToolTip.showText(
                event.globalPos(),
                tooltip(f"{item.spot.name}: {item.spot.about.caption}" if item else ""),
                self,
            )
            return True
        return super().viewportEvent(event)

    def zoom_by(self, factor: float) -> None:
        """Multiply the zoom by `factor`, within limits. A factor of 0 fits the whole map."""
        room, size, now = self.viewport().size(), self.sceneRect().size(), self.transform().m11()
        if size.isEmpty() or room.isEmpty():
            return
        whole = min(self._largest, room.width() / (size.width() + 4), room.height() / (size.height() + 4))
        zoom = max(whole * FURTHEST, min(NEAREST, now * factor)) if factor else whole
        self._fitted = zoom == whole
        self.scale(zoom / now, zoom / now)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.zoom_by(0 if self._fitted else 1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0015 ** event.angleDelta().y())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._update_highlights()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._update_highlights()

    def _may_move(self, item: ShadowItem) -> bool:
        c = self._document.campaign
        return c.records.find(Shadow, item.spot.record) is not None and may_edit(c, Shadow, "map_x")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = self._shadow_under(event.position().toPoint())
        if under and self.isInteractive() and event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._current = (under, event.position()), self.shadows.index(under)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            super().mouseMoveEvent(event)
            if not event.buttons() and self.isInteractive():
                shapes, under = Qt.CursorShape, self._shadow_under(event.position().toPoint())
                self.viewport().setCursor(shapes.PointingHandCursor if under else shapes.OpenHandCursor)
        elif self._may_move(item := self._pressed[0]):
            item.setPos(point_of(item.spot) + (event.position() - self._pressed[1]) / self.transform().m11())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            super().mouseReleaseEvent(event)
        elif (event.position() - pressed[1]).manhattanLength() < QApplication.startDragDistance():
            pressed[0].setPos(point_of(pressed[0].spot))
            self._open(pressed[0])
        else:
            self._move(pressed[0], pressed[0].pos())

    def _open(self, item: ShadowItem) -> None:
        if item.spot.record is not None:
            self._document.navigator.wants_view.emit(item.spot.record)

    def _move(self, item: ShadowItem, to: QPointF) -> None:
        """Save `to` as the map position of this shadow (world), clamped to the map's edges.

        Do nothing if the user may not move the shadow.
        """
        if (id := item.spot.record) is None or not self._may_move(item):
            return
        whole = self.sceneRect()
        x = min(whole.width() - WIDE / 2, max(WIDE / 2, to.x())) / whole.width()
        y = min(whole.height() - TALL * 0.6, max(TALL / 4, to.y())) / whole.height()
        at = round(x * PARTS), round(y * PARTS)
        self._document.apply(f"Moved {item.spot.name}", lambda c: place_on_map(c, id, at), Page.MAP)
        self._lay_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, item = Qt.Key(event.key()), self.shadows[self._current]
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._move(item, item.pos() + QPointF(*ARROWS[key]) * STEP)
        elif key in ARROWS:
            self._step_to_neighbour(*ARROWS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open(item)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(0.8 if key == Qt.Key.Key_Minus else 1.25)
        else:
            event.ignore()

    def _step_to_neighbour(self, dx: int, dy: int) -> None:
        """Move the keyboard focus to the nearest shadow (world) in the direction (`dx`, `dy`).

        The shadow is scrolled into view and announced to screen readers.
        """
        spots, here = self.plan.spots, self.plan.spots[self._current]
        ahead = [n for n, s in enumerate(spots) if (s.x - here.x) * dx + (s.y - here.y) * dy > 0.1]
        self._current = min(
            ahead, key=lambda n: hypot(spots[n].x - here.x, spots[n].y - here.y), default=self._current
        )
        spot = spots[self._current]
        self._update_highlights()
        self.ensureVisible(self.shadows[self._current])
        seen = spot.about.picture.description if spot.about.picture else ""
        announce(self, f"{spot.name}, {spot.about.caption}{', Real' if spot.real else ''}. {seen}")
