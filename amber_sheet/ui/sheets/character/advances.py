"""Shows a character's advances (improvements), on both the play sheet and the edit sheet.

It also links to those of the character's possessions that have been granted upgrades not yet chosen.
"""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.grant_text import (
    advance_effects_phrase,
    creation_phrase,
    unspent_phrase,
)
from amber_sheet.rules.building import advances, editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.creation import advances_wait, has_played, next_size
from amber_sheet.rules.sheets.holdings import things_of
from amber_sheet.text.direction import isolated
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, shortened
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, grows, row
from amber_sheet.ui.sheets.character.advance_dialog import AdvanceDialog
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class AdvancesModel(SheetModel[Character]):
    # An advance, and whether it is to be paid for.
    wants_dialog = Signal(object, bool)

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        new = not (record.npc or has_played(c, record))
        waiting = advances_wait(c, record)
        yield Row("due", creation_phrase(record) if new or waiting else "", help=term("advances"))
        yield Row("new", "", shown=new)
        keys = [f"advance:{n}" for n in range(len(record.advances))]
        yield group("advances", keys)
        for key, advance in zip(keys, record.advances, strict=True):
            yield from self._advance(c, key, advance)
        names = " · ".join(advance.title for advance in record.advances)
        yield Row("names", names or "None yet.", shown=bool(names) or not record.npc, help=term("advances"))
        size = next_size(record) if new or waiting else None
        text = f"+ A {size} advance" if size else "+ Another advance"
        yield ButtonRow(
            "add-advance",
            text,
            partial(self._request_new_advance, size or "minor", False),
            help=term("advances"),
        )
        yield from self._waiting(record, size if waiting else None)
        for size, cost in advances.COSTS.items():
            yield ButtonRow(
                f"buy-{size}",
                f"Take a {size} for {cost}…",
                partial(self._request_new_advance, size, True),
                reason=advances.why_not_buy(record, size),
                spoken=f"Take a {size} advance for {cost} experience",
                help=term("advances"),
            )
        unspent = [(thing, left) for thing in things_of(c, record.id) if (left := unspent_phrase(c, thing))]
        yield group("unspent", (f"unspent:{thing.id}" for thing, _ in unspent))
        for thing, left in unspent:
            go = partial(self.document.navigator.wants_view.emit, thing.id)
            yield ButtonRow(f"unspent:{thing.id}", f"Spend {left} on {thing.title}", go, help=term("grant"))

    def _waiting(self, who: Character, size: str | None) -> Iterator[Row]:
        """Yield the rows that offer untaken starting advances. `size` is the next one's, if any waits."""
        help = term("starting-advances")
        yield Row(
            "waiting", f"From the start, at no cost: {creation_phrase(who)}.", shown=bool(size), help=help
        )
        take = partial(self._request_new_advance, size or "minor", False)
        yield ButtonRow("take-waiting", "Take one…", take, spoken="Take a starting advance", help=help)
        dismiss = partial(editing.edit, id=who.id, dismissed_advances=True)
        yield ButtonRow(
            "dismiss-waiting",
            "Give them up",
            partial(self.apply, "Dismissed the starting advances not taken", dismiss),
            spoken="Give up the starting advances not taken",
            help=help,
        )

    def _advance(self, c: Campaign, key: str, advance: Advance) -> Iterator[Row]:
        yield ButtonRow(
            key, advance.title, partial(self.wants_dialog.emit, advance, False), help=term("advances")
        )
        yield Row(f"{key}:size", advance.size)
        about = (advance_effects_phrase(c, advance), isolated(shortened(advance.text, 200)))
        yield remark(f"{key}:gives", " · ".join(filter(None, about)))
        remove = partial(advances.remove_advance, id=self.id, advance=advance.id)
        label = f"Removed {advance.title}, and what it gave"
        yield ButtonRow(
            f"{key}:remove", "×", partial(self.apply, label, remove), spoken=f"Remove {advance.title}"
        )

    def _request_new_advance(self, size: str, paying: bool) -> None:
        self.wants_dialog.emit(Advance(id=new_id(), size=size), paying)


def wire_advances_model(sheet: Sheet) -> AdvancesModel:
    """Add an `AdvancesModel` to the sheet, make its buttons open `AdvanceDialog`, and return the model."""
    model = sheet.add_model(AdvancesModel(sheet.document, Character, sheet.id))
    model.wants_dialog.connect(
        lambda advance, paying: AdvanceDialog(
            sheet.window(), sheet.document, model.id, advance, paying
        ).open()
    )
    return model


def advance_cards(model: AdvancesModel) -> QWidget:
    def one(key: str) -> QWidget:
        size = column(STRETCH, Caption(model, f"{key}:size", "chip"), STRETCH, spacing=0)
        words = column(Caption(model, key, "strong"), Caption(model, f"{key}:gives", "muted"), spacing=0)
        tile = RowTile(model, key, row(size, grows(words), spacing=8), margin=4)
        return row(grows(tile), Button(model, f"{key}:remove", "quiet"), spacing=2)

    return repeated(column(spacing=4), model, "advances", one)


def waiting_advances(model: AdvancesModel) -> QWidget:
    """Build the line that offers the starting advances not yet taken. It shows only while some wait."""
    links = (Button(model, key, "link") for key in ("take-waiting", "dismiss-waiting"))
    return shown_with(model, "waiting", flow(Caption(model, "waiting"), *links, spacing=6))


def unspent_links(model: AdvancesModel) -> QWidget:
    """Build a small button for each of the character's possessions that has upgrades left to choose.

    Clicking a button opens that possession's sheet.
    """
    return repeated(
        flow(spacing=4),
        model,
        "unspent",
        lambda key: RowTile(model, key, Caption(model, key, "gain"), look="chip", margin=2),
    )
