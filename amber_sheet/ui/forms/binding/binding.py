"""Binding a control to one row of a model, which it reads only through `data` and `flags`."""

from collections.abc import Callable, Set
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from amber_sheet.text.explanation import Explanation
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import FormRole, ItemFlag, ItemRole, Row
from amber_sheet.ui.forms.layout.focus import move_focus_out_of
from amber_sheet.ui.forms.layout.help import explained

W = TypeVar("W", bound=QWidget)

SPARE = "spare"


class BindingError(Exception):
    """A control's row is missing, or is of the wrong class."""


class RowState(NamedTuple):
    text: str
    value: Any
    checked: bool
    spoken: str
    reason: str
    help: Explanation | None
    look: str
    note: str
    writable: bool


class Binding(QObject):
    def __init__(
        self, widget: QWidget, model: FormModel, key: str, kind: type[Row], show: Callable[[RowState], object]
    ) -> None:
        super().__init__(widget)
        self.model, self.key = model, key
        self._widget, self._kind, self._show = widget, kind, show
        self._enabled = self._shown = True
        self._explained: tuple[Explanation | None, str] = None, ""
        widget.setObjectName(key)
        model.refreshed.connect(self._refreshed)
        self.read()

    def data(self, role: int) -> Any:
        return self.model.data(self.model.index_of(self.key), role)

    def _refreshed(self, keys: Set[str]) -> None:
        if self.key in keys:
            self.read()

    def read(self) -> None:
        model, widget, index = self.model, self._widget, self.model.index_of(self.key)
        if not index.isValid() and _is_spare(widget):
            return
        if not index.isValid() or not issubclass(model.data(index, FormRole.KIND), self._kind):
            raise BindingError(f"{type(model).__name__} has no {self._kind.__name__} called {self.key!r}.")
        flags = model.flags(index)
        enabled, shown = ItemFlag.ItemIsEnabled in flags, model.data(index, FormRole.SHOWN)
        state = RowState(
            text=model.data(index, ItemRole.DisplayRole),
            value=model.data(index, ItemRole.EditRole),
            checked=model.data(index, ItemRole.CheckStateRole) == Qt.CheckState.Checked,
            spoken=model.data(index, ItemRole.AccessibleTextRole),
            reason=model.data(index, ItemRole.AccessibleDescriptionRole),
            help=model.data(index, FormRole.HELP),
            look=model.data(index, FormRole.LOOK),
            note=model.data(index, FormRole.NOTE),
            writable=ItemFlag.ItemIsEditable in flags or ItemFlag.ItemIsUserCheckable in flags,
        )
        if (self._shown and not shown) or (self._enabled and not enabled):
            move_focus_out_of(widget)
        self._show(state)
        if (state.help, state.reason) != self._explained:
            self._explained = state.help, state.reason
            explained(widget, *self._explained)
        if enabled != self._enabled:
            self._enabled = enabled
            widget.setEnabled(enabled)
        if shown != self._shown:
            self._shown = shown
            set_visible(widget, shown)

    def write(self, value: Any = None, role: int = ItemRole.EditRole) -> None:
        """Write to the row and read it back, since the model may refuse or change the value."""
        self.model.setData(self.model.index_of(self.key), value, role)
        self.read()


def _is_spare(widget: QWidget | None) -> bool:
    """Whether a `Repeater` has put the widget or an ancestor by for reuse, so its rows may be gone."""
    while widget and not widget.property(SPARE):
        widget = widget.parentWidget()
    return widget is not None


def set_visible(widget: QWidget, visible: bool) -> None:
    """Show or hide a widget, deferring layout. Qt would lay out its ancestors for each one shown."""
    layouts, around = [], widget.parentWidget() if visible and widget.isHidden() else None
    while around and around.isVisible() and (layout := around.layout()):
        layouts.append(layout)
        around = around.parentWidget()
    for layout in layouts:
        layout.setEnabled(False)
    widget.setVisible(visible)
    for layout in layouts:
        layout.setEnabled(True)


def shown_with(model: FormModel, key: str, widget: QWidget) -> QWidget:
    Binding(widget, model, key, Row, lambda state: None)
    widget.setObjectName("")
    return widget


def keep_space_when_hidden(widget: W) -> W:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    return widget
