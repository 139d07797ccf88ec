"""The schemes of a character or a faction, on its sheet."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.grant_text import progress_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record, Scheme
from amber_sheet.rules.sheets.holdings import schemes_of
from amber_sheet.ui.document.record_actions import create_record
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.icons import row_icon
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.controls.tiles import RowTile, titled
from amber_sheet.ui.forms.layout.boxes import column
from amber_sheet.ui.sheets.common.sections import Section
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class SchemesModel(SheetModel[Record]):
    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        schemes = sorted(schemes_of(c, record.id), key=lambda scheme: scheme.state != "open")
        yield from self.links("schemes", schemes)
        for scheme in schemes:
            secret = secrecy_phrase(c, scheme)
            yield Row(f"schemes:{scheme.id}:icon", "hidden" if secret else scheme.kind)
            yield Row(f"schemes:{scheme.id}:aside", progress_phrase(scheme))
            yield remark(f"schemes:{scheme.id}:about", secret)
        # An NPC is offered a threat instead, since a scheme waits for the MC's caveats.
        is_an_npc = isinstance(record, Character) and record.npc
        add = partial(create_record, self.document, Scheme.kind, record.id)
        yield ButtonRow("add-scheme", "Add", add, spoken="Add a scheme", help=term("scheme"))
        yield ButtonRow(
            "first-scheme", "Add a scheme", add, help=term("scheme"), shown=not (schemes or is_an_npc)
        )


def scheme_section(sheet: Sheet) -> Section:
    model = sheet.add_model(SchemesModel(sheet.document, Record, sheet.id))

    def card(key: str) -> QWidget:
        aside = Caption(model, f"{key}:aside", "muted")
        title = titled(row_icon(model, f"{key}:icon"), Caption(model, key, "strong"), aside)
        return RowTile(model, key, title, Caption(model, f"{key}:about", "muted"), margin=4)

    content = column(
        section("Schemes", Button(model, "add-scheme", "small-link"), help=term("scheme")),
        repeated(column(spacing=5), model, "schemes", card),
        spacing=5,
    )
    return Section(shown_with(model, "schemes", content), Button(model, "first-scheme", "small-link"))
