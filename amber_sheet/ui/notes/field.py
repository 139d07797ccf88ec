"""Provides the text field for a note, which shows formatted text for reading and Markdown for editing.

In both modes, a link to a record is shown as the record's name.
"""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from amber_sheet.presentation.notes.editing import (
    Edit,
    ShownNote,
    inserted,
    rendered,
    with_emphasis_toggled,
    with_tick_toggled,
)
from amber_sheet.presentation.notes.lists import with_indent_changed, with_new_line
from amber_sheet.presentation.notes.markup import LINE_END, NoteLine, Piece, find_words, linker, read_line
from amber_sheet.rules.changes import Changes
from amber_sheet.text.spans import index_from_utf16, shared_ends, utf16_length
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import TextRow
from amber_sheet.ui.forms.binding.typing_steps import Typist
from amber_sheet.ui.forms.controls.fields import GrowingText, without_lone_surrogates
from amber_sheet.ui.forms.controls.labels import set_look
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.speech import is_listening
from amber_sheet.ui.notes.highlighter import NoteHighlighter
from amber_sheet.ui.notes.suggestions import Suggestions

# Copied text has names. This goes with it, so that pasting in another note keeps the links.
SOURCE = "application/x-amber-sheet-note"
HINT = "@ mentions anyone or anything"
Reason = Qt.FocusReason
COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class NoteField(GrowingText):
    def __init__(self, document: Document, model: FormModel, key: str, hint: str = HINT) -> None:
        super().__init__(hint)
        self._source, self._hint, self._editing = document, hint, False
        self._link = linker(document.campaign)
        self._read: dict[str, NoteLine] = {}
        self._shown = ShownNote("", [NoteLine("", ())])
        self._looks = NoteHighlighter(self.document())
        self._suggestions: Suggestions | None = None
        # Tab indents a list item, unless the user is only passing through or has pressed Escape.
        self._tab_leaves = True
        self.setTabStopDistance(1.5 * em(self))
        self.setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        self.binding = Binding(self, model, key, TextRow, self._show)
        self.typist = Typist(self, self.binding, self.place_caret)
        self.textChanged.connect(self._store_typing)
        document.changed.connect(self._follow_names)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

    def _show(self, row: RowState) -> None:
        self.setAccessibleName(row.text)
        if self.isReadOnly() == row.writable:
            self.setReadOnly(not row.writable)
            self.setPlaceholderText(self._hint if row.writable else "")
            set_look(self, "" if row.writable else "read")
        if row.value != self._shown.note:
            self._draw(row.value)

    def _follow_names(self, changes: Changes) -> None:
        """Redraw the mentions when the names of records change."""
        if changes.names:
            self._link, self._read = linker(changes.after), {}
            if "[[" in self._shown.note:
                self._draw(self._shown.note)

    def _draw(self, note: str) -> None:
        """Display `note`, replacing only the part of the widget's text that differs.

        Replacing so little keeps long notes fast, and does not interrupt typing through an input method
        (IME).
        """
        sources = LINE_END.split(note)
        self._read = {line: self._read.get(line) or read_line(line, self._link) for line in sources}
        lines = [self._read[line] for line in sources]
        lines = lines if self._editing else list(map(rendered, lines))
        first, same = shared_ends(self._looks.lines, lines, len(lines))
        self._shown, self._looks.lines = ShownNote(note, lines), lines
        old, new, blocked = self.whole_text(), self._shown.text, self.blockSignals(True)
        if old != new:
            start, tail = shared_ends(old, new, len(new))
            cursor = self._cursor_selecting(old, start, len(old) - tail)
            cursor.insertText(new[start : len(new) - tail])
        self._looks.restyle({*range(first, len(lines) - same), self.textCursor().blockNumber()})
        self.blockSignals(blocked)

    def _cursor_selecting(self, text: str, start: int, end: int) -> QTextCursor:
        """Return a Qt cursor that selects `text[start:end]`, where `text` is the displayed text."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(utf16_length(text[:start]))
        cursor.setPosition(utf16_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selection(self) -> Edit:
        """Return the note's stored text, with the selection's start and end as offsets into that text."""
        cursor, shown = self.textCursor(), self._shown
        ends = (index_from_utf16(shown.text, at) for at in (cursor.selectionStart(), cursor.selectionEnd()))
        return shown.selection(*ends)

    def _select(self, edit: Edit) -> None:
        """Select the displayed text that matches the range in `edit`.

        That range is given as offsets into the note's stored text, which includes markup.
        """
        cursor = self._cursor_selecting(
            self._shown.text, self._shown.in_text(edit.start), self._shown.in_text(edit.end)
        )
        now = self.textCursor()
        if (cursor.anchor(), cursor.position()) != (now.anchor(), now.position()):
            self.setTextCursor(cursor)

    def source_text(self) -> str:
        """Return the note as it is stored, with its markup."""
        return self._shown.note

    def place_caret(self, at: int) -> None:
        """Start editing, with the caret at position `at` in the note's source."""
        self.setFocus()
        self._set_editing(True)
        at = min(at, len(self._shown.note))
        self._select(Edit(self._shown.note, at, at))
        self.ensureCursorVisible()
        self._follow_caret_soon()

    def select_words(self, words: str) -> bool:
        """Select the first place where these words stand, and bring it into view. Say if there is one."""
        if not find_words(self._shown.text, words):
            return False
        self.setFocus()
        self._set_editing(True)
        if found := find_words(self._shown.text, words):
            self.setTextCursor(self._cursor_selecting(self._shown.text, *found))
        self._follow_caret_soon()
        return True

    def _store(self, edit: Edit) -> None:
        """Write the edited note to the model, if it differs."""
        if self.typist and edit.note != self._shown.note:
            self.typist.write(self._shown.note, edit.note, edit.end)

    def _store_and_select(self, edit: Edit) -> None:
        """Write the edited note to the model and, if the write succeeds, select the range in `edit`."""
        self._store(edit)
        if self.whole_text() != self._shown.text:
            self._draw(self._shown.note)
        if self._shown.note == edit.note:
            self._select(edit)
            self.ensureCursorVisible()
            self._follow_caret_soon()

    def _store_typing(self) -> None:
        if (text := self.whole_text()) != self._shown.text:
            self._store_and_select(
                self._shown.typed(text, index_from_utf16(text, self.textCursor().position()))
            )
            self._suggest()

    def _suggest(self) -> None:
        """Open, narrow or close the list of records to mention, to suit the text before the caret."""
        edit = self._selection()
        if self._suggestions is None and edit.note.endswith(("@", "[["), 0, edit.end):
            self._suggestions = Suggestions(self, self._source, self._selection)
            self._suggestions.chosen.connect(self._store_and_select)
        if self._suggestions:
            self._suggestions.follow(edit, self.cursorRect())

    def change(self, how: Callable[[Edit], Edit]) -> None:
        """Enter editing mode, and change the note with the function `how`.

        `how` takes the note's text and selection, and returns the new text and selection.
        """
        self.setFocus()
        self._set_editing(True)
        self._store_and_select(how(self._selection()))
        self._suggest()

    def _set_editing(self, editing: bool) -> None:
        """Switch between the note's source and its rendered form. A read-only note stays rendered."""
        if self._editing != (editing := editing and not self.isReadOnly()):
            selection, self._editing = self._selection(), editing
            self._draw(selection.note)
            if editing:
                self._select(selection)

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
        """Stop editing once another widget in this window has the focus.

        Editing continues if the focus has only moved to a menu or to another window.
        """
        if self._editing and self.window().focusWidget() is not self:
            self._set_editing(False)

    def _piece_under(self, point: QPoint) -> Piece | None:
        cursor = self.cursorForPosition(point)
        at, place = index_from_utf16(self._shown.text, cursor.position()), self.cursorRect(cursor)
        if at and point.x() < place.left():
            at -= 1
        return self._shown.piece_at(at) if place.top() <= point.y() <= place.bottom() else None

    def _action_at(self, event: QMouseEvent) -> Callable[[], object] | None:
        """Return a function that carries out a click at this position, or None if it has no effect.

        A click opens a linked record or toggles a tick box. While the note is being edited, Ctrl must be
        held.
        """
        point = event.position().toPoint()
        piece = self._piece_under(point)
        if piece is None or (self._editing and not event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            return None
        if piece.record is not None:
            return partial(self._source.navigator.wants_view.emit, piece.record)
        at = self._shown.in_note(index_from_utf16(self._shown.text, self.cursorForPosition(point).position()))
        note = (
            with_tick_toggled(Edit(self._shown.note, at, at)).note
            if piece.kind == "opening"
            else self._shown.note
        )
        return (
            partial(self._store, Edit(note, at, at))
            if note != self._shown.note and not self.isReadOnly()
            else None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if self._action_at(event) else shapes.IBeamCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (action := self._action_at(event)):
            self.clearFocus()
            self._set_editing(False)
            action()
        else:
            super().mousePressEvent(event)
            self._set_editing(True)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._looks.follow_theme()

    def showEvent(self, event: QShowEvent) -> None:
        # Qt scrolls a new field to its caret, which is at the end.
        scrolled = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(scrolled)
        self._looks.follow_theme()

    def event(self, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)
        if pressed and self._suggestions and self._suggestions.handle_list_key(cast(QKeyEvent, event)):
            event.accept()
            return True
        return (pressed and self._indents(cast(QKeyEvent, event))) or super().event(event)

    def _indents(self, event: QKeyEvent) -> bool:
        """Move a list item in for Tab or out for Shift+Tab, and say whether the key was used up."""
        if event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            if event.key() != Qt.Key.Key_Shift:
                self._tab_leaves = event.key() == Qt.Key.Key_Escape
            return False
        if self._tab_leaves or not self._editing or event.modifiers() & COMMANDING:
            return False
        if moved := with_indent_changed(self._selection(), deeper=event.key() == Qt.Key.Key_Tab):
            self._store_and_select(moved)
            event.accept()
        return moved is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._set_editing(True)
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and (self.isReadOnly() or event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            self._use_what_is_at_the_caret()
        elif self.isReadOnly():
            super().keyPressEvent(event)
        elif enter:
            self.change(with_new_line)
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

    def _use_what_is_at_the_caret(self) -> None:
        """Open the record mentioned at the caret, or else toggle the line's tick box."""
        at = index_from_utf16(self._shown.text, self.textCursor().position())
        pieces = (self._shown.piece_at(place) for place in (at, max(0, at - 1)))
        if record := next((piece.record for piece in pieces if piece and piece.record), None):
            self._source.navigator.wants_view.emit(record)
        elif not self.isReadOnly():
            self.change(with_tick_toggled)

    def createMimeDataFromSelection(self) -> QMimeData:
        data, (note, start, end) = QMimeData(), self._selection()
        data.setText(self.textCursor().selectedText().replace("\u2029", "\n"))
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
    """Edits a note of one paragraph. Enter emits `entered`, unless it picks a mention."""

    entered = Signal()
    least_lines = 1

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not (self._suggestions and self._suggestions.handle_list_key(event)):
            self.entered.emit()
