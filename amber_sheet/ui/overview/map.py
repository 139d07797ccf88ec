"""Shows the map of the game's worlds, which are called shadows.

The user can zoom, pan, open a world's sheet, or drag a world to a new position.
"""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from amber_sheet.presentation.pictures.map_geometry import TALL, WIDE
from amber_sheet.presentation.pictures.map_layout import PARTS, MapLayout, map_layout
from amber_sheet.rules.building.realms import place_on_map
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Shadow
from amber_sheet.rules.permissions import may_edit
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import capital, listed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.layout.palette import colour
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
from amber_sheet.ui.overview.pan_zoom import ARROWS, HOW, PanZoomView

STEP, DIMMED = 20, 0.4
# The zooms from which names are shown, and from which pictures are.
READABLE, PICTURED = 0.3, 0.4


class ShadowMap(PanZoomView):
    def __init__(self, document: Document, *, largest: float = 1.2, smallest: float = 0.38) -> None:
        super().__init__(document, "Map of Shadow", largest, smallest)
        self.plan: MapLayout = map_layout(Campaign(id=""))
        self.shadows: list[ShadowItem] = []
        self._tribute = ""
        self._pressed: tuple[ShadowItem, QPointF] | None = None
        self.setAccessibleDescription(f"{HOW} With Shift, an arrow key moves the shadow.")
        self.selected.connect(self._update_highlights)

    def is_outdated_by(self, changes: Changes) -> bool:
        return changes.map

    def positions(self) -> Sequence[QPointF]:
        return [point_of(spot) for spot in self.plan.spots] if self.shadows else []

    def index_at(self, point: QPointF) -> int | None:
        return next(map(self.shadows.index, self._shadows_in(QRectF(point, QSizeF(1, 1)))), None)

    def describe(self, index: int) -> Explanation:
        spot = self.plan.spots[index]
        ends = (way.end if way.start is spot else way.start for way in self.plan.ways if spot in way[:2])
        ways = listed(dict.fromkeys(end.name for end in ends))
        seen = (
            spot.about.picture.painted.description
            if spot.about.picture and spot.about.picture.painted
            else ""
        )
        parts = (spot.about.caption, "Real" if spot.real else "", ways and f"ways to {ways}", seen)
        return Explanation(spot.name, " ".join(f"{capital(part)}." for part in parts if part))

    def open(self, index: int) -> None:
        if (id := self.plan.spots[index].record) is not None:
            self._document.navigator.wants_view.emit(id)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.shadows:
            self._later.start()

    def lay_out(self) -> None:
        self.plan, scene = map_layout(self._document.campaign, wide=True), self.scene()
        self.shadows, self._pressed = [], None
        scene.clear()
        self.shadows = shadow_items(self.plan.spots)
        for item in self.shadows:
            scene.addItem(item)
        scene.setSceneRect(0, 0, self.plan.columns * WIDE, self.plan.rows * TALL)
        self.current = self.current and min(self.current, len(self.shadows) - 1)
        self._update_highlights()

    def highlight_tribute(self, tribute: str) -> None:
        """Draw a ring round each shadow (world) that gives this kind of tribute, and dim the others.

        An empty string removes the highlighting.
        """
        self._tribute = tribute
        self._update_highlights()

    def _update_highlights(self) -> None:
        """Update which shadows (worlds) on the map are ringed and which are dimmed.

        If a kind of tribute is chosen, the shadows that give it are ringed and the rest are dimmed. The
        selected shadow is ringed too.
        """
        for n, item in enumerate(self.shadows):
            gives = bool(self._tribute) and self._tribute in item.spot.about.tributes
            item.setOpacity(1 if gives or not self._tribute else DIMMED)
            item.ringed = gives or n == self.current
        self.viewport().update()

    def drawBackground(self, painter: QPainter, area: QRectF | QRect) -> None:
        painter.fillRect(area, colour("paper"))
        paint_zones(painter, self.plan)
        paint_realms(painter, self.plan)
        paint_ways(painter, self.plan, QRectF(area), routed=self.transform().m11() >= READABLE)
        paint_trails(painter, self.plan, QRectF(area), routed=self.transform().m11() >= READABLE)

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

    def _may_move(self, item: ShadowItem) -> bool:
        c = self._document.campaign
        return c.records.find(Shadow, item.spot.record) is not None and may_edit(c, Shadow, "map_x")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (under := self.index_under(event)) is not None and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = self.shadows[under], event.position()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            super().mouseMoveEvent(event)
        elif self._may_move(item := self._pressed[0]):
            item.setPos(point_of(item.spot) + (event.position() - self._pressed[1]) / self.transform().m11())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            super().mouseReleaseEvent(event)
        elif (event.position() - pressed[1]).manhattanLength() < QApplication.startDragDistance():
            pressed[0].setPos(point_of(pressed[0].spot))
        else:
            self._move(pressed[0], pressed[0].pos())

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
        self.lay_out_now()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, is_moving = (
            ARROWS.get(Qt.Key(event.key())),
            event.modifiers() & Qt.KeyboardModifier.ShiftModifier,
        )
        if step and is_moving and self.current is not None:
            item = self.shadows[self.current]
            self._move(item, item.pos() + QPointF(*step) * STEP)
        else:
            super().keyPressEvent(event)
