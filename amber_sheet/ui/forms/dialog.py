"""A dialog that fits the screen, with its buttons always in view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from amber_sheet.ui.forms.buttons import PushButton
from amber_sheet.ui.forms.layout import STRETCH, Item, chain_focus, column, em, flow, scrolling


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def fill(self, body: QWidget, *buttons: QWidget, size: tuple[int, int]) -> None:
        """`size` is in lines of text."""
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 12)
        layout.addWidget(body, 1)
        if buttons:
            layout.addWidget(flow(*buttons))
        self.ensurePolished()
        room = self.screen().availableSize()
        self.resize(min(size[0] * em(self), room.width() - 40), min(size[1] * em(self), room.height() - 70))

    def cancel_button(self, text: str = "Cancel") -> PushButton:
        return PushButton(text, self.reject)

    def focusNextPrevChild(self, forward: bool) -> bool:
        chain_focus(self)
        return super().focusNextPrevChild(forward)


def scrolled(*items: Item, name: str) -> QWidget:
    content = column(*items, STRETCH, spacing=8, margin=2)
    content.setObjectName("paper")
    return scrolling(content, name)
