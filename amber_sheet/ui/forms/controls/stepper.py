"""Fields for whole numbers."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QSpinBox, QWidget

from amber_sheet.text.grammar import number, signed
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import NumberRow
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.digits import plain_digits
from amber_sheet.ui.forms.controls.fields import route_shortcut_key
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.help import explained


class Spin(QSpinBox):
    def __init__(self, with_sign: bool, lowest_means: str) -> None:
        self._with_sign, self._lowest_means = with_sign, lowest_means
        super().__init__()
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSpecialValueText(lowest_means)

    def event(self, event: QEvent) -> bool:
        return route_shortcut_key(event, prose=False) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def textFromValue(self, value: int) -> str:
        return signed(value) if self._with_sign else number(value)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(plain_digits(text).replace("−", "-"))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        verdict: tuple[QValidator.State, str, int] = super().validate(
            plain_digits(text).replace("−", "-"), position
        )
        return verdict[0], text, position

    def sizeHint(self) -> QSize:
        width = (
            self.fontMetrics().horizontalAdvance(self._lowest_means or ("+8" if self._with_sign else "888"))
            + em(self) // 2
            + 6
        )
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Stepper(QWidget):
    """A number between − and + buttons. The range widens to take in a value that is outside it."""

    def __init__(
        self,
        model: FormModel,
        key: str,
        low: int = 0,
        high: int = 999,
        *,
        with_sign: bool = False,
        large: bool = False,
        lowest_means: str = "",
    ) -> None:
        super().__init__()
        self._range = low, high
        self.spin = Spin(with_sign, lowest_means)
        self.spin.setObjectName(key)
        self._lower, self._raise = _Step("−", self.spin, -1), _Step("+", self.spin, 1)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for widget in (self._lower, self.spin, self._raise):
            layout.addWidget(widget)
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred if large else QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed
        )
        if large:
            self.spin.setProperty("look", "figure")
            self.spin.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        else:
            layout.setSpacing(2)
        self.binding = Binding(self, model, key, NumberRow, self._show)
        self.spin.valueChanged.connect(self.binding.write)

    def _show(self, row: RowState) -> None:
        self.spin.setAccessibleName(row.text)
        explained(self.spin, row.help, row.reason)
        low, high = min(self._range[0], row.value), max(self._range[1], row.value)
        blocked = self.spin.blockSignals(True)
        if (low, high) != (self.spin.minimum(), self.spin.maximum()):
            self.spin.setRange(low, high)
        if self.spin.value() != row.value:
            self.spin.setValue(row.value)
        self.spin.blockSignals(blocked)
        for step, verb, limit in ((self._lower, "Lower", low), (self._raise, "Raise", high)):
            step.setAccessibleName(f"{verb} {row.text}")
            step.setEnabled(row.value != limit)


class _Step(PushButton):
    """Never takes the focus, since the spin box has the arrow keys."""

    def __init__(self, mark: str, spin: Spin, by: int) -> None:
        super().__init__(mark, lambda: spin.setValue(spin.value() + by), "step")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(int(em(self) * 1.45), super().sizeHint().height())
