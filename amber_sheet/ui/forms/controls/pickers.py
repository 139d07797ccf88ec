"""Provides buttons that open a menu of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from amber_sheet.ui.forms.binding.binding import RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.roles import Role
from amber_sheet.ui.forms.binding.rows import ChosenItem, MenuItem, MenuRow, V
from amber_sheet.ui.forms.controls.buttons import OPENS_A_MENU, Button
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import escaped_for_menu

LONGEST_MENU, LONGEST_CHOICE = 24, 44


class Picker(Button):
    """Shows a `MenuRow` as a button that opens a menu of the row's choices.

    Unlike a combo box, it builds its list only when opened, and the mouse wheel cannot change the choice.
    """

    row_kind = MenuRow

    def __init__(self, model: FormModel, key: str, name: str = "", look: str = "") -> None:
        self._name = name
        super().__init__(model, key, look)

    def _show(self, row: RowState) -> None:
        super()._show(row)
        self.setText(f"{escaped_for_menu(row.text, LONGEST_CHOICE)} ▾")

    def spoken(self, row: RowState) -> str:
        return (f"{self._name}: {row.text}" if self._name else row.spoken or row.text) + OPENS_A_MENU

    def _press(self) -> None:
        items = self.binding.data(Role.EditRole)
        offer(self, self._name or self.binding.data(Role.DisplayRole), items(), self.binding.write)


def offer(below: QWidget, title: str, items: Sequence[MenuItem[V]], take: Callable[[V], object]) -> None:
    """Pop up the items as a menu, or as a search dialog if there are many, and pass the choice to `take`."""
    if len(items) > LONGEST_MENU:
        search(below, title, items, take)
        return
    menu = QMenu(below.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    alternatives = QActionGroup(menu)
    for item in items:
        action = menu.addAction(escaped_for_menu(item.label), partial(_take, take, item.value))
        if any(isinstance(other, ChosenItem) for other in items):
            alternatives.addAction(action).setCheckable(True)
            action.setChecked(isinstance(item, ChosenItem))
    if not items:
        menu.addAction("There are none yet").setEnabled(False)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))


def search(parent: QWidget, title: str, items: Sequence[MenuItem[V]], take: Callable[[V], object]) -> None:
    """Open a dialog for searching the items, and pass the chosen value to `take`."""
    Finder(
        parent.window(), title, [FinderEntry(label, partial(take, value)) for value, label in items]
    ).open()


def _take(take: Callable[[Any], object], value: Any, checked: bool = False) -> None:
    take(value)
