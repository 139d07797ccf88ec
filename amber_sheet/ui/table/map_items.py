"""What is drawn on the map of Shadow. A cell of the layout is `WIDE` by `TALL` in the scene."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsSimpleTextItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from amber_sheet.presentation.map_layout import MapLayout, Realm, Spot, Way
from amber_sheet.ui.forms.labels import shortened, tooltip
from amber_sheet.ui.forms.palette import SERIFS, colour, on_paper

WIDE, TALL, RADIUS = 150, 112, 13
ORDER = ("order", "golden")
CENTERED = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextSingleLine


def point_of(spot: Spot) -> QPointF:
    return QPointF(spot.x * WIDE, spot.y * TALL)


def sized(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


def faded(shade: QColor, alpha: float) -> QColor:
    shade = QColor(shade)
    shade.setAlphaF(alpha)
    return shade


def _hue(ruler: str) -> QColor:
    return on_paper(ruler) if ruler else colour("muted")


class ShadowItem(QGraphicsItem):
    def __init__(self, spot: Spot) -> None:
        super().__init__()
        self.spot, self.ringed = spot, False
        self.setPos(point_of(spot))
        self.setZValue(2)
        self.setToolTip(tooltip(f"{spot.name}: {spot.caption}"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def boundingRect(self) -> QRectF:
        return QRectF(-WIDE / 2 + 2, -RADIUS - 12, WIDE - 4, 2 * RADIUS + 58)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        spot, hue = self.spot, _hue(self.spot.colour)
        radius = RADIUS + 5 if spot.zone in ("order", "chaos") else RADIUS
        if self.ringed:
            painter.setPen(QPen(colour("amber"), 2))
            painter.drawEllipse(QPointF(), radius + 5, radius + 5)
        painter.setPen(QPen(hue, 3, Qt.PenStyle.DotLine if spot.hidden else Qt.PenStyle.SolidLine))
        painter.setBrush(hue if spot.real and not spot.hidden else colour("paper"))
        painter.drawEllipse(QPointF(), radius, radius)
        name = sized(16)
        name.setFamilies(SERIFS)
        for top, text, font, shade in (
            (21, spot.name, name, "muted" if spot.hidden else "ink"),
            (42, spot.caption, sized(12), "danger" if spot.challenged else "muted"),
        ):
            room = QRectF(self.boundingRect().left(), top, self.boundingRect().width(), 22)
            if QFontMetricsF(font).horizontalAdvance(text := shortened(text, 80)) > room.width():
                font.setPixelSize(font.pixelSize() * 5 // 6)
            painter.setFont(font)
            painter.setPen(colour(shade))
            painter.drawText(
                room,
                CENTERED,
                QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width()),
            )


def way_item(way: Way) -> QGraphicsItem:
    start, end = sorted((point_of(way.start), point_of(way.end)), key=QPointF.toTuple)
    across = end - start
    path = QPainterPath(start)
    # Bowed upward, which keeps it off the names below each shadow.
    path.quadTo((start + end) / 2 + QPointF(across.y(), -across.x()) * 0.13, end)
    item = QGraphicsPathItem(path)
    style = Qt.PenStyle.DashLine if way.circle else Qt.PenStyle.SolidLine
    item.setPen(QPen(faded(colour("muted"), 0.55 if way.circle else 0.9), 1, style))
    item.setZValue(1)
    return item


def realm_items(realm: Realm) -> list[QGraphicsItem]:
    points = [point_of(spot) + QPointF(0, 18) for spot in realm.spots]
    path = QPainterPath(points[0])
    for point in points[1:]:
        path.lineTo(point)
    hull = QGraphicsPathItem(path)
    rounded = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    hull.setPen(QPen(faded(_hue(realm.colour), 0.14), TALL - 10, *rounded))
    label, font = QGraphicsSimpleTextItem(), sized(12)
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
    """As arcs round Order on the left, and Chaos on the right."""
    width, height = plan.columns * WIDE, plan.rows * TALL
    font = sized(11)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1)
    painter.setFont(font)
    for band in plan.bands:
        if band.zone != "open":
            near_order = band.zone in ORDER
            reach = band.end * WIDE if near_order else width - band.start * WIDE
            hue = colour("amber" if near_order else "chaos")
            painter.setPen(QPen(faded(hue, 0.3), 1))
            painter.setBrush(faded(hue, 0.065))
            back = height * 0.35
            center = QPointF(-back if near_order else width + back, height / 2)
            painter.drawEllipse(center, reach + back + 10, (reach + back) * 0.6 + height * 0.55)
        painter.setPen(colour("muted"))
        painter.drawText(
            QRectF(band.start * WIDE, height - 16, (band.end - band.start) * WIDE, 16),
            CENTERED,
            band.label.upper(),
        )
