"""Painting a drawing's marks in the theme's colours."""

from collections.abc import Iterable
from functools import cache
from itertools import starmap
from math import ceil, log2

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen

from amber_sheet.presentation.pictures.drawing import Mark, Oval, Patch, Picture, Polyline, Words
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.forms.layout.palette import SERIFS, colour, readable_on_paper
from amber_sheet.ui.pictures.painting import LEAST_NAMED, artwork_pixmap

DASHES = {"": Qt.PenStyle.SolidLine, "dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}
CENTERED = Qt.AlignmentFlag.AlignCenter
# A card this tall has its name on it, but in a drawing the name stands below.
LARGEST_UNNAMED = LEAST_NAMED - 1


def paint_marks(painter: QPainter, marks: Iterable[Mark]) -> None:
    shade = cache(lambda name: readable_on_paper(name) if name.startswith("#") else colour(name))
    pen = cache(lambda name, width, dash: QPen(shade(name), width, DASHES[dash], Qt.PenCapStyle.FlatCap))
    # In steps, so that zooming seldom paints a picture afresh.
    sharpness = 2 ** (ceil(2 * log2(painter.transform().m11() * painter.device().devicePixelRatioF())) / 2)
    for mark in marks:
        painter.setOpacity(1 if isinstance(mark, Words | Patch) else mark.opacity)
        match mark:
            case Polyline():
                ends = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
                rounded = mark.is_round and QPen(shade(mark.shade), mark.width, DASHES[mark.dash], *ends)
                painter.setPen(rounded or pen(mark.shade, mark.width, mark.dash))
                painter.drawPolyline(list(starmap(QPointF, mark.points)))
            case Patch():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(shade(mark.shade))
                painter.drawPolygon(list(starmap(QPointF, mark.points)))
            case Oval():
                painter.setPen(pen(mark.rim, mark.width, mark.dash) if mark.rim else Qt.PenStyle.NoPen)
                painter.setBrush(shade(mark.shade) if mark.shade else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QRectF(*mark.box))
            case Picture():
                size = QRectF(*mark.box).size() * min(1, LARGEST_UNNAMED / mark.box.height)
                pixmap = artwork_pixmap(mark.art, size.toSize(), sharpness, mark.corner)
                painter.drawPixmap(QRectF(*mark.box), pixmap, QRectF(pixmap.rect()))
            case Words():
                painter.setPen(shade(mark.shade))
                _paint_words(painter, mark)
    painter.setOpacity(1)


def _paint_words(painter: QPainter, words: Words) -> None:
    font, box, text = QFont(), QRectF(*words.box), words.text
    font.setPixelSize(round(words.size))
    if words.is_a_name:
        font.setFamilies(SERIFS)
    if words.is_backed:
        middle, box = box.center(), QRectF(QPointF(), QFontMetricsF(font).size(0, text)).adjusted(-5, 0, 5, 0)
        box.moveCenter(middle)
        painter.fillRect(box, colour("card"))
    elif (wide := QFontMetricsF(font).horizontalAdvance(text := shortened(text, 80))) > box.width():
        font.setPixelSize(int(words.size * max(0.75, box.width() / wide - 0.03)))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.drawText(box, CENTERED, text)
