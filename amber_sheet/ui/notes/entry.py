"""The one-line field for a quick note, in which @ offers records to mention."""

from typing import cast

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent

from amber_sheet.presentation.notes.editing import Selection
from amber_sheet.rules.model.mention_syntax import rekeyed
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.text.spans import index_from_utf16, utf16_length
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.controls.fields import EntryField
from amber_sheet.ui.notes.suggestions import Suggestions


class NoteEntry(EntryField):
    """Shows a mention as `[[Name]]` until Enter submits the note."""

    _suggestions: Suggestions | None = None

    def __init__(self, document: Document, model: FormModel, key: str) -> None:
        super().__init__(model, key)
        self._document = document
        self.textEdited.connect(self._suggest)

    def _selection(self) -> Selection:
        caret = index_from_utf16(self.text(), self.cursorPosition())
        return Selection(self.text(), caret, caret)

    def _suggest(self) -> None:
        if self._suggestions is None and self.text().endswith(("@", "[["), 0, self._selection().end):
            self._suggestions = Suggestions(self, self._document, self._selection)
            self._suggestions.chosen.connect(self._take)
        if self._suggestions:
            self._suggestions.follow(self._selection(), self.cursorRect())

    def _take(self, edit: Selection) -> None:
        readable = Mentions(self._document.campaign).by_name
        before = rekeyed(edit.note[: edit.end], readable)
        self.setText(before + edit.note[edit.end :])
        self.setCursorPosition(utf16_length(before))

    def event(self, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and self._suggestions and self._suggestions.handle_list_key(cast(QKeyEvent, event)):
            event.accept()
            return True
        return super().event(event)
