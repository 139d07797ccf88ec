"""What was last done and whether the file is saved, at the foot of the window."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from amber_sheet.ui.forms.controls.labels import shortened, tooltip
from amber_sheet.ui.forms.layout.palette import colour

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Status(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.said, self.file_state, self._is_warning = "", "", False
        self.setProperty("look", "muted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str = "", *, warning: bool = False) -> None:
        self.said, self._is_warning = text, warning
        self._changed()

    def show_file_state(self, text: str) -> None:
        if text != self.file_state:
            self.file_state = text
            self._changed()

    def _changed(self) -> None:
        self.setAccessibleName(". ".join(filter(None, (self.said, self.file_state))))
        self.setToolTip(tooltip(self.said))
        self.update()

    def lines(self) -> list[tuple[str, str]]:
        """The lines to paint, each with the name of its colour."""
        news, shade = shortened(self.said, 600), "danger" if self._is_warning else "ink"
        metrics, words = self.fontMetrics(), news.split(" ")
        fitting = sum(
            metrics.horizontalAdvance(" ".join(words[:n])) < self.width() for n in range(1, len(words) + 1)
        )
        first, rest = " ".join(words[: max(1, fitting)]), " ".join(words[max(1, fitting) :])
        lines = [(first, shade), (rest, shade) if rest else (self.file_state, "muted")]
        return [
            (metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width()), shade)
            for text, shade in lines
            if text
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        lines, line = self.lines(), self.fontMetrics().height()
        top = (self.height() - len(lines) * line) // 2
        with QPainter(self) as painter:
            for n, (text, shade) in enumerate(lines):
                painter.setPen(colour(shade))
                painter.drawText(QRect(0, top + n * line, self.width(), line), RIGHT, text)
