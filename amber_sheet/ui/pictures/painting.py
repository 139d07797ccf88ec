"""Turning an `Artwork` into pixels, with a cache of those drawn lately."""

from functools import cache

from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QGuiApplication,
    QImage,
    QPainter,
    QPainterPath,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtSvg import QSvgRenderer

from amber_sheet.presentation.pictures.artwork import Artwork, OwnPicture
from amber_sheet.presentation.pictures.card import (
    CARD,
    CORNER_RADIUS,
    NAME_PLATE,
    Card,
    badge_svg,
    card_svg,
    emblem_svg,
    frame_svg,
)
from amber_sheet.presentation.pictures.landscape.painting import landscape_svg
from amber_sheet.presentation.pictures.landscape.subject import Landscape, Motif
from amber_sheet.program.emblem_font import font_file
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.forms.layout.palette import serif

# Cards shorter than these, in logical pixels, have no room for a frame, or for a name.
LEAST_FRAMED, LEAST_NAMED = 40, 120
# In a landscape shorter than this, only a castle can be made out.
LEAST_DETAILED = 32
CARD_ASPECT = CARD.width / CARD.height
CLIPBOARD_CARD, CLIPBOARD_LANDSCAPE = QSize(750, 1050), QSize(1800, 600)
THUMBNAIL = QSize(100, 140)
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def paint_artwork(painter: QPainter, frame: QRect, art: Artwork, radius: float = 5) -> None:
    """A frame that is not card-shaped gets only a card's emblem."""
    painter.drawPixmap(frame, artwork_pixmap(art, frame.size(), painter.device().devicePixelRatioF(), radius))


def artwork_pixmap(art: Artwork, size: QSize, sharpness: float, radius: float) -> QPixmap:
    """`size` is in logical pixels, each of which is `sharpness` device pixels across."""
    if isinstance(art.painted, Landscape) and size.height() < LEAST_DETAILED:
        art = art._replace(
            painted=art.painted._replace(
                parts=tuple(had for had in art.painted.parts if had[0] is Motif.CASTLE)
            )
        )
    is_named = isinstance(art.painted, Card) and size.height() >= LEAST_NAMED
    key = (
        f"{art.painted} {art.name if is_named else ''} {hash(art.own)} {size.toTuple()} {sharpness} {radius}"
    )
    if not QPixmapCache.find(key, pixmap := QPixmap()):
        pixmap = QPixmap.fromImage(_drawn(art, size, sharpness, radius))
        QPixmapCache.insert(key, pixmap)
    return pixmap


def copy_to_clipboard(art: Artwork) -> None:
    size = CLIPBOARD_LANDSCAPE if isinstance(art.painted, Landscape) else CLIPBOARD_CARD
    QGuiApplication.clipboard().setImage(_drawn(art, size, 1, 0))


def emblem_pixmap(emblem: str, side: int, shade: QColor) -> QPixmap:
    """`side` is in device pixels."""
    if not QPixmapCache.find(key := f"emblem {emblem} {side} {shade.name()}", pixmap := QPixmap()):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            _paint_svg(painter, emblem_svg(emblem, shade.name()), QRectF(pixmap.rect()))
        QPixmapCache.insert(key, pixmap)
    return pixmap


def thumbnail(own: OwnPicture | None) -> str:
    """A small JPEG, in base64, of the part of a user's picture that a card shows, or "" for none."""
    if own is None or decoded(own).isNull():
        return ""
    _drawn(Artwork(None, own=own), THUMBNAIL, 1, 0).save(buffer := QBuffer(), "JPEG")  # type: ignore[call-overload]
    return bytes(buffer.data().toBase64().data()).decode()


def decoded(own: OwnPicture | None) -> QImage:
    """A null image if there is no picture, or it cannot be read."""
    picture = picture_of(own.encoded) if own else None
    return QImage.fromData(picture.content) if picture else QImage()


def _drawn(art: Artwork, size: QSize, sharpness: float, radius: float) -> QImage:
    image = QImage((size * sharpness).expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    frame, aspect, painted = QRectF(image.rect()), image.width() / image.height(), art.painted
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        has_own = art.own is not None and _paint_own(painter, frame, art.own)
        if isinstance(painted, Card) and size.height() >= LEAST_FRAMED and abs(aspect - CARD_ASPECT) < 0.05:
            named, radius = size.height() >= LEAST_NAMED, CORNER_RADIUS * size.width() / CARD.width
            _paint_svg(painter, (frame_svg if has_own else card_svg)(painted, named=named), frame)
            if named:
                _paint_name(painter, frame.width() / CARD.width, art.name, painted)
        elif isinstance(painted, Card) and not has_own:
            _paint_svg(painter, badge_svg(painted, aspect), frame)
        elif isinstance(painted, Landscape) and not has_own:
            _paint_svg(
                painter, landscape_svg(painted, aspect, fine=aspect > 1.1 and size.height() > 90), frame
            )
        _round_corners(painter, frame, radius * sharpness)
    image.setDevicePixelRatio(sharpness)
    return image


@cache
def _load_emblem_font() -> None:
    QFontDatabase.addApplicationFont(str(font_file()))


def _paint_svg(painter: QPainter, svg: str, frame: QRectF) -> None:
    _load_emblem_font()
    QSvgRenderer(svg.encode()).render(painter, frame)


def _paint_own(painter: QPainter, frame: QRectF, own: OwnPicture) -> bool:
    """Return False if the picture cannot be read."""
    if (image := decoded(own)).isNull():
        return False
    part = QRectF(QPointF(), frame.size().scaled(image.size(), Qt.AspectRatioMode.KeepAspectRatio))
    room = image.size().toSizeF() - part.size()
    part.moveTo(room.width() * own.left / 100, room.height() * own.top / 100)
    # Scaling as it is drawn would skip pixels, and a thumbnail would glitter.
    cropped = image.copy(part.toAlignedRect().intersected(image.rect()))
    painter.drawImage(
        frame, cropped.scaled(frame.size().toSize(), mode=Qt.TransformationMode.SmoothTransformation)
    )
    return True


def _paint_name(painter: QPainter, scale: float, name: str, card: Card) -> None:
    plate, font = QRectF(*(side * scale for side in NAME_PLATE)), serif(QFont())
    name = shortened(name, 80)
    for size in (14, 12.5, 11, 9.5):
        font.setPixelSize(round(size * scale))
        if QFontMetricsF(font).horizontalAdvance(name) <= plate.width():
            break
    painter.setFont(font)
    painter.setPen(QColor(card.metal_colour))
    fitted = QFontMetricsF(font).elidedText(name, Qt.TextElideMode.ElideRight, plate.width())
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, fitted)


def _round_corners(painter: QPainter, frame: QRectF, radius: float) -> None:
    corners = QPainterPath()
    corners.addRect(frame)
    corners.addRoundedRect(frame, radius, radius)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
    painter.fillPath(corners, Qt.GlobalColor.black)
