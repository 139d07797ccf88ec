"""Lays out the parts of a sheet that shrink to one quiet link while they are empty, such as its notes."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.permissions import may_edit
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.layout.boxes import column, flow
from amber_sheet.ui.forms.layout.focus import put_caret
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

NOTE_LINKS = {"notes": "Add a note", "mc_notes": "Add a note for the MC"}


class Section(NamedTuple):
    """Holds a part of a sheet, and the link that stands for it while it is empty. Each hides itself."""

    content: QWidget
    link: QWidget


def sections(*parts: Section) -> QWidget:
    """Return the parts that have something in them, and below those one line with the others' links."""
    links = flow(*(part.link for part in parts), spacing=10)
    links.setContentsMargins(0, 4, 0, 0)
    return column(*(part.content for part in parts), links, spacing=4)


class NotesModel(SheetModel[Record]):
    """Says which of a record's notes have a field. One that had words keeps it while the sheet is in view."""

    shows_notes = True
    # The key of a note that has just been given its field.
    opened = Signal(str)

    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document, Record, id)
        self._kept: set[str] = set()

    def show(self, id: str) -> None:
        self._kept = set()
        super().show(id)

    def follow(self, changes: Changes) -> bool:
        if was := changes.before.records.get(self.id):
            self._kept |= {key for key in NOTE_LINKS if getattr(was, key)}
        return True

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        for key, link in NOTE_LINKS.items():
            is_asked_for = key == "notes" and isinstance(record, Character) and record.npc
            has_field = bool(getattr(record, key)) or key in self._kept or is_asked_for
            is_allowed = may_edit(c, type(record), key)
            yield Row(f"has:{key}", "", shown=has_field and is_allowed)
            yield ButtonRow(f"add:{key}", link, partial(self._open, key), shown=is_allowed and not has_field)

    def _open(self, key: str) -> None:
        self._kept.add(key)
        self.refresh()
        self.opened.emit(key)


def note_sections(
    model: NotesModel, fields: FormModel, bare_names: FormModel, *, plain: bool
) -> list[Section]:
    """Return the sections for a record's notes and the MC's. `plain` fields look like text until touched."""
    notes = {key: NoteField(model.document, fields, key) for key in NOTE_LINKS}
    for field in notes.values():
        field.setProperty("plain", plain)
        field.least_lines = 1 if plain else 2
    model.opened.connect(lambda key: put_caret(notes[key]))
    contents = {
        "notes": (section("Notes"), notes["notes"], Caption(bare_names, "bare-names", "alarm")),
        "mc_notes": (section("For the MC", Label("never handed out", "muted")), notes["mc_notes"]),
    }
    return [
        Section(
            shown_with(model, f"has:{key}", column(*content, spacing=4)),
            Button(model, f"add:{key}", "small-link"),
        )
        for key, content in contents.items()
    ]
