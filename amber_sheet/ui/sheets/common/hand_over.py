"""Provides the dialog that passes a possession to another character, as a loan or by force.

The dialog previews the effects before the user confirms.
"""

from collections.abc import Iterator

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.tie_text import handover_phrases
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.records import record_items
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import MenuRow, Row, TickRow
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Tick


class HandOverModel(FormModel):
    def __init__(self, parent: QObject, c: Campaign, id: str, by_force: bool) -> None:
        super().__init__(parent)
        self._campaign, self._id, self._by_force = c, id, by_force
        self.to: str | None = None
        self._troubled = True

    def after_hand_over(self, c: Campaign) -> Campaign:
        """Return the campaign after the hand-over, or unchanged if no recipient has been chosen."""
        if self.to is None:
            return c
        if self._by_force:
            return handing_over.take_by_force(c, self._id, self.to, troubled=self._troubled)
        return handing_over.lend(c, self._id, self.to)

    def rows(self) -> Iterator[Row]:
        c = self._campaign
        holder = holder_of(c, c.records[self._id])
        others = [item for item in record_items(c, Character) if holder is None or item.value != holder.id]
        asked, chosen = ("Who takes it?", "Taken by") if self._by_force else ("Who borrows it?", "Lent to")
        text = asked if self.to is None else f"{chosen} {c.name_of(self.to)}"
        yield MenuRow("to", text, others.copy, self._choose)
        yield TickRow(
            "troubled",
            "Mark it not secure, and challenged",
            self._troubled,
            self._set_troubled,
            help=term("secure"),
            shown=self._by_force,
        )
        said = [] if self.to is None else handover_phrases(c, self.after_hand_over(c), self._id)
        yield Row("effects", "\n".join(f"{phrase}." for phrase in said))

    def _choose(self, id: str) -> None:
        self.to = id
        self.refresh()

    def _set_troubled(self, on: bool) -> None:
        self._troubled = on
        self.refresh()


class HandOverDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, id: str, *, by_force: bool) -> None:
        name = document.campaign.name_of(id)
        super().__init__(parent, f"{name} is taken by force" if by_force else f"Lend {name}")
        self._document, self._id = document, id
        self._label = f"{name} was taken by force" if by_force else f"Lent {name}"
        self._model = model = HandOverModel(self, document.campaign, id, by_force)
        do = self.add_main_button("Take it" if by_force else "Lend it", self._hand_over)
        model.refreshed.connect(lambda: do.setEnabled(model.to is not None))
        model.refresh()
        self.add_cancel_button()
        self.fill(
            scrolled(
                Picker(model, "to"), Tick(model, "troubled"), Caption(model, "effects"), name="What it does"
            ),
            size=(28, 14),
        )

    def _hand_over(self) -> None:
        self._document.apply(self._label, self._model.after_hand_over, self._id)
        self.accept()
