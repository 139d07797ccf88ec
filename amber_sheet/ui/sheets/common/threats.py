"""Threats with what each will do next, for the table's page and for the sheets that they concern."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.threat_text import aim_phrase, stages_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import THREAT_TYPES, Character, Place, Record, Threat
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import may_add
from amber_sheet.rules.plot.threats import add_threat, advance_threat, next_stage, threats_about
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.record_actions import linked_row
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, card, column, flow, grows, row
from amber_sheet.ui.pictures.dial import Dial, DialRow
from amber_sheet.ui.sheets.common.sections import Section
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


def dial_row(key: str, threat: Threat) -> DialRow:
    return DialRow(key, stages_phrase(threat), tuple(one.done for one in threat.stages), help=term("stages"))


def next_stage_row(document: Document, key: str, threat: Threat) -> ButtonRow:
    stage = next_stage(threat)
    words = plain_words(document.campaign, stage.text) if stage else ""
    advance = partial(document.apply, f"{threat.title}: {words}", partial(advance_threat, threat=threat.id))
    spoken = f"It happens. {threat.title}: {words}"
    return ButtonRow(key, "It happens", advance, spoken=spoken, shown=stage is not None, help=term("stages"))


def threat_rows(document: Document, threats: Sequence[Threat]) -> Iterator[Row]:
    c = document.campaign
    yield group("threats", (f"threat:{one.id}" for one in threats))
    for threat in threats:
        key, stage = f"threat:{threat.id}", next_stage(threat)
        about = aim_phrase(c, threat) or THREAT_TYPES.get(threat.type or "", "")
        yield ButtonRow(key, threat.title, partial(document.navigator.wants_view.emit, threat.id))
        yield dial_row(f"{key}:dial", threat)
        yield Row(
            f"{key}:about", " · ".join(filter(None, (about, "shared" * threat.known))), help=term("threat")
        )
        lead = "Next: " if stage else "It has run its course" if threat.stages else "No stages yet"
        yield linked_row(
            document, f"{key}:next", stage.text or "a stage with no words" if stage else "", lead
        )
        yield next_stage_row(document, f"{key}:happens", threat)


def threat_cards(model: FormModel) -> QWidget:
    def one(key: str) -> QWidget:
        name = flow(Button(model, key, "name-link"), Caption(model, f"{key}:about", "muted"), spacing=4)
        words = column(name, Readable("Its next stage", LinkedText(model, f"{key}:next")), spacing=0)
        about = row(Dial(model, f"{key}:dial", 1.8), grows(words), spacing=7)
        return card(
            beside_or_under(
                about, column(STRETCH, Button(model, f"{key}:happens", "tight"), STRETCH, spacing=0), 17
            ),
            margin=4,
        )

    return repeated(column(spacing=4), model, "threats", one)


class ThreatsAboutModel(SheetModel[Record]):
    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        threats = threats_about(c, record.id) if may_add(c, Threat) else []
        yield from threat_rows(self.document, threats)
        yield ButtonRow(
            "add-threat", "Add", partial(self._add, record), spoken="Add a threat", help=term("threat")
        )
        is_offered = (
            may_add(c, Threat) and not threats and not (isinstance(record, Character) and not record.npc)
        )
        text = "Add a threat to it" if isinstance(record, Place) else "Add a threat that they drive"
        yield ButtonRow(
            "first-threat", text, partial(self._add, record), shown=is_offered, help=term("threat")
        )

    def _add(self, about: Record) -> None:
        id = new_id()
        if self.document.apply("Made a new threat", partial(add_threat, id=id, about=about), id):
            self.document.navigator.wants_caret.emit(id, "name")


def threat_section(sheet: Sheet) -> Section:
    model = sheet.add_model(ThreatsAboutModel(sheet.document, Record, sheet.id))
    heading = section("Threats", Button(model, "add-threat", "small-link"), help=term("threat"))
    return Section(
        shown_with(model, "threats", column(heading, threat_cards(model), spacing=4)),
        Button(model, "first-threat", "small-link"),
    )
