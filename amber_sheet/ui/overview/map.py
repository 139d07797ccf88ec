"""The map of Shadow, on which the MC can drag a shadow to a new place."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from amber_sheet.presentation.pictures.drawing import Detail, Mark, Oval, circle_around
from amber_sheet.presentation.pictures.map_drawing import draw_map
from amber_sheet.presentation.pictures.map_geometry import TALL, WIDE
from amber_sheet.presentation.pictures.map_layout import PARTS, MapLayout, Spot, map_layout
from amber_sheet.presentation.pictures.svg import Box
from amber_sheet.rules.building.realms import place_on_map
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.records import Shadow
from amber_sheet.rules.permissions import may_edit
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import capital, listed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.overview.pan_zoom import ARROWS, HOW, PanZoomView

STEP = 20
# The zooms from which names are shown, and from which pictures are.
READABLE, PICTURED = 0.3, 0.4


class ShadowMap(PanZoomView):
    def __init__(self, document: Document, *, largest: float = 1.2, smallest: float = 0.38) -> None:
        super().__init__(document, "Map of Shadow", largest, smallest)
        self.plan = MapLayout((), (), (), 0, 0)
        self._tribute = ""
        # The shadow that the pointer holds, where on the screen it took hold, and how far it has come.
        self._held: tuple[Spot, QPointF] | None = None
        self._dragged_by = QPointF()
        self.setAccessibleDescription(f"{HOW} With Shift, an arrow key moves the shadow.")

    def is_outdated_by(self, changes: Changes) -> bool:
        return changes.map

    def positions(self) -> Sequence[QPointF]:
        return [QPointF(*spot.at) for spot in self.plan.spots]

    def index_at(self, point: QPointF) -> int | None:
        at = Box(point.x(), point.y(), 0, 0)
        return next((n for n, spot in enumerate(self.plan.spots) if spot.area.overlaps(at)), None)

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

    def lay_out(self) -> None:
        self.plan, self._held = map_layout(self._document.campaign, wide=True), None
        self.scene().setSceneRect(0, 0, *self.plan.size)
        self.current = self.current and min(self.current, len(self.plan.spots) - 1)

    def highlight_tribute(self, tribute: str) -> None:
        """Ring the shadows that give this tribute, and dim the others. With "", do neither."""
        self._tribute = tribute
        self.viewport().update()

    def marks(self, area: Box, zoom: float) -> Iterator[Mark]:
        def lacks(spot: Spot) -> bool:
            return bool(self._tribute) and self._tribute not in spot.about.tributes

        detail = Detail.PICTURES if zoom >= PICTURED else Detail.NAMES if zoom >= READABLE else Detail.SHAPES
        yield from draw_map(self.plan, area, detail, lacks)
        for n, spot in enumerate(self.plan.spots):
            if n == self.current or (self._tribute and not lacks(spot)):
                ring = circle_around(*spot.at, spot.radius + 6)
                if self._held and spot is self._held[0]:
                    ring = ring.moved(self._dragged_by.x(), self._dragged_by.y())
                yield Oval(ring, rim="amber", width=max(2.5, 1.5 / zoom))

    def _may_move(self, spot: Spot) -> bool:
        c = self._document.campaign
        return c.records.find(Shadow, spot.record) is not None and may_edit(c, Shadow, "map_x")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (under := self.index_under(event)) is not None and event.button() == Qt.MouseButton.LeftButton:
            self._held, self._dragged_by = (self.plan.spots[under], event.position()), QPointF()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            super().mouseMoveEvent(event)
        elif self._may_move(self._held[0]):
            self._dragged_by = (event.position() - self._held[1]) / self.transform().m11()
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held is None:
            super().mouseReleaseEvent(event)
        elif (event.position() - held[1]).manhattanLength() >= QApplication.startDragDistance():
            self._move(held[0], self._dragged_by)
        self.viewport().update()

    def _move(self, spot: Spot, by: QPointF) -> None:
        if (id := spot.record) is None or not self._may_move(spot):
            return
        to, (width, height) = QPointF(*spot.at) + by, self.plan.size
        x = min(width - WIDE / 2, max(WIDE / 2, to.x())) / width
        y = min(height - TALL * 0.6, max(TALL / 4, to.y())) / height
        at = round(x * PARTS), round(y * PARTS)
        self._document.apply(f"Moved {spot.name}", lambda c: place_on_map(c, id, at), Page.MAP)
        self.lay_out_now()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROWS.get(Qt.Key(event.key()))
        if step and event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self.current is not None:
            self._move(self.plan.spots[self.current], QPointF(*step) * STEP)
        else:
            super().keyPressEvent(event)
