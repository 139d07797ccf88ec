"""Ties a widget to one row of a model, by the row's key."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QLayout, QWidget

from amber_sheet.ui.forms.layout import in_reading_order
from amber_sheet.ui.forms.rows import Role, Row, RowsModel

# A few widgets whose rows have gone are kept, since the same rows tend to come back.
SPARES = 8


class Binding(QObject):
    """Shows the row in the widget whenever it changes, and hides the widget while there is no such row."""

    def __init__(self, widget: QWidget, model: RowsModel, key: str, show: Callable[[Row], object]) -> None:
        super().__init__(widget)
        self.model, self.key, self._widget, self._show = model, key, widget, show
        self._reason = ""
        self._present = True
        widget.setObjectName(key)
        model.refreshed.connect(self._refreshed)
        self.read()

    @property
    def row(self) -> Row | None:
        return self.model.row(self.key)

    def _refreshed(self, keys: list[str]) -> None:
        if self.key in keys:
            self.read()

    def read(self) -> None:
        row, widget = self.row, self._widget
        if (row is None and self._present) or (row and row.reason and not self._reason):
            _pass_focus_back(widget)
        if row:
            self._show(row)
            if row.reason != self._reason:
                self._reason = row.reason
                widget.setEnabled(
                    bool(self.model.flags(self.model.index_of(self.key)) & Qt.ItemFlag.ItemIsEnabled)
                )
                widget.setAccessibleDescription(row.reason)
        if self._present != (row is not None):
            self._present = row is not None
            _set_visible(widget, self._present)

    def write(self, value: Any = None) -> None:
        """Then reads again, since the model may have refused or changed it."""
        self.model.setData(self.model.index_of(self.key), value, Role.EditRole)
        self.read()


def _set_visible(widget: QWidget, visible: bool) -> None:
    """Showing a widget lays out everything around it at once. Held back, that happens once for them all."""
    layouts, around = [], widget.parentWidget() if visible and widget.isHidden() else None
    while around and around.isVisible() and (layout := around.layout()):
        layouts.append(layout)
        around = around.parentWidget()
    for layout in layouts:
        layout.setEnabled(False)
    widget.setVisible(visible)
    for layout in layouts:
        layout.setEnabled(True)


def _pass_focus_back(leaving: QWidget) -> None:
    """To a neighbour. Left to itself, Qt would send it, and the scroll with it, somewhere far off."""
    focused = leaving.window().focusWidget()
    around = (
        leaving.parentWidget() if focused and (focused is leaving or leaving.isAncestorOf(focused)) else None
    )
    while around:
        others = [
            w
            for w in in_reading_order(around)
            if w.isEnabled() and w is not leaving and not leaving.isAncestorOf(w)
        ]
        if others:
            others[0].setFocus()
            return
        around = around.parentWidget()


def shown_with(model: RowsModel, key: str, widget: QWidget) -> QWidget:
    """`widget`, visible only while the model has that row."""
    Binding(widget, model, key, lambda row: None)
    widget.setObjectName("")
    return widget


class Repeater(QObject):
    """Keeps one widget in a layout for each row of a group."""

    def __init__(self, host: QWidget, model: RowsModel, group: str, make: Callable[[str], QWidget]) -> None:
        super().__init__(host)
        self._host, self._model, self._group, self._make = host, model, group, make
        self._widgets: dict[str, QWidget] = {}
        self._spare: dict[str, QWidget] = {}
        model.regrouped.connect(self._regroup)
        self._regroup()
        if not self._widgets:
            host.hide()

    def _regroup(self) -> None:
        keys, layout = self._model.keys_in(self._group), self._host.layout()
        assert isinstance(layout, QLayout)
        if keys == list(self._widgets):
            return
        for key, widget in self._widgets.items():
            if key not in keys:
                _pass_focus_back(widget)
                widget.hide()
                self._spare[key] = widget
            layout.removeWidget(widget)
        self._widgets = {k: self._widgets.get(k) or self._spare.pop(k, None) or self._make(k) for k in keys}
        for widget in self._widgets.values():
            layout.addWidget(widget)
            _set_visible(widget, True)
        for key in list(self._spare)[:-SPARES]:
            self._spare.pop(key).deleteLater()
        if self._host.parent() or not keys:
            _set_visible(self._host, bool(keys))


def repeated(host: QWidget, model: RowsModel, group: str, make: Callable[[str], QWidget]) -> QWidget:
    Repeater(host, model, group, make)
    return host
