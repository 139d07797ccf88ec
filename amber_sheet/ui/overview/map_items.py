"""Draws the graphics items on the map of the game's worlds, which are called shadows.

The map is laid out on a grid, whose cells are `WIDE` scene units wide and `TALL` scene units high.
"""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsEllipseItem,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsSimpleTextItem,
)

from amber_sheet.presentation.pictures.map_layout import MapLayout, Realm, Spot, Way
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.forms.layout.palette import SERIFS, colour, readable_on_paper

WIDE, TALL, RADIUS = 150, 112, 13
AREA = QRectF(-WIDE / 2 + 2, -RADIUS - 12, WIDE - 4, 2 * RADIUS + 58)
ORDER = ("order", "golden")
CENTERED = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextSingleLine


def point_of(spot: Spot) -> QPointF:
    """Return the scene coordinates of `spot`, which is a world's position on the map's layout grid."""
    return QPointF(spot.x * WIDE, spot.y * TALL)


def font_of_size(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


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

    The name and caption are painted separately: the view calls `paint_words` when zoomed in enough to read
    them.
    """

    def __init__(self, spot: Spot, pen: QPen, brush: QColor) -> None:
        radius = RADIUS + 5 if spot.zone in ("order", "chaos") else RADIUS
        super().__init__(-radius, -radius, 2 * radius, 2 * radius)
        self.spot, self.ringed = spot, False
        self.setPos(point_of(spot))
        self.setZValue(2)
        self.setPen(pen)
        self.setBrush(brush)

    def area(self) -> QRectF:
        """Return the scene rectangle that covers the dot, and the name and caption below the dot."""
        return AREA.translated(self.pos())

    def paint_ring(self, painter: QPainter) -> None:
        radius = self.rect().width() / 2 + 5
        painter.setPen(QPen(colour("amber"), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self.pos(), radius, radius)

    def paint_words(self, painter: QPainter) -> None:
        spot, name = self.spot, font_of_size(16)
        name.setFamilies(SERIFS)
        painter.setOpacity(self.opacity())
        for top, text, font, shade in (
            (21, spot.name, name, "muted" if spot.hidden else "ink"),
            (42, spot.about.caption, font_of_size(12), "danger" if spot.about.challenged else "muted"),
        ):
            room = QRectF(AREA.left(), top, AREA.width(), 22).translated(self.pos())
            if QFontMetricsF(font).horizontalAdvance(text := shortened(text, 80)) > room.width():
                font.setPixelSize(font.pixelSize() * 5 // 6)
            painter.setFont(font)
            painter.setPen(colour(shade))
            painter.drawText(
                room,
                CENTERED,
                QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width()),
            )


def shadow_items(spots: Iterable[Spot]) -> list[ShadowItem]:
    @cache
    def look(ruler: str, hidden: bool, real: bool) -> tuple[QPen, QColor]:
        pen = QPen(_hue(ruler), 3, Qt.PenStyle.DotLine if hidden else Qt.PenStyle.SolidLine)
        return pen, _hue(ruler) if real and not hidden else colour("paper")

    return [ShadowItem(spot, *look(spot.colour, spot.hidden, spot.real)) for spot in spots]


def way_item(way: Way) -> QGraphicsItem:
    """Return the curved line that shows a way (a route between two worlds) on the map.

    The line is dashed if the way leads from a member of a Circle (a group of worlds) to the Circle's centre.
    """
    start, end = sorted((point_of(way.start), point_of(way.end)), key=QPointF.toTuple)
    across = end - start
    path = QPainterPath(start)
    # Bowed upward, which keeps it off the names below each shadow.
    path.quadTo((start + end) / 2 + QPointF(across.y(), -across.x()) * 0.13, end)
    item = QGraphicsPathItem(path)
    style = Qt.PenStyle.DashLine if way.circle else Qt.PenStyle.SolidLine
    item.setPen(QPen(with_alpha(colour("muted"), 0.55 if way.circle else 0.9), 1, style))
    item.setZValue(1)
    return item


def realm_items(realm: Realm) -> list[QGraphicsItem]:
    """Return the map items for a realm (a group of worlds): a tinted band joining the worlds, and a label."""
    points = [point_of(spot) + QPointF(0, 18) for spot in realm.spots]
    path = QPainterPath(points[0])
    for point in points[1:]:
        path.lineTo(point)
    hull = QGraphicsPathItem(path)
    rounded = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    hull.setPen(QPen(with_alpha(_hue(realm.colour), 0.14), TALL - 10, *rounded))
    label, font = QGraphicsSimpleTextItem(), font_of_size(12)
    label.setText(
        QFontMetricsF(font).elidedText(shortened(realm.name, 80), Qt.TextElideMode.ElideMiddle, WIDE - 4)
    )
    label.setFont(font)
    label.setBrush(_hue(realm.colour))
    top = min(realm.spots, key=lambda spot: spot.y)
    label.setPos(
        point_of(top) - QPointF(label.boundingRect().width() / 2, RADIUS + 12 + label.boundingRect().height())
    )
    label.setZValue(2)
    return [hull, label]


def paint_zones(painter: QPainter, plan: MapLayout) -> None:
    """Paint and label the map's background regions.

    They are drawn as arcs round the two poles of the game's universe: Order on the left, and Chaos on the
    right.
    """
    width, height = plan.columns * WIDE, plan.rows * TALL
    font = font_of_size(11)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1)
    painter.setFont(font)
    for band in plan.bands:
        if band.zone != "open":
            near_order = band.zone in ORDER
            reach = band.end * WIDE if near_order else width - band.start * WIDE
            hue = colour("amber" if near_order else "chaos")
            painter.setPen(QPen(with_alpha(hue, 0.3), 1))
            painter.setBrush(with_alpha(hue, 0.065))
            back = height * 0.35
            center = QPointF(-back if near_order else width + back, height / 2)
            painter.drawEllipse(center, reach + back + 10, (reach + back) * 0.6 + height * 0.55)
        painter.setPen(colour("muted"))
        painter.drawText(
            QRectF(band.start * WIDE, height - 16, (band.end - band.start) * WIDE, 16),
            CENTERED,
            band.label.upper(),
        )
