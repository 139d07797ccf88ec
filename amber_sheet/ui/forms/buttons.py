"""Buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from amber_sheet.ui.forms.binding import Binding
from amber_sheet.ui.forms.labels import literal, tooltip
from amber_sheet.ui.forms.layout import em
from amber_sheet.ui.forms.rows import Row, RowsModel

LONGEST_TEXT = 34


class PushButton(QPushButton):
    """A button that belongs to no model."""

    def __init__(self, text: str = "", press: Callable[[], object] | None = None, look: str = "") -> None:
        super().__init__(literal(text))
        self.setProperty("look", look)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if look == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        if press:
            self.clicked.connect(lambda: press())

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(hint.width(), 9 * em(self)), hint.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Button(PushButton):
    def __init__(self, model: RowsModel, key: str, look: str = "") -> None:
        super().__init__(look=look)
        self.binding = Binding(self, model, key, self._show)
        self.clicked.connect(self._press)

    def _show(self, row: Row) -> None:
        self.setText(literal(row.text, LONGEST_TEXT))
        self.setAccessibleName(row.note or row.text)
        self.setToolTip(tooltip(row.reason or row.note or row.text * (len(row.text) > LONGEST_TEXT)))

    def _press(self) -> None:
        self.binding.write()
