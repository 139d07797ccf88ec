"""Rows, columns, cards and layouts that wrap. Widths are in ems, so they scale with the text."""

from functools import cache
from itertools import accumulate, pairwise
from math import ceil
from string import ascii_lowercase

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

STRETCH = None

Item = QWidget | None


def em(widget: QWidget) -> int:
    """The unit of layout, in pixels: the height of a line of text, or more in a wide font."""
    return _em_of(widget.font())


@cache
def _em_of(font: QFont) -> int:
    metrics = QFontMetrics(font)
    return max(metrics.height(), metrics.horizontalAdvance(ascii_lowercase) // 10)


def _filled(
    frame: QWidget, layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int
) -> QWidget:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        else:
            layout.addWidget(item, item.property("grows") or 0)
    return frame


def grows(widget: QWidget, share: int = 1) -> QWidget:
    widget.setProperty("grows", share)
    return widget


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QWidget:
    frame = QWidget()
    return _filled(frame, QVBoxLayout(frame), items, spacing, margin)


def row(*items: Item, spacing: int = 6) -> QWidget:
    frame = QWidget()
    return _filled(frame, QHBoxLayout(frame), items, spacing, 0)


def card(*items: Item, look: str = "card", spacing: int = 5, margin: int = 9) -> QWidget:
    frame = QFrame()
    frame.setProperty("look", look)
    return _filled(frame, QVBoxLayout(frame), items, spacing, margin)


def ruled(item: QWidget, above: int = 6) -> QWidget:
    frame = QFrame()
    frame.setProperty("look", "ruled")
    layout = QVBoxLayout(frame)
    _filled(frame, layout, (item,), 0, 0)
    layout.setContentsMargins(0, above, 0, 2)
    return frame


def flow(*items: QWidget, spacing: int = 6, cell: float = 0, most: int = 99, apart: bool = False) -> QWidget:
    """Items that wrap like words. With `apart`, the last stands at the right.

    With `cell`, they form a grid of at most `most` columns, each at least about `cell` ems wide. The columns
    are equal unless `grows` has given an item a larger share.
    """
    frame = QWidget()
    layout = Flow(frame, spacing, cell, most, apart)
    for item in items:
        layout.addWidget(item)
    return frame


class Flow(QLayout):
    def __init__(self, frame: QWidget, spacing: int, cell: float, most: int, apart: bool) -> None:
        self._items: list[QLayoutItem] = []
        self._plans: dict[int, tuple[list[tuple[QLayoutItem, QRect]], int]] = {}
        super().__init__(frame)
        # A few items leave the rest of the line empty, and are not stretched across it.
        self._fewest = min(most, 4)
        self._gap, self._cell, self._most, self._apart = spacing, cell, most, apart
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._plans = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._plans = {}
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._plan(width)[1]

    def sizeHint(self) -> QSize:
        hints = [item.sizeHint() for item in self._items if not item.isEmpty()]
        width = sum(hint.width() + self._gap for hint in hints) - self._gap
        return QSize(max(0, width), max((hint.height() for hint in hints), default=0))

    def minimumSize(self) -> QSize:
        return QSize(max((item.minimumSize().width() for item in self._items), default=0), 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._plan(rect.width())[0]:
            item.setGeometry(place)

    def _plan(self, width: int) -> tuple[list[tuple[QLayoutItem, QRect]], int]:
        """Each item's rectangle at this width, and the total height."""
        if width not in self._plans:
            places, top = [], 0
            for line in self._lines(width):
                heights = [
                    item.heightForWidth(w) if item.hasHeightForWidth() else item.sizeHint().height()
                    for item, w in line
                ]
                tallest, left = max(heights), 0
                for (item, w), height in zip(line, heights, strict=True):
                    if self._apart and item is self._items[-1] and left:
                        left = width - w
                    height = tallest if self._cell else height
                    places.append((item, QRect(left, top + (tallest - height) // 2, w, height)))
                    left += w + self._gap
                top += tallest + self._between_lines()
            self._plans[width] = places, max(0, top - self._between_lines())
        return self._plans[width]

    def _between_lines(self) -> int:
        return max(2, min(self._gap, 8))

    def _lines(self, width: int) -> list[list[tuple[QLayoutItem, int]]]:
        items = [item for item in self._items if not item.isEmpty()]
        frame = self.parentWidget()
        if self._cell and frame:
            least = max([int(self._cell * em(frame)), *(item.minimumSize().width() for item in items)])
            across = max(1, min(self._most, (width + self._gap) // (least + self._gap)))
            if across < min(self._most, len(items)):
                # Eight that do not fit in a line look better as four and four than as seven and one.
                across = ceil(len(items) / ceil(len(items) / across))
            shares = [(w.property("grows") if (w := item.widget()) else 0) or 1 for item in items[:across]]
            shares += [1] * (min(across, max(len(items), self._fewest)) - len(shares))
            across = len(shares)
            room = width - (across - 1) * self._gap
            edges = [room * part // sum(shares) for part in accumulate(shares, initial=0)]
            widths = [right - left for left, right in pairwise(edges)]
            return [
                list(zip(items[n : n + across], widths, strict=False)) for n in range(0, len(items), across)
            ]
        lines: list[list[tuple[QLayoutItem, int]]] = []
        left = width
        for item in items:
            wanted = min(width, item.sizeHint().width())
            if not lines or left + wanted > width:
                lines.append([])
                left = 0
            lines[-1].append((item, wanted))
            left += wanted + self._gap
        return lines


def scrolling(content: QWidget, name: str) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setAccessibleName(name)
    area.setWidget(content)
    return area


def paper(*items: Item, name: str) -> QScrollArea:
    sheet = column(*items, spacing=6)
    sheet.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    sheet.setMaximumWidth(1660)
    page = row(STRETCH, grows(sheet, 1000), STRETCH, spacing=0)
    page.setContentsMargins(22, 0, 11, 12)
    page.setObjectName("paper")
    area = scrolling(page, name)
    # Its room is always kept, so that a page that grows does not shift sideways.
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    area.setProperty("look", "paper")
    return area


def columns(*parts: QWidget, least: float) -> QWidget:
    """Parts side by side, which wrap rather than be narrower than `least` ems."""
    return flow(*parts, cell=least, most=len(parts), spacing=22)


class AsWideAs(QWidget):
    """Gives its content a width in lines of text, whatever that content says."""

    def __init__(self, lines: float, content: QWidget) -> None:
        super().__init__()
        self._lines = lines
        _filled(self, QVBoxLayout(self), (content,), 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(round(self._lines * em(self)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class _BesideOrUnder(QWidget):
    def __init__(
        self,
        main: QWidget,
        side: QWidget,
        least: float,
        shares: tuple[int, int],
        leading: bool = False,
        side_least: float = 0,
    ) -> None:
        super().__init__()
        self._least, self._side, self._side_least = least, side, side_least
        self._across = QBoxLayout.Direction.RightToLeft if leading else QBoxLayout.Direction.LeftToRight
        self._box = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.addWidget(main, shares[0])
        self._box.addWidget(side, shares[1])
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() > self._least * em(self)
        self._side.setMinimumWidth(round(self._side_least * em(self)) if wide else 0)
        self._box.setDirection(self._across if wide else QBoxLayout.Direction.TopToBottom)


def with_margin(main: QWidget, margin: QWidget) -> QWidget:
    """`margin` takes the left quarter, or goes below `main` when there is too little room."""
    margin.setContentsMargins(0, 0, 16, 0)
    return _BesideOrUnder(main, margin, 28, (3, 1), leading=True)


def beside_or_under(
    main: QWidget, side: QWidget, least: float = 34, shares: tuple[int, int] = (3, 0), side_least: float = 0
) -> QWidget:
    """`side` goes to the right of `main`, or below it at a width of `least` ems or less.

    `shares` divides the spare room, but beside `main` it is never narrower than `side_least` ems.
    """
    return _BesideOrUnder(main, side, least, shares, side_least=side_least)
