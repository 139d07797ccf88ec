"""Draws the program's small icons, tinted from the palette, and the card that stands for a character."""

import tomllib
from collections.abc import Mapping
from functools import cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from amber_sheet.program.bundled import resource
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour, serif

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{}" fill="none" stroke="{}" '
    'stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)
PALE = QColor("#f6e4bf")


@cache
def _outlines() -> Mapping[str, str]:
    return tomllib.loads(resource("icons/icons.toml").read_text(encoding="utf-8"))


def icon(name: str, side: int = 32, shade: str = "amber") -> QPixmap:
    """Return the named icon in a palette colour, as a square of `side` physical pixels."""
    tint, pixmap = colour(shade).name(), QPixmap()
    if not QPixmapCache.find(key := f"{name} {side} {tint}", pixmap):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(SVG.format(_outlines()[name], tint).encode()).render(painter)
        QPixmapCache.insert(key, pixmap)
    return pixmap


def paint_icon(painter: QPainter, name: str, box: QRect, shade: str = "amber") -> None:
    painter.drawPixmap(box, icon(name, round(box.width() * painter.device().devicePixelRatioF()), shade))


def paint_card(painter: QPainter, frame: QRectF, letter: str, ground: str) -> None:
    """Paint the playing-card emblem of a character: a framed letter on the background colour `ground`."""
    wide, inner = frame.width(), frame.adjusted(3.5, 3.5, -3.5, -3.5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ground))
    painter.drawRoundedRect(frame, 4, 4)
    painter.setBrush(QColor(255, 255, 255, 26))
    painter.drawPolygon([inner.bottomLeft(), inner.center() + QPointF(0, wide * 0.08), inner.bottomRight()])
    painter.setBrush(QColor("#e8c06a"))
    for y in (inner.top() + wide * 0.16, inner.bottom() - wide * 0.16):
        points = ((0, -0.06), (0.045, 0), (0, 0.06), (-0.045, 0))
        painter.drawPolygon([QPointF(inner.center().x() + dx * wide, y + dy * wide) for dx, dy in points])
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(232, 192, 106, 170), 1))
    painter.drawRoundedRect(inner, 3, 3)
    font = serif(QFont())
    font.setPixelSize(int(wide * 0.52))
    painter.setFont(font)
    painter.setPen(PALE)
    painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, letter)


class Icon(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(em(self), em(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.name, self.rect().adjusted(1, 1, -1, -1))


def row_icon(model: FormModel, key: str) -> Icon:
    """Return an icon widget that shows whichever icon the row's text names."""
    shown = Icon("sheet")

    def show(state: RowState) -> None:
        shown.name = state.text
        shown.update()

    Binding(shown, model, key, Row, show)
    return shown
