"""Adding and removing controls as the members of a `GroupRow` come and go."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.ui.forms.binding.binding import SPARE, Binding, RowState, set_visible
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import GroupRow
from amber_sheet.ui.forms.layout.boxes import column
from amber_sheet.ui.forms.layout.focus import move_focus_out_of

# A few whose member has gone are kept, since the same members tend to come back.
SPARES = 8


class Repeater(QObject):
    """Keeps one widget in the host's layout for each key of a `GroupRow`.

    A widget whose key has gone is hidden and marked as spare. The repeater hears of a change before its
    widgets do, so the mark is set before one can fail on its missing rows.
    """

    def __init__(self, host: QWidget, model: FormModel, key: str, make: Callable[[str], QWidget]) -> None:
        super().__init__(host)
        self._host, self._make = host, make
        self._widgets: dict[str, QWidget] = {}
        self._spare: dict[str, QWidget] = {}
        Binding(host, model, key, GroupRow, self._show)

    def _show(self, state: RowState) -> None:
        keys, layout = state.value, self._host.layout()
        assert layout is not None
        for key, widget in self._widgets.items():
            if key not in keys:
                widget.setProperty(SPARE, True)
                move_focus_out_of(widget)
                widget.hide()
                self._spare[key] = widget
            layout.removeWidget(widget)
        self._widgets = {k: self._widgets.get(k) or self._spare.pop(k, None) or self._make(k) for k in keys}
        for widget in self._widgets.values():
            widget.setProperty(SPARE, False)
            layout.addWidget(widget)
            set_visible(widget, True)
        for key in list(self._spare)[:-SPARES]:
            self._spare.pop(key).deleteLater()


def repeated(host: QWidget, model: FormModel, key: str, make: Callable[[str], QWidget]) -> QWidget:
    Repeater(host, model, key, make)
    return host


def optional(model: FormModel, key: str, make: Callable[[], QWidget]) -> QWidget:
    """The widget for a row made by `rows.part`. `make` is not called until the part is present."""
    return repeated(column(), model, key, lambda _: make())
