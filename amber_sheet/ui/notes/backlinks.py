"""The notes that mention a record, and the lines of the story that involve it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.chronicle import STORY, history_of, sentence_with_links
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import excerpt
from amber_sheet.presentation.sentences.log_text import sentence, session_heading
from amber_sheet.rules.building.mentionable import ids_sharing_realm_name
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Note, Plot
from amber_sheet.rules.sheets.mentions import mentioning
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, LinkedRow, Row, group, remark
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import column

MOST_MENTIONS, MOST_LINES = 10, 12


class BacklinksModel(CampaignForm):
    shows_notes = True

    def __init__(self, document: Document, id: str = "", *, only_notes: bool = False) -> None:
        super().__init__(document)
        self._kinds = (Note, Plot) if only_notes else STORY
        self._id, self._ids = id, set[str]()
        self._found: list[tuple[str | None, str]] = []

    def show(self, id: str) -> None:
        self._id = id
        self._search()
        self.refresh()

    def _search(self) -> None:
        """Where a realm shares its name with its first member, a mention of either counts for both."""
        c = self.document.campaign
        self._ids = ids_sharing_realm_name(c, c.records[self._id]) if self._id in c.records else set()
        found = mentioning(c, self._ids) if self._ids else []
        self._found = [(record.id if record else None, note) for record, note in found]

    def follow(self, changes: Changes) -> bool:
        """Typing in the record's own notes causes no search."""
        c = changes.after
        ids = ids_sharing_realm_name(c, c.records[self._id]) if self._id in c.records else set()
        if (
            searches := ids != self._ids
            or changes.notes_changed_outside(ids)
            or changes.namesakes_changed(ids)
        ):
            self._search()
        return searches or changes.names or any(isinstance(line, STORY) for line in changes.log_lines)

    def build(self, c: Campaign) -> Iterator[Row]:
        found = self._found[:MOST_MENTIONS]
        yield group("mentions", (f"mention:{n}" for n in range(len(found))))
        for n, (id, note) in enumerate(found):
            go = partial(self.document.navigator.wants_view.emit, Page.TABLE if id is None else id)
            yield ButtonRow(f"mention:{n}", c.title if id is None else c.name_of(id), go)
            yield Row(f"mention:{n}:words", excerpt(c, note, self._ids))
        more = len(self._found) - len(found)
        yield remark("more-mentions", f"And {more} more, which Ctrl+K finds." if more else "")
        lines = list(
            islice((one for one in history_of(c, self._ids) if isinstance(one, self._kinds)), MOST_LINES)
        )
        yield group("history", (f"history:{n}" for n in range(len(lines))))
        for n, line in enumerate(lines):
            when = f"{session_heading(line.session, line.between)} · "
            pieces = [
                (when, None),
                *((text, None if id in self._ids else id) for text, id in sentence_with_links(c, line)),
            ]
            yield LinkedRow(
                f"history:{n}", when + sentence(c, line), pieces, self.document.navigator.wants_view.emit
            )


def mentioned_in_section(model: BacklinksModel) -> QWidget:

    def one(key: str) -> QWidget:
        return RowTile(
            model, key, Caption(model, key, "strong"), Caption(model, f"{key}:words", "muted"), margin=4
        )

    return column(
        shown_with(model, "mentions", section("Mentioned in", help=term("mention"))),
        repeated(column(spacing=4), model, "mentions", one),
        Caption(model, "more-mentions", "muted"),
    )


def history_section(model: BacklinksModel) -> QWidget:
    return column(
        shown_with(model, "history", section("History", help=term("chronicle"))),
        shown_with(
            model,
            "history",
            Readable("History", repeated(column(spacing=3), model, "history", partial(LinkedText, model))),
        ),
    )
