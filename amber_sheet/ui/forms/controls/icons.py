"""The program's small icons, tinted from the palette."""

import tomllib
from collections.abc import Mapping
from functools import cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from amber_sheet.program.bundled import resource
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{}" fill="none" stroke="{}" '
    'stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


@cache
def _outlines() -> Mapping[str, str]:
    return tomllib.loads(resource("icons/icons.toml").read_text(encoding="utf-8"))


def icon(name: str, side: int = 32, shade: str = "amber") -> QPixmap:
    """`side` is in device pixels."""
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
    """Whichever icon the row's text names."""
    shown = Icon("sheet")

    def show(state: RowState) -> None:
        shown.name = state.text
        shown.update()

    Binding(shown, model, key, Row, show)
    return shown
