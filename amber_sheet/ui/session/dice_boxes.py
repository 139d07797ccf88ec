"""The two boxes in which real dice are typed.

Each die has its own box, so that both can be checked before Enter. With both empty, the app rolls.
"""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import EntryRow, FormRole
from amber_sheet.ui.forms.controls.digits import digits_from_any_keyboard
from amber_sheet.ui.forms.controls.fields import LineEdit


class DieBox(LineEdit):
    prose = False
    backed_out = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name, 1.3)
        self.setProperty("look", "die")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace and not self.text():
            self.backed_out.emit()
        else:
            super().keyPressEvent(event)


class DiceBoxes(QWidget):
    def __init__(self, model: FormModel) -> None:
        super().__init__()
        self.first, self.second = DieBox("Your first die"), DieBox("Your second die")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for box in (self.first, self.second):
            layout.addWidget(box)
            box.textEdited.connect(partial(self._typed, box))
            box.textChanged.connect(self._tell_model)
            box.returnPressed.connect(self._enter)
        self.second.backed_out.connect(self._back_to_first_box)
        self._whose: object = None
        self.binding = Binding(self, model, "dice", EntryRow, self._show)

    @property
    def typed(self) -> str:
        return self.first.text() + self.second.text()

    def _show(self, row: RowState) -> None:
        if row.value != self._whose:
            self._whose = row.value
            self._clear()

    def _typed(self, box: DieBox, text: str) -> None:
        # A non-digit stays in the box, so that Enter refuses it instead of rolling at random.
        digits = [digit for digit in map(digits_from_any_keyboard, text) if digit not in " ,+"]
        if box is self.first and len(digits) > 1:
            self.second.setText(digits.pop())
        box.setText("".join(digits[-1:]))
        if box is self.first and digits:
            self.second.setFocus()
            self.second.selectAll()

    def _tell_model(self) -> None:
        if typing := self.binding.data(FormRole.TYPING):
            typing(self.typed)

    def _back_to_first_box(self) -> None:
        self.first.clear()
        self.first.setFocus()

    def _clear(self) -> None:
        self.first.clear()
        self.second.clear()

    def _enter(self) -> None:
        typed = self.typed
        self._clear()
        self.first.setFocus()
        self.binding.write(typed)
