"""The field for a note: formatted for reading, its source for editing, and mentions as names in both."""

import re
from collections.abc import Callable, Iterator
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
    QPaintEvent,
    QShowEvent,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QApplication, QTextEdit

from amber_sheet.presentation.notes.editing import (
    NoteLine,
    Selection,
    ShownNote,
    at_next_cell,
    inserted,
    read_line,
    secret_stretch,
    with_emphasis_toggled,
    with_secret_toggled,
    with_tick_toggled,
)
from amber_sheet.presentation.notes.links import LINE_END, linker
from amber_sheet.presentation.notes.lists import with_indent_changed, with_new_line
from amber_sheet.presentation.notes.parsing import stretches_of
from amber_sheet.presentation.notes.plain import find_words
from amber_sheet.rules.building.keeping_secrets import are_passages_read, moved_under_for_the_mc
from amber_sheet.rules.building.slips import are_notes_read
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import keys_in
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.text.spans import index_from_utf16, shared_ends, utf16_length
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import TextRow
from amber_sheet.ui.forms.binding.typing_steps import Typist
from amber_sheet.ui.forms.controls.fields import GrowingText, without_lone_surrogates
from amber_sheet.ui.forms.controls.labels import set_look
from amber_sheet.ui.forms.controls.outside import open_outside
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.forms.layout.speech import is_listening
from amber_sheet.ui.forms.layout.timers import timer
from amber_sheet.ui.notes.highlighter import NoteHighlighter
from amber_sheet.ui.notes.reading import (
    ADDRESS,
    RECORD,
    SIGN,
    NoteWriter,
    cursor_at_line,
    look_after,
    paint_quotes,
    read_so_far,
    secret_shade,
)
from amber_sheet.ui.notes.suggestions import Suggestions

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
ENDLESS_WORD = re.compile(r"(?<!\S)\S{2000}")
MOST_SHADED = 200
COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class NoteField(GrowingText):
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
        super().__init__(hint)
        self._of = of
        self._source, self._hint, self._editing = document, hint, False
        self._link = linker(document.campaign)
        self._read: dict[str, NoteLine] = {}
        self._note = ""
        self._projection: ShownNote | None = None
        self._looks = NoteHighlighter(self)
        # A long note is laid out for reading a stretch at a time, so that the window never waits for it.
        self._unread: Iterator[object] = iter(())
        self._read_on = timer(self, 0, self._lay_out_more)
        self._drawn_for: object = None
        self._suggestions: Suggestions | None = None
        # Tab indents a list item, unless the user is only passing through or has pressed Escape.
        self._tab_leaves, self._has_just_shifted = True, False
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

    def _follow_names(self, changes: Changes) -> None:
        if changes.names:
            old, self._link, self._read = self._link, linker(changes.after), {}
            if any(old(key) != self._link(key) for key in set(keys_in(self._note))):
                self._draw(self._note)

    @property
    def _shown(self) -> ShownNote:
        if self._projection is None:
            sources = LINE_END.split(self._note)
            self._read = {line: self._read.get(line) or read_line(line, self._link) for line in sources}
            self._projection = ShownNote(self._note, [self._read[line] for line in sources])
        return self._projection

    def _draw(self, note: str) -> None:
        self._note, self._projection, blocked = note, None, self.blockSignals(True)
        # Qt's search for a place to break is very slow in a word without end.
        wraps = QTextOption.WrapMode
        self.setWordWrapMode(
            wraps.WrapAnywhere if ENDLESS_WORD.search(note) else wraps.WrapAtWordBoundaryOrAnywhere
        )
        (self._draw_source if self._editing else self._draw_for_reading)()
        self.blockSignals(blocked)

    def _draw_source(self) -> None:
        """Replace only the text that differs, which keeps long notes fast and an input method at its work."""
        lines = self._shown.lines
        first, same = shared_ends(self._looks.lines, lines, len(lines))
        old, new, self._looks.lines = self.whole_text(), self._shown.text, lines
        if old != new:
            start, tail = shared_ends(old, new, len(new))
            self._cursor_selecting(old, start, len(old) - tail).insertText(new[start : len(new) - tail])
        if self._looks.document() is None:
            self._looks.setDocument(self.document())
        self._looks.restyle({*range(first, len(lines) - same), self.textCursor().blockNumber()})
        shaded = []
        for passage in passages_in(self._note)[:MOST_SHADED]:
            shaded.append(shade := QTextEdit.ExtraSelection())
            shade.cursor = self._cursor_selecting(new, *map(self._shown.in_text, passage[:2]))
            shade.format.setBackground(secret_shade())
        self.setExtraSelections(shaded)

    def _draw_for_reading(self) -> None:
        self._empty()
        self._drawn_for = colour("ink"), em(self)
        writer = NoteWriter(self.document(), self._link, em(self))
        self._unread = writer.write_in_steps(stretches_of(self._note))
        self._lay_out_more()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _lay_out_more(self) -> None:
        blocked = self.blockSignals(True)
        is_more = next(self._unread, self) is not self
        self.blockSignals(blocked)
        (self._read_on.start if is_more else self._read_on.stop)()

    def _lay_out_past(self, line: int) -> None:
        while self._read_on.isActive() and self.document().lastBlock().userState() <= line:
            self._lay_out_more()

    def _empty(self) -> None:
        self._unread, self._looks.lines = iter(()), []
        self._looks.setDocument(None)
        self.setExtraSelections([])
        self.document().clear()

    def _redraw_in_place(self, note: str) -> None:
        at, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
        line = self.cursorForPosition(self.viewport().rect().bottomRight()).block().userState()
        self._draw(note)
        self._lay_out_past(line)
        (cursor := self.textCursor()).setPosition(min(at, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)

    def _cursor_selecting(self, text: str, start: int, end: int) -> QTextCursor:
        """`text` is what the field shows, and the offsets are Python's, not Qt's."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(utf16_length(text[:start]))
        cursor.setPosition(utf16_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selection(self) -> Selection:
        cursor, shown = self.textCursor(), self._shown
        ends = cursor.selectionStart(), cursor.selectionEnd()
        if self._editing:
            return shown.selection(*(index_from_utf16(shown.text, at) for at in ends))
        return self._read_selection() or Selection(self._note, *[self._in_source(ends[1])] * 2)

    def _read_selection(self) -> Selection | None:
        """The source of what is selected in the reading view, if that can be told."""
        cursor, start, end = self.textCursor(), QTextCursor(self.document()), QTextCursor(self.document())
        if self._editing or not cursor.hasSelection():
            return None
        start.setPosition(cursor.selectionStart())
        end.setPosition(cursor.selectionEnd())
        if start.atStart() and end.atEnd():
            return Selection(self._note, 0, len(self._note))
        return self._shown.read_selection(read_so_far(start), read_so_far(end), cursor.selectedText())

    def _in_source(self, position: int) -> int:
        """About where in the source a position of the reading view is."""
        (cursor := QTextCursor(self.document())).setPosition(position)
        return len(self._note) if cursor.atEnd() else self._shown.near(*read_so_far(cursor))

    def _select(self, edit: Selection) -> None:
        """The offsets of `edit` are into the source."""
        cursor = self._cursor_selecting(
            self._shown.text, self._shown.in_text(edit.start), self._shown.in_text(edit.end)
        )
        now = self.textCursor()
        if (cursor.anchor(), cursor.position()) != (now.anchor(), now.position()):
            self.setTextCursor(cursor)

    def source_text(self) -> str:
        return self._note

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
        """Whether players read what is typed at the caret."""
        of, (note, _, at) = self._of(), self._selection()
        is_open = isinstance(of, Campaign) or (of is not None and are_notes_read(self._source.campaign, of))
        return is_open and not any(one.start < at <= one.words_end for one in passages_in(note))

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

    def _set_editing(self, editing: bool) -> None:
        if self._editing == (editing := editing and not self.isReadOnly()):
            return
        selection, height = self._selection(), self.cursorRect().top()
        self._editing, blocked = editing, self.blockSignals(True)
        self._empty()
        self._draw(self._note)
        if editing:
            self._select(selection)
        else:
            line = len(LINE_END.findall(self._note, 0, selection.end))
            self._lay_out_past(line)
            self.setTextCursor(cursor_at_line(self.document(), line))
        self.blockSignals(blocked)
        # What was being read stays where the eye is.
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - height)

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

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._editing and ">" in self._note:
            paint_quotes(self, em(self))
        super().paintEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self._follow_theme()

    def _follow_theme(self) -> None:
        if self._note and self._drawn_for != (colour("ink"), em(self)):
            self._looks.lines, self._drawn_for = [], (colour("ink"), em(self))
            self._redraw_in_place(self._note)

    def showEvent(self, event: QShowEvent) -> None:
        # Qt scrolls a new field to its caret, which is at the end.
        scrolled = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(scrolled)
        self._follow_theme()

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
