"""Shows a note, formatted for reading or as its source, and maps places in either to the source."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QEvent
from PySide6.QtGui import (
    QPaintEvent,
    QShowEvent,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextEdit

from amber_sheet.presentation.notes.editing import (
    NoteLine,
    Selection,
    ShownNote,
    read_line,
)
from amber_sheet.presentation.notes.links import LINE_END, linker
from amber_sheet.presentation.notes.parsing import stretches_of
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.mention_syntax import keys_in
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.text.spans import index_from_utf16, shared_ends, utf16_length
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.controls.fields import GrowingText
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.forms.layout.timers import timer
from amber_sheet.ui.notes.highlighter import NoteHighlighter
from amber_sheet.ui.notes.reading import (
    NoteWriter,
    cursor_at_line,
    paint_quotes,
    read_so_far,
    secret_shade,
)

ENDLESS_WORD = re.compile(r"(?<!\S)\S{2000}")
MOST_SHADED = 200


class NoteView(GrowingText):
    def __init__(self, document: Document, hint: str) -> None:
        super().__init__(hint)
        self._editing = False
        self._link = linker(document.campaign)
        self._read: dict[str, NoteLine] = {}
        self._note = ""
        self._projection: ShownNote | None = None
        self._looks = NoteHighlighter(self)
        # A long note is laid out for reading a stretch at a time, so that the window never waits for it.
        self._unread: Iterator[object] = iter(())
        self._read_on = timer(self, 0, self._lay_out_more)
        self._drawn_for: object = None
        document.changed.connect(self._follow_names)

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
