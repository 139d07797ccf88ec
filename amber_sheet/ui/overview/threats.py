"""The threats in motion on the table's page, each with what it will do next."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import THREAT_TYPES, Threat
from amber_sheet.rules.permissions import may_add
from amber_sheet.rules.plot.threats import next_stage, threats_in_motion
from amber_sheet.text.grammar import counted
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.record_actions import create_record, linked_row
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, card, column, flow, grows, row
from amber_sheet.ui.pictures.dial import Dial
from amber_sheet.ui.sheets.threat.sheet import dial_row, next_stage_row

MOST_THREATS = 6


class ThreatListModel(CampaignForm):
    def follow(self, changes: Changes) -> bool:
        return bool(changes.records)

    def build(self, c: Campaign) -> Iterator[Row]:
        moving = threats_in_motion(c)
        keys = {f"threat:{one.id}": one for one in moving[:MOST_THREATS]}
        yield group("threats", keys)
        for key, threat in keys.items():
            stage = next_stage(threat)
            about = (THREAT_TYPES.get(threat.type or ""), secrecy_phrase(c, threat) or "known")
            yield ButtonRow(key, threat.title, partial(self.document.navigator.wants_view.emit, threat.id))
            yield dial_row(f"{key}:dial", threat)
            yield Row(f"{key}:type", " · ".join(filter(None, about)), help=term("threat"))
            yield linked_row(
                self.document,
                f"{key}:next",
                stage.text if stage else "",
                "Next: " if stage else "No stages yet",
            )
            yield next_stage_row(self.document, f"{key}:happens", threat)
        more = len(moving) - len(keys)
        yield remark("more-threats", f"The outline has {counted(more, 'other')}." if more else "")
        add = partial(create_record, self.document, Threat.kind, None)
        yield ButtonRow("new-threat", "Add", add, spoken="Add a threat", help=term("threat"))
        yield ButtonRow(
            "first-threat", "Add a threat", add, shown=may_add(c, Threat) and not keys, help=term("threat")
        )


def threat_list(model: ThreatListModel) -> QWidget:
    def one(key: str) -> QWidget:
        name = flow(Button(model, key, "name-link"), Caption(model, f"{key}:type", "muted"))
        words = column(
            STRETCH, name, Readable("Its next stage", LinkedText(model, f"{key}:next")), STRETCH, spacing=0
        )
        about = row(Dial(model, f"{key}:dial", 2.5), grows(words), spacing=9)
        line = beside_or_under(about, column(STRETCH, Button(model, f"{key}:happens"), STRETCH), 22)
        return card(line, margin=7)

    listed = column(
        section("Threats", Button(model, "new-threat", "small-link"), help=term("threat")),
        repeated(column(spacing=5), model, "threats", one),
        Caption(model, "more-threats", "muted"),
    )
    return column(shown_with(model, "threats", listed), Button(model, "first-threat", "small-link"))
