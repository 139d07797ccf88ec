"""A strip of fixed height that explains whatever has the pointer or the focus."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStatusTipEvent,
    QTextLayout,
)
from PySide6.QtWidgets import QFrame, QSizePolicy

from amber_sheet.text.explanation import Explanation
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.help import explanation_in
from amber_sheet.ui.forms.layout.palette import colour, smaller

WELCOME = Explanation("Help", "Point at any word or option, and what it means shows here.")


LEFT, LARGE_POINTS = 12, 17


def is_whole(layout: QTextLayout) -> bool:
    last = layout.lineAt(layout.lineCount() - 1)
    return last.textStart() + last.textLength() >= len(layout.text())


class HelpStrip(QFrame):
    """The help stays when the pointer leaves a control, so that the strip's link can be reached."""

    def __init__(self, more: Callable[[], object]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.help, self.reason = WELCOME, ""
        self._more = PushButton("", more, "small-link")
        self._more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._more.setParent(self)
        self.show_help(WELCOME)

    def show_help(self, help: Explanation, reason: str = "") -> None:
        self.help, self.reason = help, reason
        self.setAccessibleName(f"{help.title}. {help.text}")
        key = QKeySequence(QKeySequence.StandardKey.HelpContents).toString(
            QKeySequence.SequenceFormat.NativeText
        )
        self._more.setText(f"{'† Our ruling' if help.ruling else 'More'}, {key}")
        self._place_link()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_link()

    def _place_link(self) -> None:
        self._more.adjustSize()
        text = self.fitted()
        last = text.lineAt(text.lineCount() - 1).naturalTextRect().translated(self._corner_of(text))
        left = min(int(last.right()) + 6, self.width() - self._more.width())
        self._more.move(left, int(last.center().y()) - self._more.height() // 2 + 1)

    def _corner_of(self, text: QTextLayout) -> QPointF:
        return QPointF(LEFT, (self.height() - text.boundingRect().height()) / 2)

    def show_tip(self, tip: str) -> None:
        if tip:
            self.show_help(*explanation_in(tip))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent):
            self.show_tip(event.tip())
        return isinstance(event, QStatusTipEvent)

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines() * em(self) + 8)

    def _lines(self) -> int:
        """Large text gets one more line, so that it need not shrink."""
        return 3 if self.font().pointSizeF() >= LARGE_POINTS else 2

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(colour("ink"))
            text = self.fitted()
            text.draw(painter, self._corner_of(text))

    def fitted(self) -> QTextLayout:
        width, font = self.width() - LEFT, self.font()
        title = f"{self.help.title}. "
        closed = f"{self.reason.rstrip('.')}. " if self.reason else ""
        for lines in (*[self._lines()] * 3, self._lines() + 1):
            widths = [width - self._more.width() - 6] * lines
            if is_whole(layout := self._laid_out(title, closed, font, widths)):
                break
            font = smaller(font)
        return layout

    def _laid_out(self, title: str, closed: str, font: QFont, widths: Sequence[float]) -> QTextLayout:
        layout, bold, warning = (
            QTextLayout(title + closed + self.help.text, font),
            QTextLayout.FormatRange(),
            QTextLayout.FormatRange(),
        )
        bold.length, warning.start, warning.length = len(title), len(title), len(closed)
        bold.format.setFontWeight(QFont.Weight.Bold)
        warning.format.setForeground(colour("danger"))
        layout.setFormats([bold, warning])
        layout.beginLayout()
        for n, width in enumerate(widths):
            if (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                line.setPosition(QPointF(0, n * self._lines() * em(self) / len(widths)))
        layout.endLayout()
        return layout
