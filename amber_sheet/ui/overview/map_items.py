"""Draws what is on the map of the game's worlds, which are called shadows."""

from collections.abc import Iterable
from functools import cache
from math import ceil, log2

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import (
    QGraphicsEllipseItem,
)

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.map_geometry import (
    LONGEST_ROUTED,
    NAME,
    POLE_RADIUS,
    RADIUS,
    REALM_NAME,
    TALL,
    WIDE,
)
from amber_sheet.presentation.pictures.map_layout import MapLayout, Spot, Way, threat_cards
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.forms.layout.palette import SERIFS, colour, readable_on_paper
from amber_sheet.ui.pictures.painting import artwork_pixmap

DOT = 24
AREA = QRectF(NAME.left, -POLE_RADIUS, NAME.width, NAME.bottom + POLE_RADIUS)
CENTERED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine


def point_of(spot: Spot) -> QPointF:
    """Return the scene coordinates of `spot`, which is a world's position on the map's layout grid."""
    return QPointF(spot.x * WIDE, spot.y * TALL)


def font_of_size(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


def sharpness_for(painter: QPainter) -> float:
    """Return the pixels to paint a picture with per unit, in steps so that zooming seldom repaints it."""
    return float(2 ** (ceil(2 * log2(painter.transform().m11() * painter.device().devicePixelRatioF())) / 2))


def with_alpha(shade: QColor, alpha: float) -> QColor:
    shade = QColor(shade)
    shade.setAlphaF(alpha)
    return shade


def _hue(ruler: str) -> QColor:
    """Return the colour to draw a ruler's lands in, adjusted to be readable on the map's background.

    `ruler` is the ruling character's own colour. If it is empty, return the theme's muted colour.
    """
    return readable_on_paper(ruler) if ruler else colour("muted")


class ShadowItem(QGraphicsEllipseItem):
    """Draws the dot that stands for one shadow (world) on the map.

    The view paints its picture and its words over that, when it is zoomed in enough to make them out.
    """

    def __init__(self, spot: Spot, pen: QPen, brush: QColor) -> None:
        radius = DOT * spot.radius / RADIUS
        super().__init__(-radius, -radius, 2 * radius, 2 * radius)
        self.spot, self.ringed = spot, False
        self.setPos(point_of(spot))
        self.setZValue(2)
        self.setPen(pen)
        self.setBrush(brush)

    def area(self) -> QRectF:
        """Return the scene rectangle that covers the picture, and the name and caption below it."""
        return AREA.translated(self.pos())

    def paint_ring(self, painter: QPainter, *, pictured: bool) -> None:
        radius = self.spot.radius + 6 if pictured else self.rect().width() / 2 + 10
        painter.setPen(QPen(colour("amber"), 2.5 if pictured else 6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self.pos(), radius, radius)

    def paint_picture(self, painter: QPainter) -> None:
        """Paint the shadow's landscape in a ring of its ruler's colour, with the ruler's card on its rim."""
        spot, radius, at = self.spot, self.spot.radius, self.pos()
        sharpness = sharpness_for(painter)

        def paint(art: Artwork | None, frame: QRectF, corner: float) -> None:
            if art:
                pixmap = artwork_pixmap(art, frame.size().toSize(), sharpness, corner)
                painter.drawPixmap(frame, pixmap, QRectF(pixmap.rect()))

        paint(spot.about.picture, QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius), radius)
        painter.setPen(
            QPen(_hue(spot.colour), 3, Qt.PenStyle.DotLine if spot.hidden else Qt.PenStyle.SolidLine)
        )
        painter.setBrush(with_alpha(colour("paper"), max(1 - self.opacity(), 0.45 * spot.hidden)))
        painter.drawEllipse(at, radius, radius)
        painter.setOpacity(self.opacity())
        if spot.real:
            self._paint_real_mark(painter, at + QPointF(-0.72, -0.72) * radius)
        paint(spot.about.rulers_card, QRectF(at.x() + radius - 17, at.y() + radius - 34, 24, 33), 3)
        painter.setOpacity(1)

    def _paint_real_mark(self, painter: QPainter, center: QPointF) -> None:
        painter.setPen(QPen(colour("paper"), 2))
        painter.setBrush(colour("amber"))
        painter.drawPolygon([center + QPointF(x, y) for x, y in ((0, -11), (9, 0), (0, 11), (-9, 0))])

    def paint_words(self, painter: QPainter) -> None:
        spot, name = self.spot, font_of_size(17)
        name.setFamilies(SERIFS)
        painter.setOpacity(self.opacity())
        upper, lower = NAME._replace(height=23), NAME._replace(top=NAME.top + 23, height=NAME.height - 23)
        for box, text, font, shade in (
            (upper, spot.name, name, colour("muted" if spot.hidden else "ink")),
            (
                lower,
                spot.about.caption,
                font_of_size(13),
                colour("danger" if spot.about.challenged else "muted"),
            ),
            (REALM_NAME, spot.realm, font_of_size(13), _hue(spot.colour)),
        ):
            room = QRectF(*box).translated(self.pos())
            if QFontMetricsF(font).horizontalAdvance(text := shortened(text, 80)) > room.width():
                font.setPixelSize(font.pixelSize() * 5 // 6)
            painter.setFont(font)
            painter.setPen(shade)
            painter.drawText(
                room,
                CENTERED,
                QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width()),
            )
        painter.setOpacity(1)


def shadow_items(spots: Iterable[Spot]) -> list[ShadowItem]:
    @cache
    def look(ruler: str, hidden: bool, real: bool) -> tuple[QPen, QColor]:
        pen = QPen(_hue(ruler), 6, Qt.PenStyle.DotLine if hidden else Qt.PenStyle.SolidLine)
        return pen, _hue(ruler) if real and not hidden else colour("paper")

    return [ShadowItem(spot, *look(spot.colour, spot.hidden, spot.real)) for spot in spots]


def _may_cross(way: Way, area: QRectF) -> bool:
    """Say whether a way may be seen in `area`. Routing one that is not would be time lost."""
    start, end = point_of(way.start), point_of(way.end)
    near, straight = area.adjusted(-WIDE, -TALL, WIDE, TALL), QPainterPath(start)
    if QLineF(start, end).length() < LONGEST_ROUTED:
        return QRectF(start, end).normalized().adjusted(-1, -1, 1, 1).intersects(near)
    straight.lineTo(end)
    return straight.intersects(near)


def paint_ways(painter: QPainter, plan: MapLayout, area: QRectF, *, routed: bool) -> None:
    """Paint the ways that may cross `area`: round the names if `routed`, and otherwise straight.

    A Circle's way to its center is dashed.
    """
    for of_circle, style, strength in (
        (True, Qt.PenStyle.DashLine, 0.6),
        (False, Qt.PenStyle.SolidLine, 0.9),
    ):
        painter.setPen(QPen(with_alpha(colour("muted"), strength), 1.3, style))
        for way in (way for way in plan.ways if way.circle == of_circle):
            start, end = point_of(way.start), point_of(way.end)
            if not routed:
                painter.drawLine(start, end)
            elif _may_cross(way, area):
                for stroke in plan.strokes_of(way):
                    painter.drawPolyline([QPointF(*point) for point in stroke])


def paint_trails(painter: QPainter, plan: MapLayout, area: QRectF, *, routed: bool) -> None:
    """Paint each threat's trail as a road in the colour of its card, with a dotted line down it."""
    round_ends = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    for road, way in (
        (trail.colour, way) for trail in plan.trails for way in trail.ways if _may_cross(way, area)
    ):
        strokes = (
            plan.strokes_of(way)
            if routed
            else [[(end.x * WIDE, end.y * TALL) for end in (way.start, way.end)]]
        )
        lines = [QPolygonF([QPointF(*point) for point in stroke]) for stroke in strokes]
        for shade, width, style in (
            (road, 7, Qt.PenStyle.SolidLine),
            ("#f6e4bf", 1.6, Qt.PenStyle.DotLine),
        ):
            painter.setPen(QPen(QColor(shade), width, style, *round_ends))
            for line in lines:
                painter.drawPolyline(line)


def paint_threat_cards(painter: QPainter, plan: MapLayout, area: QRectF) -> None:
    for card, box in threat_cards(plan):
        if area.intersects(frame := QRectF(*box)):
            pixmap = artwork_pixmap(card, frame.size().toSize(), 4, 3)
            painter.drawPixmap(frame, pixmap, QRectF(pixmap.rect()))


def paint_realms(painter: QPainter, plan: MapLayout) -> None:
    """Paint a tinted band that joins the shadows of each realm."""
    rounded = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    for realm in plan.realms:
        painter.setPen(QPen(with_alpha(_hue(realm.colour), 0.13), TALL + 4, *rounded))
        painter.drawPolyline([point_of(spot) + QPointF(0, 12) for spot in realm.spots])


def paint_zones(painter: QPainter, plan: MapLayout) -> None:
    """Paint and label the regions round the two poles: Order on the left, and Chaos on the right."""
    font = font_of_size(12)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1)
    painter.setFont(font)
    for band in plan.bands:
        if outline := plan.outline_of(band):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(with_alpha(colour("amber" if band.is_near_order else "chaos"), 0.085))
            painter.drawEllipse(QRectF(*outline))
        painter.setPen(colour("muted"))
        painter.drawText(QRectF(*plan.label_box(band)), CENTERED, band.label.upper())
