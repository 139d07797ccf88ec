"""Buttons that open a menu of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from amber_sheet.ui.forms.buttons import LONGEST_TEXT, Button
from amber_sheet.ui.forms.finder import Finder, Found
from amber_sheet.ui.forms.labels import literal
from amber_sheet.ui.forms.rows import MenuItem, Row, RowsModel

LONGEST_MENU = 24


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


def offer(below: QWidget, title: str, options: Sequence[MenuItem], take: Callable[[Any], object]) -> None:
    """A menu; or, for a long list, one that can be searched."""
    if len(options) > LONGEST_MENU:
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
