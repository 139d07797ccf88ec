"""The field for a note, which turns keys, clicks and pastes into edits of its source."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QMimeData, Qt, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication

from amber_sheet.presentation.notes.editing import (
    Selection,
    at_next_cell,
    inserted,
    secret_stretch,
    with_emphasis_toggled,
    with_secret_toggled,
    with_tick_toggled,
)
from amber_sheet.presentation.notes.links import LINE_END
from amber_sheet.presentation.notes.lists import with_indent_changed, with_new_line
from amber_sheet.presentation.notes.plain import find_words
from amber_sheet.rules.building.keeping_secrets import are_passages_read, moved_under_for_the_mc
from amber_sheet.rules.building.slips import is_read_at
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Record
from amber_sheet.text.spans import index_from_utf16
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import TextRow
from amber_sheet.ui.forms.binding.typing_steps import Typist
from amber_sheet.ui.forms.controls.fields import without_lone_surrogates
from amber_sheet.ui.forms.controls.labels import set_look
from amber_sheet.ui.forms.controls.outside import open_outside
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.speech import is_listening
from amber_sheet.ui.notes.reading import (
    ADDRESS,
    RECORD,
    SIGN,
    look_after,
)
from amber_sheet.ui.notes.suggestions import Suggestions
from amber_sheet.ui.notes.view import NoteView

# Copied text has names. This goes with it, so that pasting in another note keeps the links.
SOURCE = "application/x-amber-sheet-note"
HINT = "@ mentions anyone or anything"
Reason = Qt.FocusReason
Action = Callable[[], object]
# These leave a note in its reading view.
READING_KEYS = {
    getattr(Qt.Key, f"Key_{name}")
    for name in [
        "Left",
        "Right",
        "Up",
        "Down",
        "Home",
        "End",
        "PageUp",
        "PageDown",
        "Escape",
        "Shift",
        "Control",
        "Alt",
        "Meta",
        "Insert",
        "CapsLock",
    ]
}
READING_COMMANDS = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.SelectAll
COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class NoteField(NoteView):
    def __init__(
        self,
        document: Document,
        model: FormModel,
        key: str,
        hint: str = HINT,
        *,
        of: Callable[[], Record | Campaign | None] = lambda: None,
    ) -> None:
        """`of` gives what the note belongs to, for a note that players may come to read."""
        super().__init__(document, hint)
        self._of, self._source, self._hint = of, document, hint
        self._suggestions: Suggestions | None = None
        # Tab indents a list item, unless the user is only passing through or has pressed Escape.
        self._tab_leaves, self._has_just_shifted = True, False
        self.setTabStopDistance(1.5 * em(self))
        self.setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        self.binding = Binding(self, model, key, TextRow, self._show)
        self.typist = Typist(self, self.binding, self.place_caret)
        self.textChanged.connect(self._store_typing)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

    def _show(self, row: RowState) -> None:
        self.setAccessibleName(row.text)
        if self.isReadOnly() == row.writable:
            self.setReadOnly(not row.writable)
            if not row.writable:
                self.setTextInteractionFlags(
                    Qt.TextInteractionFlag.TextSelectableByMouse
                    | Qt.TextInteractionFlag.TextSelectableByKeyboard
                )
                self._set_editing(False)
            self.setPlaceholderText(self._hint if row.writable else "")
            set_look(self, "" if row.writable else "read")
        if len(row.value) == len(self._note) and not self._editing:
            # A box has been ticked, or else nothing has changed.
            if row.value != self._note:
                self._redraw_in_place(row.value)
        elif row.value != self._note:
            self._draw(row.value)

    def place_caret(self, at: int) -> None:
        """Start editing, with the caret at this offset into the source."""
        self.setFocus()
        self._set_editing(True)
        at = min(at, len(self._note))
        if self._editing:
            self._select(Selection(self._note, at, at))
        self.ensureCursorVisible()
        self._follow_caret_soon()

    def select_words(self, words: str) -> bool:
        """Select these words where they first stand, and say whether they were found."""
        if not find_words(self._shown.text, words):
            return False
        self.setFocus()
        self._set_editing(True)
        if found := find_words(text := self.whole_text(), words):
            self.setTextCursor(self._cursor_selecting(text, *found))
        self._follow_caret_soon()
        return True

    def _store(self, edit: Selection) -> None:
        if self.typist and edit.note != self._note:
            self.typist.write(self._note, edit.note, edit.end)

    def _store_and_select(self, edit: Selection) -> None:
        self._store(edit)
        if self.whole_text() != self._shown.text:
            self._draw(self._note)
        if self._note == edit.note:
            self._select(edit)
            self.ensureCursorVisible()
            self._follow_caret_soon()

    def _store_typing(self) -> None:
        if not self._editing:
            # Nothing but the source is ever edited.
            self._draw(self._note)
        elif (text := self.whole_text()) != self._shown.text:
            self._store_and_select(
                self._shown.typed(text, index_from_utf16(text, self.textCursor().position()))
            )
            self._suggest()

    def _suggest(self) -> None:
        edit = self._selection()
        if self._suggestions is None and edit.note.endswith(("@", "[["), 0, edit.end):
            self._suggestions = Suggestions(self, self._source, self._selection, self._is_read)
            self._suggestions.chosen.connect(self._store_and_select)
        if self._suggestions:
            self._suggestions.follow(edit, self.cursorRect())

    def change(self, how: Callable[[Selection], Selection]) -> None:
        self.setFocus()
        self._set_editing(True)
        self._store_and_select(how(self._selection()))
        self._suggest()

    def _is_read(self) -> bool:
        note, _, at = self._selection()
        return is_read_at(self._source.campaign, self._of(), note, at)

    def make_secret(self) -> None:
        of = self._of()
        if not (isinstance(of, Record) and are_passages_read(self._source.campaign, of)):
            self.change(with_secret_toggled)
            return
        _, start, end = secret_stretch(self._selection())
        if self._note[start:end].strip():
            move = partial(moved_under_for_the_mc, id=of.id, start=start, end=end)
            self._source.apply("Moved it under For the MC, since the player reads this note", move, of.id)
        else:
            self._source.said.emit("Select the words to keep from the player")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._tab_leaves = event.reason() in (Reason.TabFocusReason, Reason.BacktabFocusReason)
        # A click may be on a link or a box, so it is left to the press.
        # Orca does not name a field whose text changes as the focus comes, so there it is left to a key.
        if (
            event.reason() not in (Reason.MouseFocusReason, Reason.ActiveWindowFocusReason)
            and not is_listening()
        ):
            self._set_editing(True)
            self._follow_caret_soon()

    def _follow_focus(self) -> None:
        """Editing goes on if the focus has only moved to a menu or to another window."""
        if self._editing and self.window().focusWidget() is not self:
            self._set_editing(False)

    def _action_under(self, event: QMouseEvent) -> Action | None:
        point = event.position().toPoint()
        place = self.cursorRect(cursor := self.cursorForPosition(point))
        is_held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if not place.top() <= point.y() <= place.bottom() or (self._editing and not is_held):
            return None
        if point.x() < place.left() and not cursor.atBlockStart():
            cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
        elif cursor.atBlockEnd():
            return None
        is_on_sign = (
            cursor.positionInBlock() < len("- [ ]") if self._editing else look_after(cursor).hasProperty(SIGN)
        )
        return self._link_at(cursor) or (self._tick_at(cursor) if is_on_sign else None)

    def _link_at(self, cursor: QTextCursor) -> Action | None:
        if self._editing:
            piece = self._shown.piece_at(index_from_utf16(self._shown.text, cursor.position()))
            record, address = piece and piece.link and piece.link.record, ""
        else:
            record, address = (look_after(cursor).stringProperty(key) for key in (RECORD, ADDRESS))
        if record:
            return partial(self._source.navigator.wants_view.emit, record)
        return partial(open_outside, QUrl(address)) if address else None

    def _tick_at(self, cursor: QTextCursor) -> Action | None:
        block = cursor.block()
        at = self._shown.near(block.blockNumber() if self._editing else block.userState(), "")
        ticked = with_tick_toggled(Selection(self._note, at, at))
        return partial(self._store, ticked) if ticked.note != self._note and not self.isReadOnly() else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes = Qt.CursorShape
        self.viewport().setCursor(
            shapes.PointingHandCursor if self._action_under(event) else shapes.IBeamCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (action := self._action_under(event)):
            self.clearFocus()
            self._set_editing(False)
            action()
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # Not at the press, or the text would move under a drag.
        self._has_just_shifted = not self._editing
        if self.hasFocus() and (not self.textCursor().hasSelection() or self._read_selection()):
            self._set_editing(True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._has_just_shifted and self._editing:
            # The first click showed the source, so other words are under the pointer now.
            (cursor := self.textCursor()).select(QTextCursor.SelectionType.WordUnderCursor)
            self.setTextCursor(cursor)
        else:
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._set_editing(True)
        super().contextMenuEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() or event.preeditString():
            self._set_editing(True)
        super().inputMethodEvent(event)

    def event(self, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)
        if pressed and self._suggestions and self._suggestions.handle_list_key(cast(QKeyEvent, event)):
            event.accept()
            return True
        return (pressed and self._indents(cast(QKeyEvent, event))) or super().event(event)

    def _indents(self, event: QKeyEvent) -> bool:
        """Move to the next cell, or move a list item in or out, and say whether the key was used up."""
        if event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            if event.key() != Qt.Key.Key_Shift:
                self._tab_leaves = event.key() == Qt.Key.Key_Escape
            return False
        if self._tab_leaves or not self._editing or event.modifiers() & COMMANDING:
            return False
        edit, is_tab = self._selection(), event.key() == Qt.Key.Key_Tab
        if moved := (at_next_cell(edit) if is_tab else None) or with_indent_changed(edit, deeper=is_tab):
            self._store_and_select(moved)
            event.accept()
        return moved is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if enter and (is_held or not self._editing):
            (self._action_at_caret() or partial(self._set_editing, True))()
            return
        if event.key() == Qt.Key.Key_Escape and self._editing:
            self._set_editing(False)
            return
        if event.key() not in READING_KEYS and not any(map(event.matches, READING_COMMANDS)):
            self._set_editing(True)
        if not self._editing:
            super().keyPressEvent(event)
        elif enter:
            self.change(with_new_line)
        elif event.key() == Qt.Key.Key_Slash and is_held:
            self.make_secret()
        elif event.matches(QKeySequence.StandardKey.Bold):
            self.change(partial(with_emphasis_toggled, stars="**"))
        elif event.matches(QKeySequence.StandardKey.Italic):
            self.change(partial(with_emphasis_toggled, stars="*"))
        elif (
            self.textCursor().hasSelection() and event.text().isalnum() and not event.modifiers() & COMMANDING
        ):
            # The text alone would not show that a mention was typed over with its own first letter.
            self.change(partial(inserted, text=event.text()))
        else:
            super().keyPressEvent(event)

    def _action_at_caret(self) -> Action | None:
        cursor, before = self.textCursor(), self.textCursor()
        if not before.atBlockStart():
            before.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
        return self._link_at(cursor) or self._link_at(before) or self._tick_at(cursor)

    def createMimeDataFromSelection(self) -> QMimeData:
        data, (note, start, end) = QMimeData(), self._selection()
        data.setText(self.textCursor().selection().toPlainText())
        data.setData(SOURCE, note[start:end].encode())
        return data

    def canInsertFromMimeData(self, data: QMimeData) -> bool:
        return data.hasText() or data.hasHtml()

    def insertFromMimeData(self, data: QMimeData) -> None:
        text = bytes(data.data(SOURCE).data()).decode(errors="replace")
        if not text and data.hasHtml():
            # Its libraries are slow to load, and most sittings paste nothing.
            from amber_sheet.presentation.notes.pasted_html import note_from_html  # noqa: PLC0415

            text = note_from_html(data.html()) or ""
        text = without_lone_surrogates(text or data.text())
        self.change(partial(inserted, text=LINE_END.sub("\n", text)))


class NoteLineField(NoteField):
    entered = Signal()
    least_lines = 1

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not (self._suggestions and self._suggestions.handle_list_key(event)):
            self.entered.emit()
