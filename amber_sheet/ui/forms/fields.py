"""Fields for text and numbers. Each keystroke reaches the campaign, so Save never misses one."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QTextCursor, QValidator, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QSpinBox, QTextEdit, QWidget

from amber_sheet.grammar import number, signed
from amber_sheet.rules.model.values import MAX_TEXT
from amber_sheet.ui.forms.binding import Binding
from amber_sheet.ui.forms.buttons import PushButton
from amber_sheet.ui.forms.labels import set_look
from amber_sheet.ui.forms.layout import em
from amber_sheet.ui.forms.rows import Row, RowsModel

HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def claims_history(event: QEvent) -> bool:
    """A field would keep Undo for itself; the campaign has one history."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if any(map(event.matches, HISTORY_KEYS)) or event.matches(QKeySequence.StandardKey.DeleteEndOfLine):
        event.ignore()
        return True
    return False


def whole_letters(text: str) -> str:
    """A paste can hold half a letter, which no file could."""
    return text.encode(errors="replace").decode()


class LineEdit(QLineEdit):
    def __init__(self, name: str, width: float = 10) -> None:
        super().__init__()
        self._width = width
        self.setMaxLength(MAX_TEXT)
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        return claims_history(event) or super().event(event)

    def sizeHint(self) -> QSize:
        return QSize(int(self._width * em(self)), super().sizeHint().height())


class LineField(LineEdit):
    def __init__(self, model: RowsModel, key: str, hint: str = "", look: str = "", width: float = 10) -> None:
        super().__init__("", width)
        self.setProperty("look", look)
        self.setPlaceholderText(hint)
        self.binding = Binding(self, model, key, self._show)
        self.textEdited.connect(self._typed)

    def _show(self, row: Row) -> None:
        self.setAccessibleName(row.text)
        if self.text() != row.value:
            self.setText(row.value)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def _typed(self, text: str) -> None:
        self.binding.write(whole_letters(text))


class TitleField(LineField):
    """In smaller letters where the name would not fit in large ones."""

    def __init__(self, model: RowsModel, hint: str) -> None:
        super().__init__(model, "name", hint, "title")
        self._large_points = 0.0
        self.textChanged.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        points = self.font().pointSizeF()
        if self.property("look") == "title":
            self._large_points = points
        width = self.fontMetrics().horizontalAdvance(self.text()[:200]) * self._large_points / points
        set_look(self, "title" if width < self.width() - 12 else "long-title")


class EntryField(LineEdit):
    """Hands its text over on Enter, and empties. It empties too when its row comes to be someone else's."""

    def __init__(self, model: RowsModel, key: str) -> None:
        super().__init__("", 16)
        self._whose: object = None
        self.binding = Binding(self, model, key, self._show)
        self.returnPressed.connect(self.commit)
        self.textChanged.connect(self._drafted)
        model.document.replaced.connect(self.clear)

    def _drafted(self, text: str) -> None:
        self.binding.model.set_draft(self.binding.key, whole_letters(text.strip()))

    def _show(self, row: Row) -> None:
        if row.value != self._whose:
            self._whose = row.value
            self.clear()
        self.setAccessibleName(row.text)
        self.setPlaceholderText(row.text)

    def commit(self) -> None:
        if text := self.text().strip():
            self.clear()
            self.binding.write(whole_letters(text))


class TextField(QTextEdit):
    """Grows with its text up to a point, then scrolls."""

    def __init__(self, model: RowsModel, key: str, hint: str = "") -> None:
        super().__init__()
        self._value = ""
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setPlaceholderText(hint)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.binding = Binding(self, model, key, self._show)
        self.textChanged.connect(self._typed)
        self.document().documentLayout().documentSizeChanged.connect(self._resized)

    def event(self, event: QEvent) -> bool:
        return claims_history(event) or super().event(event)

    def _resized(self) -> None:
        if self.sizeHint().height() != self.height():
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        line = em(self)
        return QSize(12 * line, min(20 * line, max(3 * line, int(self.document().size().height()))) + 12)

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * em(self), self.sizeHint().height())

    def _show(self, row: Row) -> None:
        self.setAccessibleName(row.text)
        if row.value != self._value:
            self._value = row.value
            from_end = self.document().characterCount() - self.textCursor().position()
            blocked = self.blockSignals(True)
            self.setPlainText(row.value)
            self.blockSignals(blocked)
            if self.hasFocus():
                cursor = QTextCursor(self.document())
                cursor.setPosition(max(0, self.document().characterCount() - from_end))
                self.setTextCursor(cursor)

    def _typed(self) -> None:
        # toPlainText would turn a no-break space into a plain one.
        text = whole_letters(self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n"))
        if text != self._value.replace("\r\n", "\n").replace("\r", "\n"):
            self._value = text
            self.binding.write(text)


class Spin(QSpinBox):
    def __init__(self, with_sign: bool, lowest_means: str) -> None:
        self._with_sign, self._lowest_means = with_sign, lowest_means
        super().__init__()
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSpecialValueText(lowest_means)

    def event(self, event: QEvent) -> bool:
        return claims_history(event) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def textFromValue(self, value: int) -> str:
        return signed(value) if self._with_sign else number(value)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text.replace("−", "-"))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        verdict: tuple[QValidator.State, str, int] = super().validate(text.replace("−", "-"), position)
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
    """A number with − and + beside it. Its range stretches to show a value that a file put outside it."""

    def __init__(
        self,
        model: RowsModel,
        key: str,
        low: int = 0,
        high: int = 999,
        *,
        with_sign: bool = False,
        lowest_means: str = "",
    ) -> None:
        super().__init__()
        self._range = low, high
        self.spin = Spin(with_sign, lowest_means)
        self._steps = {
            verb: _Step(mark, self.spin, by) for verb, mark, by in (("Lower", "−", -1), ("Raise", "+", 1))
        }
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for widget in (self._steps["Lower"], self.spin, self._steps["Raise"]):
            layout.addWidget(widget)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.binding = Binding(self, model, key, self._show)
        self.spin.valueChanged.connect(self.binding.write)

    def _show(self, row: Row) -> None:
        self.spin.setAccessibleName(row.text)
        low, high = min(self._range[0], row.value), max(self._range[1], row.value)
        blocked = self.spin.blockSignals(True)
        if (low, high) != (self.spin.minimum(), self.spin.maximum()):
            self.spin.setRange(low, high)
        if self.spin.value() != row.value:
            self.spin.setValue(row.value)
        self.spin.blockSignals(blocked)
        for (verb, step), limit in zip(self._steps.items(), (low, high), strict=True):
            step.setAccessibleName(f"{verb} {row.text}")
            step.setEnabled(row.value != limit)


class _Step(PushButton):
    """For the mouse. The arrow keys do the same in the field."""

    def __init__(self, mark: str, spin: Spin, by: int) -> None:
        super().__init__(mark, lambda: spin.setValue(spin.value() + by), "step")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(int(em(self) * 1.15), super().sizeHint().height())
