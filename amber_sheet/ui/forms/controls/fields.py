"""Fields for text. Each keystroke reaches the model, so Save never misses one."""

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTextEdit

from amber_sheet.text.grammar import one_line
from amber_sheet.text.spans import index_from_utf16, utf16_length
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import EntryRow, FormRole, ItemRole, TextRow
from amber_sheet.ui.forms.binding.typing_steps import Typist, is_redo
from amber_sheet.ui.forms.controls.labels import set_look
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.focus import reveal

Standard = QKeySequence.StandardKey
# A field would keep these for itself: the window has one history, and X11 binds its Ctrl+K and Ctrl+E.
KEYS_FOR_THE_WINDOW = (
    Standard.Undo,
    Standard.Redo,
    Standard.DeleteEndOfLine,
    Standard.MoveToEndOfLine,
    Standard.Back,
    Standard.Forward,
)
# A writer presses these from habit, and must not begin a session by it.
TEXT_KEYS = (Standard.Bold, Standard.Italic, Standard.Underline)


def route_shortcut_key(event: QEvent, *, prose: bool = True) -> bool:
    """Give a shortcut to the field or to its window, and return True if this decided which.

    Keys such as Undo and Back go to the window, though Qt would give them to the field. With `prose`, the
    field keeps the bold, italic and underline keys, so that they trigger no menu command.
    """
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if prose and any(map(event.matches, TEXT_KEYS)):
        event.accept()
        return True
    if event.key() != Qt.Key.Key_End and any(map(event.matches, KEYS_FOR_THE_WINDOW)):
        event.ignore()
        return True
    return False


def without_lone_surrogates(text: str) -> str:
    """Replace each with “?”. Pasted text can have them, and they cannot be saved as UTF-8."""
    return text.encode(errors="replace").decode()


class LineEdit(QLineEdit):
    prose = True

    def __init__(self, name: str, width: float = 10) -> None:
        super().__init__()
        self._width = width
        # Qt would cut a long paste short without a word. The model refuses what is too long.
        self.setMaxLength(2**31 - 1)
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        return (
            self.handles_history(event) or route_shortcut_key(event, prose=self.prose) or super().event(event)
        )

    def handles_history(self, event: QEvent) -> bool:
        """Undo or redo from the field's own history, and return whether the event was used."""
        if not (self.prose and isinstance(event, QKeyEvent)) or event.type() == QEvent.Type.KeyRelease:
            return False
        undoes = event.matches(Standard.Undo) and self.isUndoAvailable()
        if not (undoes or (is_redo(event) and self.isRedoAvailable())):
            return False
        if event.type() == QEvent.Type.KeyPress:
            (self.undo if undoes else self.redo)()
        event.accept()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            # A long text shows its start.
            self.setCursorPosition(0)

    def sizeHint(self) -> QSize:
        return QSize(int(self._width * em(self)), super().sizeHint().height())


class LineField(LineEdit):
    # Qt sends events while the field is still being made.
    _typist: Typist | None = None

    def __init__(self, model: FormModel, key: str, hint: str = "", look: str = "", width: float = 10) -> None:
        super().__init__("", width)
        self.setProperty("look", look)
        self.setPlaceholderText(hint)
        # Connected after the field has text, this would make Qt show it to screen readers as a second field.
        self.textEdited.connect(self._typed)
        self.binding = Binding(self, model, key, TextRow, self._show)
        self._typist = Typist(self, self.binding, self.place_caret)

    def handles_history(self, event: QEvent) -> bool:
        return self._typist is not None and self._typist.handles(event, self.text)

    def place_caret(self, at: int) -> None:
        self.setFocus()
        self.setCursorPosition(utf16_length(self.text()[:at]))
        reveal(self)

    def _show(self, row: RowState) -> None:
        self.setAccessibleName(row.text)
        if self.text() != row.value:
            self.setText(row.value)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def _typed(self, text: str) -> None:
        assert self._typist
        text = without_lone_surrogates(text)
        to_the_end = utf16_length(text) - self.cursorPosition()
        self._typist.write(
            self.binding.data(ItemRole.EditRole),
            one_line(text),
            index_from_utf16(text, self.cursorPosition()),
        )
        if self.text() != text:
            # The model has mended what was typed, and the typing goes on where it was.
            self.setCursorPosition(max(0, utf16_length(self.text()) - to_the_end))


class TitleField(LineField):
    def __init__(self, model: FormModel, hint: str) -> None:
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
    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__("", 16)
        self._whose: object = None
        self.binding = Binding(self, model, key, EntryRow, self._show)
        self.textChanged.connect(self._report_draft)
        model.abandoned.connect(self._empty)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would pass Enter on, and a dialog would close.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit()
        else:
            super().keyPressEvent(event)

    def _empty(self) -> None:
        """Qt's `clear` would keep the undo history."""
        self.setText("")

    def _report_draft(self, text: str) -> None:
        if typing := self.binding.data(FormRole.TYPING):
            typing(without_lone_surrogates(text.strip()))

    def _show(self, row: RowState) -> None:
        if row.value != self._whose:
            self._whose = row.value
            self._empty()
        self.setAccessibleName(row.text)
        self.setPlaceholderText(row.text)

    def commit(self) -> None:
        if text := self.text().strip():
            self._empty()
            self.binding.write(one_line(without_lone_surrogates(text)))


class GrowingText(QTextEdit):
    # Qt sends events while the field is still being made.
    typist: Typist | None = None
    least_lines = 2

    def __init__(self, hint: str) -> None:
        super().__init__()
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setPlaceholderText(hint)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.cursorPositionChanged.connect(self._follow_caret_soon)
        self.document().documentLayout().documentSizeChanged.connect(self._resized)

    def event(self, event: QEvent) -> bool:
        if self.typist and self.typist.handles(event, self.source_text):
            return True
        return route_shortcut_key(event) or super().event(event)

    def source_text(self) -> str:
        """The text as the model stores it, which may differ from what is shown."""
        raise NotImplementedError

    def _follow_caret_soon(self) -> None:
        # Once it has grown, and the page with it.
        QTimer.singleShot(20, self, self._follow_caret)

    def _follow_caret(self) -> None:
        # After a dialog closes, the window may not be active again yet.
        if self.window().focusWidget() is self:
            self.ensureCursorVisible()
            reveal(self.viewport(), self.cursorRect().center())

    def _resized(self) -> None:
        if self.sizeHint().height() != self.height():
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        line = em(self)
        return QSize(
            12 * line,
            min(20 * line, max(self.least_lines * line + 6, int(self.document().size().height()))) + 12,
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * em(self), self.sizeHint().height())

    def whole_text(self) -> str:
        # toPlainText would turn a no-break space into a plain one.
        return without_lone_surrogates(self.document().toRawText().replace("\u2029", "\n"))


class TextField(GrowingText):
    def __init__(self, model: FormModel, key: str, hint: str = "") -> None:
        super().__init__(hint)
        self._value = ""
        self.binding = Binding(self, model, key, TextRow, self._show)
        self.typist = Typist(self, self.binding, self.place_caret)
        self.textChanged.connect(self._typed)

    def source_text(self) -> str:
        return self._value

    def place_caret(self, at: int) -> None:
        cursor = QTextCursor(self.document())
        cursor.setPosition(utf16_length(self.whole_text()[:at]))
        self.setFocus()
        self.setTextCursor(cursor)

    def _show(self, row: RowState) -> None:
        self.setAccessibleName(row.text)
        if row.value != self._value:
            self._value = row.value
            blocked = self.blockSignals(True)
            self.setPlainText(row.value)
            self.blockSignals(blocked)

    def _typed(self) -> None:
        text = self.whole_text().replace("\u2028", "\n")
        if text != self._value.replace("\r\n", "\n").replace("\r", "\n"):
            assert self.typist
            old, self._value = self._value, text
            self.typist.write(old, text, index_from_utf16(text, self.textCursor().position()))


class WrappingLine(TextField):
    """One line of text, for a narrow column."""

    least_lines = 0

    def __init__(self, model: FormModel, key: str, hint: str) -> None:
        super().__init__(model, key, hint)
        self.document().setDocumentMargin(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)
