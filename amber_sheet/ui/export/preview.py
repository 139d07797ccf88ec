"""Shows the pages as they will print."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

GAP = 12


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[QImage] = []
        self.setAccessibleName("Preview of the pages")
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_pages(self, pages: list[QImage]) -> None:
        self.pages = pages
        self.updateGeometry()
        self.update()

    def _page_rects(self, width: int) -> list[QRectF]:
        """Return where each page is drawn, one below another, in a widget of this width."""
        places, top = [], float(GAP)
        for page in self.pages:
            # A phone's page is not blown up to fill the room.
            wide = min(width - 2 * GAP, page.width())
            places.append(QRectF((width - wide) / 2, top, wide, wide * page.height() / max(1, page.width())))
            top = places[-1].bottom() + GAP
        return places

    def heightForWidth(self, width: int) -> int:
        return int(self._page_rects(width)[-1].bottom()) + GAP if self.pages else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for page, place in zip(self.pages, self._page_rects(self.width()), strict=True):
                if place.intersects(QRectF(event.rect())):
                    size = (place.size() * self.devicePixelRatioF()).toSize().expandedTo(QSize(1, 1))
                    painter.drawImage(
                        place, page.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
                    )
