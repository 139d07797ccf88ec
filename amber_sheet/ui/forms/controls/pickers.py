"""Buttons that open a menu of choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from amber_sheet.ui.forms.binding.binding import RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ChosenItem, ItemRole, MenuItem, MenuRow, V
from amber_sheet.ui.forms.controls.buttons import OPENS_A_MENU, Button
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import Label, escaped_for_menu, set_look
from amber_sheet.ui.forms.layout.boxes import card

LONGEST_MENU, LONGEST_CHOICE = 24, 44


class Picker(Button):
    """Unlike a combo box, it builds its list only when opened, and the wheel cannot change it."""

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
        items = self.binding.data(ItemRole.EditRole)
        pop_up_choices(
            self, self._name or self.binding.data(ItemRole.DisplayRole), items(), self.binding.write
        )


class _ExplainedAction(QWidgetAction):
    """An item of a menu with its meaning under it. The menu keeps the pointer and the keys."""

    def __init__(self, menu: QMenu, label: str) -> None:
        super().__init__(menu)
        self._words, _, meaning = label.partition("\n")
        self._title, under = Label(self._words, "strong"), Label(meaning, "muted")
        under.setWordWrap(False)
        self._frame = card(self._title, under, look="", spacing=0, margin=7)
        self._frame.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setDefaultWidget(self._frame)
        self.toggled.connect(self._mark)
        menu.hovered.connect(self._follow)

    def _mark(self, chosen: bool) -> None:
        self._title.say(f"✓ {self._words}" if chosen else self._words)

    def _follow(self, hovered: QAction) -> None:
        set_look(self._frame, "band" if hovered is self else "")


def pop_up_choices(
    below: QWidget, title: str, items: Sequence[MenuItem[V]], take: Callable[[V], object]
) -> None:
    if len(items) > LONGEST_MENU:
        search(below, title, items, take)
        return
    menu = QMenu(below.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    alternatives = QActionGroup(menu)
    for item in items:
        action = _ExplainedAction(menu, item.label) if "\n" in item.label else QAction(menu)
        action.setText(escaped_for_menu(item.label.replace("\n", ". ")))
        action.triggered.connect(partial(_take, take, item.value))
        menu.addAction(action)
        if any(isinstance(other, ChosenItem) for other in items):
            alternatives.addAction(action).setCheckable(True)
            action.setChecked(isinstance(item, ChosenItem))
    if not items:
        menu.addAction("There are none yet").setEnabled(False)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))


def search(parent: QWidget, title: str, items: Sequence[MenuItem[V]], take: Callable[[V], object]) -> None:
    Finder(
        parent.window(), title, [FinderEntry(label, partial(take, value)) for value, label in items]
    ).open()


def _take(take: Callable[[Any], object], value: Any, checked: bool = False) -> None:
    take(value)
