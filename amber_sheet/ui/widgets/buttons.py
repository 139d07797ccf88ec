"""Buttons, and buttons that open a menu of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from amber_sheet.ui.models.rows import Option, Row, RowsModel
from amber_sheet.ui.widgets.binding import Binding
from amber_sheet.ui.widgets.labels import literal, tooltip
from amber_sheet.ui.widgets.layout import em

LONGEST_MENU = 24
LONGEST_TEXT = 34


class Press(QPushButton):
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


class Button(Press):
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


class Picker(Button):
    """Unlike a combo box it lists its options only when opened, and the wheel cannot change it.

    A row whose value is False has nothing to offer just now, and acts at once.
    """

    def __init__(self, model: RowsModel, key: str, name: str = "", look: str = "") -> None:
        self._name = name
        super().__init__(model, key, look)

    def _show(self, row: Row) -> None:
        super()._show(row)
        self.setText(literal(row.text, LONGEST_TEXT) + ("" if row.value is False else " ▾"))
        if self._name:
            self.setAccessibleName(f"{self._name}: {row.text}")

    def _press(self) -> None:
        row = self.binding.row
        if row and row.value is False:
            self.binding.write()
        elif row:
            offer(self, self._name or row.text, row.options(), self.binding.write)


def offer(below: QWidget, title: str, options: Sequence[Option], take: Callable[[Any], object]) -> None:
    """A menu; or, for a long list, one that can be searched."""
    if len(options) > LONGEST_MENU:
        from amber_sheet.ui.dialogs.finder import Finder, Found

        Finder(below.window(), title, [Found(label, partial(take, value)) for value, label in options]).open()
        return
    menu = QMenu(below.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for value, label in options:
        menu.addAction(literal(label), partial(_take, take, value))
    if not options:
        menu.addAction("There are none yet").setEnabled(False)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))
    menu.setActiveAction(menu.actions()[0])


def _take(take: Callable[[Any], object], value: Any, checked: bool = False) -> None:
    take(value)
