"""Warns when a note that players may read contains a hidden record's name as plain text.

Such a name would give the secret away, whereas a link to the record is concealed from players.
"""

from collections.abc import Iterator

from amber_sheet.presentation.chronicle import bare_names_warning
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.sheets.holdings import is_a_players
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.rows import Row, remark


class BareNamesModel(CampaignForm):
    shows_notes = True

    def __init__(self, document: Document, id: str | None = None) -> None:
        """Watch the notes of the record with this id, or the campaign's own notes if the id is None."""
        super().__init__(document)
        self._id = id
        self._hidden: dict[str, str] = {}

    def show(self, id: str) -> None:
        self._id = id
        self.refresh()

    def follow(self, changes: Changes) -> bool:
        if changes.names:
            self._hidden = {id: changes.after.records[id].name for id in concealed(changes.after)}
        return True

    def build(self, c: Campaign) -> Iterator[Row]:
        writer = c if self._id is None else c.records.get(self._id)
        # A threat's stages reach the players one by one, so all are looked at.
        notes = (
            writer.but(mc_notes="").all_notes if isinstance(writer, Record) else [c.notes if writer else ""]
        )
        note = "" if self._id in self._hidden else "\n".join(notes)
        has_guesses = isinstance(writer, Record) and is_a_players(c, writer)
        yield remark(
            "bare-names", bare_names_warning(c, note, self._hidden.values(), has_guesses=has_guesses)
        )
