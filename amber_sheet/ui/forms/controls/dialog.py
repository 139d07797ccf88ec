"""A dialog that fits the screen and keeps its buttons in view."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.layout.boxes import STRETCH, Item, column, em, scrolling
from amber_sheet.ui.forms.layout.focus import chain_focus, pass_focus_on


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._buttons = QDialogButtonBox(self)
        self._buttons.rejected.connect(self.reject)

    def fill(self, body: QWidget, *, size: tuple[int, int]) -> None:
        """Add the buttons first. `size` is width and height in ems, cut down to fit the screen."""
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 12)
        layout.addWidget(body, 1)
        layout.addWidget(self._buttons)
        self._buttons.setVisible(bool(self._buttons.buttons()))
        self.ensurePolished()
        room = self.screen().availableSize()
        self.resize(min(size[0] * em(self), room.width() - 40), min(size[1] * em(self), room.height() - 70))

    def lines_to_show(self, area: QScrollArea, width: int) -> int:
        """The dialog's height that shows all of `area` without scrolling. It and `width` are in ems."""
        # It has its true size only under the window's style sheet.
        if not self.isAncestorOf(area):
            area.window().setParent(self)
        area.ensurePolished()
        content, line = area.widget(), em(area)
        assert content
        return content.heightForWidth((width - 3) * line) // line + 8

    def add_main_button(self, text: str, press: Callable[[], object]) -> PushButton:
        button = PushButton(text, press, "primary")
        self._buttons.addButton(button, QDialogButtonBox.ButtonRole.AcceptRole)
        button.setDefault(True)
        return button

    def add_button(self, text: str, press: Callable[[], object]) -> PushButton:
        button = PushButton(text, press)
        self._buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        return button

    def add_cancel_button(self) -> None:
        # With no main button, Enter would press this one, and lose what was typed.
        self._buttons.addButton(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)

    def add_close_button(self) -> None:
        self._buttons.addButton(QDialogButtonBox.StandardButton.Close)

    def showEvent(self, event: QShowEvent) -> None:
        """Keep the focus off the buttons, so that a stray Space presses none. Enter still works."""
        super().showEvent(event)
        if not isinstance(self.focusWidget(), QLineEdit):
            self.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        chain_focus(self)
        return pass_focus_on(self, forward=forward) or super().focusNextPrevChild(forward)


def scrolled(*items: Item, name: str) -> QScrollArea:
    content = column(*items, STRETCH, spacing=8, margin=2)
    content.setObjectName("paper")
    return scrolling(content, name)
