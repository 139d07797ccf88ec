"""The parts of a sheet that shrink to one quiet link while they are empty, such as its notes."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.sentences.audience_text import notes_heading
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.rules.permissions import McOnly, allowed, may_edit
from amber_sheet.rules.sheets.holdings import is_held_by_a_player
from amber_sheet.rules.sheets.visibility import can_be_known
from amber_sheet.text.grammar import uncapital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.layout.boxes import column, flow, row, ruled
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.notes.tools import secret_button
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

NOTE_FIELDS = ("notes", "mc_notes")


class Section(NamedTuple):
    """A part of a sheet, and the link that stands for it while it is empty. Each hides itself."""

    content: QWidget
    link: QWidget


def sections(*parts: Section) -> QWidget:
    links = flow(*(part.link for part in parts), spacing=10)
    links.setContentsMargins(0, 4, 0, 0)
    return column(*(part.content for part in parts), links, spacing=4)


class NotesModel(SheetModel[Record]):
    """Which of a record's notes have a field. One that had words keeps it while the sheet is in view."""

    shows_notes = True
    # The key of a note that has just been given its field.
    opened = Signal(str)

    def __init__(self, document: Document, id: str, open: Iterable[str] = ()) -> None:
        super().__init__(document, Record, id)
        self._kept = set(open)
        document.navigator.wants_mc_notes.connect(self._open_for_the_mc)

    def _open_for_the_mc(self, id: str) -> None:
        if id == self.id:
            self._open("mc_notes")

    def show(self, id: str) -> None:
        self._kept = set()
        super().show(id)

    def follow(self, changes: Changes) -> bool:
        if was := changes.before.records.get(self.id):
            self._kept |= {key for key in NOTE_FIELDS if getattr(was, key)}
        return True

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        is_the_mcs = allowed(c, McOnly.KEEP_SECRETS) and not is_held_by_a_player(c, record)
        keys = [
            key
            for key in (NOTE_FIELDS[::-1] if is_the_mcs else NOTE_FIELDS)
            if may_edit(c, type(record), key)
        ]
        open = self._kept | {key for key in NOTE_FIELDS if getattr(record, key)}
        if isinstance(record, Character) and record.npc:
            open |= set(NOTE_FIELDS)
        title, readers = notes_heading(c, record)
        links = {
            "notes": f"Add {uncapital(title)}" if is_the_mcs and can_be_known(record) else "Add a note",
            "mc_notes": "Add a note for the MC",
        }
        yield from (Row("title", title), Row("readers", readers))
        yield remark(
            "shading",
            "Players never get a shaded passage." * (is_the_mcs and bool(passages_in(record.notes))),
        )
        yield group("open", (key for key in keys if key in open))
        yield group("closed", (f"add:{key}" for key in keys if key not in open))
        yield from (ButtonRow(f"add:{key}", link, partial(self._open, key)) for key, link in links.items())

    def _open(self, key: str) -> None:
        self._kept.add(key)
        self.refresh()
        self.opened.emit(key)


def notes_section(model: NotesModel, fields: FormModel, *, plain: bool) -> Section:
    """A record's notes and the MC's. `plain` fields look like text until touched."""
    document, built = model.document, dict[str, NoteField]()

    def note(key: str) -> QWidget:
        if key == "mc_notes":
            field = NoteField(document, fields, key)
            box = column(section("For the MC", Label("never handed out", "muted")), field, spacing=4)
        else:
            field = NoteField(document, fields, key, of=lambda: document.campaign.records.get(model.id))
            beside = row(Caption(model, "readers", "muted"), secret_button(field))
            heading = ruled(flow(Caption(model, "title", "section"), beside, spacing=12, apart=True))
            box = column(heading, field, Caption(model, "shading", "muted"), spacing=4)
        field.setProperty("plain", plain)
        field.least_lines, built[key] = 1 if plain else 2, field
        return box

    def type_in(key: str) -> None:
        if built[key].isVisible():
            built[key].place_caret(len(built[key].source_text()))

    model.opened.connect(type_in)
    links = repeated(flow(spacing=10), model, "closed", lambda key: Button(model, key, "small-link"))
    return Section(repeated(column(spacing=4), model, "open", note), links)
