"""Making text that has no control of its own a stop for Tab, so that a screen reader can read it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from amber_sheet.ui.forms.controls.labels import OneLine
from amber_sheet.ui.forms.layout.focus import FOR_LISTENERS, reveal
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.forms.layout.speech import announce

STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


def labels_in(widget: QWidget) -> list[QLabel]:
    labels = (one for one in widget.findChildren(QLabel) if one.isVisibleTo(widget))
    labels = (one for one in labels if one.text() or (isinstance(one, OneLine) and one.said))
    return sorted(labels, key=lambda one: one.mapTo(widget, one.rect().topLeft()).y())


def words_of(label: QLabel) -> str:
    return label.accessibleName() or label.text().replace("\u200b", "")


class Readable(QWidget):
    """Says its first line when it gets the focus, and the others for Up and Down."""

    def __init__(self, name: str, content: QWidget) -> None:
        super().__init__()
        self._at = 0
        self.setAccessibleName(name)
        self.setProperty(FOR_LISTENERS, True)
        self.setSizePolicy(content.sizePolicy())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)

    def _read(self, at: int) -> None:
        labels = labels_in(self)
        self._at = max(0, min(at, len(labels) - 1))
        for label in labels[self._at :][:1]:
            reveal(label)
            announce(self, words_of(label) + f" ({self._at + 1} of {len(labels)})" * (len(labels) > 1))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._read(0)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := STEPS.get(Qt.Key(event.key())):
            self._read(self._at + step)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(colour("amber"))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
