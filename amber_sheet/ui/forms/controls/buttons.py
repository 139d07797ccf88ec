"""Push buttons, both plain and bound to a row."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row
from amber_sheet.ui.forms.controls.labels import escaped_for_menu, set_look, tooltip
from amber_sheet.ui.forms.layout.boxes import em

LONGEST_TEXT = 34
# Screen readers pass over the triangle that tells the eye so.
OPENS_A_MENU = ", menu"


class PushButton(QPushButton):
    def __init__(self, text: str = "", press: Callable[[], object] | None = None, look: str = "") -> None:
        super().__init__(escaped_for_menu(text))
        self.setProperty("look", look)
        if text.endswith(" ▾"):
            self.setAccessibleName(text.removesuffix(" ▾") + OPENS_A_MENU)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if look.endswith("link"):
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
    row_kind: ClassVar[type[Row]] = ButtonRow

    def __init__(self, model: FormModel, key: str, look: str = "") -> None:
        super().__init__(look=look)
        self.binding = Binding(self, model, key, self.row_kind, self._show)
        self.clicked.connect(self._press)

    def _show(self, row: RowState) -> None:
        self.setAccessibleName(self.spoken(row))
        self.setText(escaped_for_menu(row.text, LONGEST_TEXT))
        if row.look:
            set_look(self, row.look)
        cut_short = row.text if len(row.text) > LONGEST_TEXT else ""
        self.setToolTip(tooltip(cut_short or ("" if row.help else row.reason or row.spoken)))

    def spoken(self, row: RowState) -> str:
        return (row.spoken or row.text).replace(" ▾", OPENS_A_MENU)

    def _press(self) -> None:
        self.binding.write()


def full_width(button: PushButton) -> PushButton:
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return button
